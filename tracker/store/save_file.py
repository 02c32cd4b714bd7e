"""A save that is open for writing. One process at a time holds it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

import msgspec

from tracker.model.action import Action
from tracker.model.errors import BadInput, SaveFailed
from tracker.model.text import Msg, msg
from tracker.model.timeline import Timeline
from tracker.store import layout, versions
from tracker.store.database import Database
from tracker.store.disk import LockedFile
from tracker.store.errors import Exists, place_of, reason, save_failed
from tracker.store.reader import Saved, check_size, parse


class SaveFile:
    def __init__(self, file: LockedFile, actions: Sequence[Action]) -> None:
        self.path = file.path
        self.actions = list(actions)
        self.notice: Msg | None = None
        """What opening had to repair."""
        self._file = file
        self._database = Database(file, 1 + len(actions))

    @classmethod
    def create(cls, path: Path, actions: Sequence[Action]) -> Self:
        """Raises Exists rather than write over any file."""
        path = Path(path)
        try:
            return cls(LockedFile(path, layout.document((versions.header(), *actions))), actions)
        except FileExistsError as error:
            raise Exists(path) from error
        except OSError as error:
            raise save_failed(path, error) from error

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls.open_checked(path, lambda timeline: None)[0]

    @classmethod
    def open_checked(cls, path: Path, check: Callable[[Timeline], None]) -> tuple[Self, Timeline]:
        """`check` can refuse it before anything is repaired. The timeline spares a second fold."""
        path = Path(path)
        try:
            check_size(path.stat(), path)
        except OSError as error:
            raise BadInput(reason(error), place_of(path)) from error
        try:
            file = LockedFile(path)
            try:
                saved = parse(file.read(), path)
                check(saved.timeline)
                opened = cls(file, saved.actions)
                opened._mend(saved)
            except BaseException:
                file.close()
                raise
        except OSError as error:
            raise save_failed(path, error) from error
        return opened, saved.timeline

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
        self.actions.append(action)

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _mend(self, saved: Saved) -> None:
        if not saved.tidy:
            records = enumerate((versions.header(), *saved.actions), 1)
            self._database.storage.write({layout.TABLE: {str(n): each for n, each in records}})
        elif saved.torn:
            self._file.replace_end(
                saved.end, self._file.read()[saved.end :], b"\n" + layout.CLOSING
            )
        if saved.torn:
            self.notice = msg(
                "The end of this save was cut short. Repaired, with every whole action."
            )
