"""A save that is open for writing. One process at a time holds it."""

import os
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
from tracker.model.facts import Closed
from tracker.model.names import file_names
from tracker.model.text import Msg, msg
from tracker.model.timeline import Timeline
from tracker.store import layout, snapshots, versions
from tracker.store.database import Database
from tracker.store.disk import LockedFile, write_whole
from tracker.store.errors import Exists, place_of, reason, save_failed
from tracker.store.reader import Saved, check_size, parse

_REPAIRED = msg("The end of this save was cut short. Repaired, with every whole action.")


class SaveFile:
    def __init__(self, file: LockedFile, database: Database, actions: Sequence[Action]) -> None:
        self.path = file.path
        self.notice: Msg | None = None
        """What opening had to repair."""
        self._file = file
        self._database = database
        self._actions = Deferred[Action](len(actions), partial(islice, actions, len(actions)))

    @classmethod
    def create(cls, path: Path, actions: Sequence[Action]) -> Self:
        """Raises Exists rather than write over any file."""
        path, records = Path(path), map(msgspec.to_builtins, (versions.header(), *actions))
        try:
            with ExitStack() as on_failure:
                file = LockedFile(path, b"")
                on_failure.callback(file.discard)
                database = Database(b"", file)
                database.records.insert_multiple(records)
                on_failure.pop_all()
        except FileExistsError as error:
            raise Exists(path) from error
        except OSError as error:
            raise save_failed(path, error) from error
        return cls(file, database, actions)

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls.open_checked(path, lambda timeline: None)[0]

    @classmethod
    def open_checked(
        cls, path: Path, check: Callable[[Timeline], None], snapshot_folder: Path | None = None
    ) -> tuple[Self, Timeline]:
        """`check` can refuse it before any repair or upgrade. The timeline spares a second fold."""
        path = Path(path)
        try:
            check_size(path.stat(), path)
        except OSError as error:
            raise BadInput(reason(error), place_of(path)) from error
        try:
            with ExitStack() as on_failure:
                file = on_failure.enter_context(closing(LockedFile(path)))
                data = file.read()
                database = Database(data, file)
                resumed = snapshot_folder and snapshots.resume(snapshot_folder, database, file.size)
                saved = Saved(resumed, versions.VERSION) if resumed else parse(data, path)
                check(saved.timeline)
                database = _made_ready(database, file, saved, data)
                on_failure.pop_all()
        except OSError as error:
            raise save_failed(path, error) from error
        opened = cls(file, database, saved.timeline.actions)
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
            self._database.records.insert(msgspec.to_builtins(action))
        except OSError as error:
            raise save_failed(self.path, error) from error
        self._actions.append(action)
        if any(type(fact) is Closed for fact in action.all_facts()):
            self._file.flush_drive()

    def keep_snapshot(self, folder: Path, timeline: Timeline) -> None:
        """Let a long save open quickly next time. `timeline` is that of its actions."""
        if len(timeline.actions) == len(self._actions):
            snapshots.keep(folder, timeline, self._database, self._file.size)

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _made_ready(database: Database, file: LockedFile, saved: Saved, data: bytes) -> Database:
    """The database after any upgrade, new layout or repair that it needs to be appended to."""
    outdated = saved.version < versions.VERSION
    if outdated:
        _keep_original(file.path, saved.version, data)
    if outdated or not saved.tidy:
        records = enumerate((versions.header(), *saved.actions), 1)
        database.storage.write({layout.TABLE: {str(n): each for n, each in records}})
    elif saved.torn:
        file.replace_end(saved.end, data[saved.end :], b"\n" + layout.CLOSING)
        return Database(file.read(), file)
    return database


def _keep_original(path: Path, version: int, data: bytes) -> None:
    """As `duel.json.format-1`, which the older program can still open and no list shows."""
    for name in file_names(f"{path.name}.format-{version}", ""):
        copy = path.with_name(name)
        if not os.path.lexists(copy):
            break
        if copy.is_file() and copy.read_bytes() == data:
            return
    try:
        write_whole(copy, data, like=path).close()
    except OSError as error:
        why = msg(
            "this older save must be upgraded, and no copy of it can be kept in its folder ({why})",
            why=reason(error),
        )
        raise save_failed(path, why) from error
