"""One object of the file. It remembers which keys were read, so that the rest can be listed."""

import re
from collections.abc import Iterator
from typing import Any

from tracker.engine.game import Game
from tracker.model.fighter import Data
from tracker.model.names import clean, whole_number
from tracker.model.text import Msg
from tracker.reading.section import Section

ZONES = {
    "head": "tete",
    "trunk": "torse",
    "left-arm": "bras_gauche",
    "right-arm": "bras_droit",
    "left-leg": "jambe_gauche",
    "right-leg": "jambe_droite",
}
ENERGIES = {"power": "puissance", "speed": "rapidite", "precision": "precision"}
# What the online sheet keeps for its own workings says nothing about the character.
_BOOKKEEPING = re.compile(
    r"version|row_number|base_level|void|.*\.min|(rest|unease)\.max"
    r"|.*(bonus-applied|-label|-currency|-expend-quantity)"
)


class Record:
    def __init__(self, data: object) -> None:
        self._data: Data = data if isinstance(data, dict) else {}
        self._read: set[str] = set()

    def __contains__(self, key: str) -> bool:
        return key in self._data

    def take(self, key: str) -> Any:
        self._read.add(key)
        return self._data.get(key)

    def text(self, key: str) -> str:
        """A value that is no text stays unread, and so is listed."""
        if not isinstance(self._data.get(key), str | int):
            return ""
        return clean(str(self.take(key)))

    def number(self, key: str) -> int | None:
        """A value that is no number stays unread, and so is listed."""
        number = whole_number(str(self._data.get(key)).removesuffix(".0"))
        if number is not None:
            self._read.add(key)
        return number

    def numbers(self, keys: dict[str, str], pattern: str = "{}") -> dict[str, int]:
        """`keys` gives our key for each of theirs. `pattern` says what surrounds theirs."""
        found = {ours: self.number(pattern.format(theirs)) for theirs, ours in keys.items()}
        return {key: number for key, number in found.items() if number is not None}

    def rows(self, key: str) -> list["Record"]:
        table = self._data.get(key)
        rows = table.get("rows") if isinstance(table, dict) else None
        if not isinstance(rows, list):
            return []
        self._read.add(key)
        return [Record(each) for each in rows]

    def unread(self) -> Iterator[tuple[str, Any]]:
        """Those that hold something."""
        for key, value in self._data.items():
            if key not in self._read and not _BOOKKEEPING.fullmatch(key) and _holds(value):
                yield clean(key)[:60], value


def first_fault(game: Game, table: Data) -> Msg | None:
    section = Section(table)
    game.read_fighter(section)
    return next((each.cause for each in section.source.faults), None)


def _holds(value: object) -> bool:
    if isinstance(value, dict):
        return any(Record(value).unread())
    if isinstance(value, list):
        return any(map(_holds, value))
    return bool(value.strip() not in ("", "0") if isinstance(value, str) else value)
