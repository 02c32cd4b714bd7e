"""The list of fights: a TinyDB table with one document for each save that the app knows of.

It is small and its documents change, so unlike a save it is written whole: through a second file
and a rename, which a kill cannot tear, and under a lock, so that two windows take turns.
"""

import json
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from tinydb import TinyDB, where
from tinydb.queries import QueryInstance
from tinydb.storages import MemoryStorage

from tracker.model.errors import BadInput
from tracker.model.names import fold_name
from tracker.store.atomic import write_atomically
from tracker.store.disk import LockedFile

_FILE = "list.json"
_TABLE = "fights"
_LOCK_TRIES = 300


class SaveSummary(Struct, frozen=True):
    """What the list shows of a save, so that it need not be read again until it changes."""

    stamp: tuple[int, int] = (-1, 0)
    """The size and the time of the file that was summed up."""
    title: str = ""
    date: Annotated[int, Meta(ge=0, lt=2**35)] = 0
    fight_id: str = ""
    system: str = ""
    game: str = ""
    headings: dict[str, str] = {}
    """By language."""
    standing: tuple[str, ...] = ()
    party: tuple[str, ...] = ()
    party_name: str = ""
    over: bool = False
    words: str = ""
    """All that a search looks in, without case or accents."""
    problems: dict[str, str] = {}
    """By language: why it cannot be read, if so."""


class Listed(Struct, frozen=True):
    path: str
    played: int = 0
    """When it was last opened or closed in the app, in nanoseconds since 1970."""
    archived: bool = False
    summary: SaveSummary = SaveSummary()


class FightList:
    """Changes are made in memory, and written when `opened` ends."""

    def __init__(self, rows: Iterable[Listed]) -> None:
        self._table = TinyDB(storage=MemoryStorage).table(_TABLE)
        self._table.insert_multiple(map(msgspec.to_builtins, rows))
        self.changed = False
        self.written = False
        """Whether the changes reached the disk."""

    def all(self) -> list[Listed]:
        return _rows(self._table.all())

    def of_path(self, path: Path) -> Listed:
        """A blank row for a save that is not listed yet."""
        found = _rows(self._table.search(where("path") == str(path)))
        return found[0] if found else Listed(str(path))

    def of_fight(self, fight_id: str) -> list[Listed]:
        return _rows(self._table.search(where("summary").fight_id == fight_id))

    def played(self) -> list[Listed]:
        return _rows(self._table.search((where("played") > 0) & _archived(False)))

    def search(self, archived: bool, words: str = "", party: Iterable[str] = ()) -> list[Listed]:
        """The fights that hold every one of the words, and every one of those characters."""
        query = _archived(archived)
        for word in fold_name(words).split():
            query &= where("summary").words.test(str.__contains__, word)
        for name in party:
            query &= where("summary").party.test(_has_name, fold_name(name))
        return _rows(self._table.search(query))

    def put(self, *rows: Listed) -> None:
        """Add these rows, in place of any that have their paths."""
        if rows:
            self._table.remove(where("path").test(frozenset(row.path for row in rows).__contains__))
            self._table.insert_multiple(map(msgspec.to_builtins, rows))
            self.changed = True

    def as_json(self) -> bytes:
        return json.dumps(self._table.storage.read()).encode()


def read(folder: Path) -> FightList:
    """The list that `folder` holds, only to be queried. It needs no lock, and makes no file."""
    rows = _rows_in(folder / _FILE)
    fights = FightList(rows or ())
    if rows is None:
        fights.put(*_from_cards(folder))
    return fights


@contextmanager
def opened(folder: Path) -> Iterator[FightList]:
    """The list that `folder` holds. One that cannot be written still works until the block ends."""
    with ExitStack() as held:
        locked = _take_turn(folder / "list.lock", held)
        fights = read(folder)
        yield fights
        if fights.changed and locked:
            with suppress(OSError):
                write_atomically(folder / _FILE, fights.as_json())
                fights.written = True


def _take_turn(lock: Path, held: ExitStack) -> bool:
    with suppress(OSError):
        lock.parent.mkdir(parents=True, exist_ok=True)
        lock.touch()
        for _ in range(_LOCK_TRIES):
            with suppress(BadInput):  # another window has it
                held.enter_context(closing(LockedFile(lock)))
                return True
            time.sleep(0.01)
    return False


def _rows_in(file: Path) -> list[Listed] | None:
    """None if there is no list to read. A spoilt document costs only itself."""
    try:
        return _rows(json.loads(file.read_bytes())[_TABLE].values())
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def _rows(documents: Iterable[Any]) -> list[Listed]:
    rows = []
    for document in documents:
        with suppress(msgspec.ValidationError):
            rows.append(msgspec.convert(document, Listed))
    return rows


def _archived(wanted: bool) -> QueryInstance:
    return where("archived").one_of([wanted])


def _has_name(names: Iterable[str], wanted: str) -> bool:
    return wanted in map(fold_name, names)


class _Card(Struct):
    """Version 0.1 kept one small file for each fight."""

    name: bytes
    played: int = 0
    archived: bool = False


def _from_cards(folder: Path) -> Iterator[Listed]:
    with suppress(OSError):
        for file in folder.glob("*.json"):
            with suppress(OSError, ValueError, msgspec.MsgspecError, RecursionError):
                card = msgspec.json.decode(file.read_bytes(), type=_Card)
                yield Listed(os.fsdecode(card.name), card.played, card.archived)
