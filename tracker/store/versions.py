"""The header that says what a save is, and the way up from older formats."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from tracker.store import format1

Record = dict[str, Any]

FORMAT = "passe-darmes"
VERSION = 2

UPGRADES: dict[int, Callable[[Iterable[Record]], Iterator[Record]]] = {1: format1.upgraded}
"""By version, what turns the actions of a save into those of the next version, one by one."""


def header() -> Record:
    return {"format": FORMAT, "version": VERSION}


def version_of(record: object) -> int | None:
    """None for anything that is not the header of a save."""
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        return None
    version = record.get("version")
    return version if type(version) is int and version >= 1 else None


def upgrade(actions: Iterable[Record], version: int) -> Iterable[Record]:
    for step in range(version, VERSION):
        actions = UPGRADES[step](actions)
    return actions
