"""Reading a save. Nothing here writes, so any number of readers can follow a fight in play."""

import gc
import json
import os
import re
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import Any

from msgspec import Struct

from tracker.model import limits
from tracker.model.action import Action
from tracker.model.errors import BadInput
from tracker.model.text import Msg, msg
from tracker.model.timeline import Timeline
from tracker.store import layout, reformatted, versions
from tracker.store.decoding import actions_from, decode_action, printable
from tracker.store.errors import Damaged, place_of, reason
from tracker.store.snapshots import LONG_SAVE
from tracker.store.soundness import fold_sound

_OUR_HEADER = re.compile(rb'"format"\s*:\s*"%s"' % versions.FORMAT.encode())


class Saved(Struct, frozen=True):
    timeline: Timeline
    torn: bool = False
    """The last append never finished."""
    tidy: bool = True
    """Its whole lines are just as this version writes them, so that one can be added."""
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


def too_large() -> Msg:
    return msg("a save holds at most {most} MB", most=limits.SAVE_BYTES // 1_000_000)


def parse(data: bytes, path: Path) -> Saved:
    with _collector_at_rest(len(data)):
        plain = reformatted.plain_bytes(data)
        actions, end = _whole_lines(plain)
        tail = plain[end:]
        if actions and tail == b"\n" + layout.CLOSING:
            return Saved(_fold(actions, path), tidy=plain == data, end=end)
        if records := reformatted.whole_table(plain):
            actions = _from_records(records[0], records[1:], path)
            if len(actions) < len(records) - 1 or versions.version_of(records[0]) is None:
                raise _damage(plain, actions, path)
            return Saved(_fold(actions, path), tidy=False)
        if actions and layout.is_torn(tail[1:]):
            return Saved(_fold(actions, path), torn=True, tidy=plain == data, end=end)
        raise _damage(plain, _from_records(*reformatted.salvage(plain), path), path)


def _whole_lines(data: bytes) -> tuple[list[Action], int]:
    """The actions up to the first line that is not as we write it, and where the last one ends."""
    head = layout.head()
    found = list(actions_from(data, len(head), 0)) if data.startswith(head) else []
    return [action for action, _ in found], found[-1][1] if found else 0


def _from_records(header: Any, records: Sequence[Any], path: Path) -> list[Action]:
    """As far as they are actions. With no header to go by, they are taken for this version's."""
    version = versions.version_of(header) or versions.VERSION
    if version > versions.VERSION:
        cause = msg(
            "this save comes from a newer version (format {found}, and this one reads up to "
            "{known}): update Passe d'armes",
            found=version,
            known=versions.VERSION,
        )
        raise BadInput(cause, place_of(path))
    decoded = (_from_record(record, version) for record in records)
    return [action for action in takewhile(bool, decoded) if action]


def _from_record(record: Any, version: int) -> Action | None:
    try:
        return decode_action(printable(json.dumps(versions.upgrade(record, version)).encode()))
    except (LookupError, TypeError, ValueError, RecursionError):
        return None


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


@contextmanager
def _collector_at_rest(size: int) -> Iterator[None]:
    """A long fight is a great many objects and no cycle: looking for some doubles its loading."""
    if size < LONG_SAVE or not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # nor should a later key press pay for the search
        gc.enable()
