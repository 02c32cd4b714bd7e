"""Reading a save. Nothing here writes, so any number of readers can follow a fight in play."""

import os
import re
import stat
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from msgspec import Struct

from tracker.model import limits
from tracker.model.action import Action
from tracker.model.errors import BadInput
from tracker.model.text import Msg, msg
from tracker.model.timeline import Timeline
from tracker.store import layout, reformatted, versions
from tracker.store.database import Database
from tracker.store.decoding import actions_in, cleaned
from tracker.store.errors import Damaged, place_of, reason, too_large
from tracker.store.soundness import fold_sound

_OUR_HEADER = re.compile(rb'"format"\s*:\s*"%s"' % versions.FORMAT.encode())


class Saved(Struct, frozen=True):
    timeline: Timeline
    version: int
    """The format of the file. The timeline is always of the present one."""
    torn: bool = False
    """The last append never finished."""
    tidy: bool = True
    """Its whole lines are laid out as we write them."""
    end: int = 0
    """In a tidy save, where the last whole line ends, before its line break."""

    @property
    def actions(self) -> list[Action]:
        return list(self.timeline.actions)

    @property
    def notice(self) -> Msg | None:
        torn = msg("The end of this save is cut short. Every whole action was read.")
        return torn if self.torn else None


def read_save(path: Path) -> Saved:
    return parse(read_bytes(Path(path)), Path(path))


def first_action(path: Path) -> Action | None:
    """The start of a fight, or None if the file is no save. It seldom needs the rest of it."""
    try:
        check_size(path.stat(), path)
        with path.open("rb") as file:
            head = b"".join(islice(file, 3))
        actions = _through_table(Database(head), path)[1] or read_save(path).actions
    except Damaged as damage:
        actions = list(damage.readable)
    except (BadInput, OSError):
        return None
    return actions[0] if actions else None


def fight_id_of(path: Path) -> str | None:
    start = first_action(Path(path))
    return start.fight_id if start else None


def read_bytes(path: Path) -> bytes:
    try:
        check_size(path.stat(), path)
        for _ in range(3):
            with path.open("rb") as file:
                size = os.fstat(file.fileno()).st_size
                data = file.read(size)
                # An append that crosses the read looks like a torn tail.
                if os.fstat(file.fileno()).st_size == size:
                    break
    except OSError as error:
        raise BadInput(reason(error), place_of(path)) from error
    return data


def check_size(status: os.stat_result, path: Path) -> None:
    if stat.S_ISDIR(status.st_mode):
        raise BadInput(msg("this is a folder"), place_of(path))
    if not stat.S_ISREG(status.st_mode):
        raise _not_a_save(path)
    if status.st_size > limits.SAVE_BYTES:
        raise BadInput(too_large(), place_of(path))


def parse(data: bytes, path: Path) -> Saved:
    """An ordinary save is read through its table. Only any other needs a look at its bytes."""
    plain = reformatted.plain_bytes(data)
    database = Database(plain)
    version, actions = _through_table(database, path)
    end = database.lines.end_of(1 + len(actions)) if actions else 0
    if actions and database.lines.is_whole(1 + len(actions)):
        return Saved(_fold(actions, path), version, tidy=plain == data, end=end)
    if records := reformatted.whole_table(plain):
        return _reformatted(records, plain, path)
    if actions and layout.is_torn(plain[end + 1 :]):
        return Saved(_fold(actions, path), version, torn=True, tidy=plain == data, end=end)
    raise _damage(plain, _salvaged(*reformatted.salvage(plain), path), path)


def _through_table(database: Database, path: Path) -> tuple[int, list[Action]]:
    """The format of a save, and its actions up to the first line that is not as we write it."""
    with suppress(ValueError):
        if version := versions.version_of(database.records.get(doc_id=1)):
            return version, _actions(islice(database.records, 1, None), version, path)
    return 0, []


def _reformatted(records: list[Any], data: bytes, path: Path) -> Saved:
    version, actions = versions.version_of(records[0]), _salvaged(records[0], records[1:], path)
    if version is None or len(actions) < len(records) - 1:
        raise _damage(data, actions, path)
    return Saved(_fold(actions, path), version, tidy=False)


def _salvaged(header: Any, records: list[Any], path: Path) -> list[Action]:
    """With no header to go by, the first action tells the format: only format 1 has no id."""
    has_id = records and isinstance(records[0], dict) and "fight_id" in records[0]
    version = versions.version_of(header) or (versions.VERSION if has_id else 1)
    return _actions(map(cleaned, records), version, path)


def _actions(records: Iterable[Any], version: int, path: Path) -> list[Action]:
    if version > versions.VERSION:
        cause = msg(
            "this save comes from a newer version (format {found}, and this one reads up to "
            "{known}): update Passe d'armes",
            found=version,
            known=versions.VERSION,
        )
        raise BadInput(cause, place_of(path))
    return list(actions_in(versions.upgrade(records, version)))


def _fold(actions: list[Action], path: Path) -> Timeline:
    timeline = fold_sound(actions)
    if not actions or len(timeline.actions) < len(actions):
        why = msg("record {n} does not fit the fight", n=len(timeline.actions) + 2)
        raise Damaged(why, place_of(path), timeline.actions)
    return timeline


def _damage(data: bytes, actions: list[Action], path: Path) -> BadInput:
    if not actions and not _OUR_HEADER.search(data):
        return _not_a_save(path) if data else BadInput(msg("this file is empty"), place_of(path))
    readable = fold_sound(actions).actions
    why = msg("it cannot be read past record {n}", n=len(readable) + 1)
    return Damaged(why, place_of(path), readable)


def _not_a_save(path: Path) -> BadInput:
    return BadInput(msg("this is not a Passe d'armes save"), place_of(path))
