"""A save that is open for writing. One process at a time holds it."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Self

import msgspec

from tracker.model.action import Action
from tracker.model.deferred import Deferred
from tracker.model.errors import BadInput, SaveFailed
from tracker.model.text import Msg, msg
from tracker.model.timeline import Timeline
from tracker.store import layout, snapshots, versions
from tracker.store.database import Database
from tracker.store.disk import LockedFile
from tracker.store.errors import Exists, place_of, reason, save_failed
from tracker.store.reader import Saved, check_size, parse
from tracker.store.snapshots import Extent

_REPAIRED = msg("The end of this save was cut short. Repaired, with every whole action.")


class SaveFile:
    def __init__(self, file: LockedFile, actions: Sequence[Action], extent: Extent) -> None:
        self.path = file.path
        self.notice: Msg | None = None
        """What opening had to repair."""
        self._file = file
        self._database = Database(file, 1 + len(actions), extent)
        self._actions = Deferred[Action](len(actions), partial(islice, actions, len(actions)))

    @classmethod
    def create(cls, path: Path, actions: Sequence[Action]) -> Self:
        """Raises Exists rather than write over any file."""
        path, content = Path(path), layout.document((versions.header(), *actions))
        try:
            return cls(LockedFile(path, content), actions, Extent.of(content))
        except FileExistsError as error:
            raise Exists(path) from error
        except OSError as error:
            raise save_failed(path, error) from error

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls.open_checked(path, lambda timeline: None)[0]

    @classmethod
    def open_checked(
        cls, path: Path, check: Callable[[Timeline], None], snapshot_folder: Path | None = None
    ) -> tuple[Self, Timeline]:
        """`check` can refuse it before any repair. The timeline spares a second fold."""
        path = Path(path)
        try:
            check_size(path.stat(), path)
        except OSError as error:
            raise BadInput(reason(error), place_of(path)) from error
        try:
            with ExitStack() as on_failure:
                file = on_failure.enter_context(closing(LockedFile(path)))
                data = file.read()
                if snapshot_folder and (resumed := snapshots.resume(snapshot_folder, data)):
                    saved, extent = Saved(resumed[0]), resumed[1]
                else:
                    saved, extent = parse(data, path), None
                check(saved.timeline)
                if saved.torn and saved.tidy:
                    file.replace_end(saved.end, data[saved.end :], b"\n" + layout.CLOSING)
                    data = file.read()
                opened = cls(file, saved.timeline.actions, extent or Extent.of(data))
                if not saved.tidy:
                    opened._lay_out_again()
                on_failure.pop_all()
        except OSError as error:
            raise save_failed(path, error) from error
        opened.notice = _REPAIRED if saved.torn else None
        return opened, saved.timeline

    @property
    def actions(self) -> list[Action]:
        return list(self._actions)

    @property
    def intact(self) -> bool:
        """Whether the file at its path is still the one that we write, as we left it."""
        try:
            self._file.check_unchanged()
        except (SaveFailed, OSError):
            return False
        return True

    def append(self, action: Action) -> None:
        """Return once the whole action is on disk. Raise SaveFailed if none of it is."""
        try:
            self._database.insert(msgspec.to_builtins(action))
        except OSError as error:
            raise save_failed(self.path, error) from error
        self._actions.append(action)

    def keep_snapshot(self, folder: Path, timeline: Timeline) -> None:
        """Let a long save open quickly next time. `timeline` is that of its actions."""
        if len(timeline.actions) == len(self._actions):
            snapshots.keep(folder, timeline, self._database.extent)

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _lay_out_again(self) -> None:
        records = enumerate((versions.header(), *self._actions), 1)
        self._database.storage.write({layout.TABLE: {str(n): each for n, each in records}})
