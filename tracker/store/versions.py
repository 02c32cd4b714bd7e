"""The header that says what a save is, and the way up from older formats."""

from collections.abc import Callable
from typing import Any

Record = dict[str, Any]

FORMAT = "passe-darmes"
VERSION = 1

UPGRADES: dict[int, Callable[[Record], Record]] = {}
"""By version, what turns one of its actions into an action of the next version."""


def header() -> Record:
    return {"format": FORMAT, "version": VERSION}


def version_of(record: object) -> int | None:
    """None for anything that is not the header of a save."""
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        return None
    version = record.get("version")
    return version if type(version) is int and version >= 1 else None


def upgrade(action: Record, version: int) -> Record:
    for step in range(version, VERSION):
        action = UPGRADES[step](action)
    return action
