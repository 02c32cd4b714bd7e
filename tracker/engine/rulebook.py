"""A game's rules in our own words. The help screen and the rules reference both read these."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from tracker.model.text import Msg, msg

STANDINGS: Mapping[str, Msg] = {
    "stated": msg("stated"),
    "inferred": msg("inferred"),
    "house": msg("house default"),
    "edition": msg("from another edition"),
    "own": msg("your own rule"),
}


class Clause(Struct, frozen=True, forbid_unknown_fields=True):
    standing: Literal["stated", "inferred", "house", "edition", "own"]
    text: str = ""
    """English. `{a_setting}` shows that setting's value in this fight."""
    settings: tuple[str, ...] = ()
    """The keys under `[rules]` that change it."""
    said: Msg | None = None
    """In place of `text`, for a clause that the game words from data."""


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    chapter: str
    clauses: tuple[Clause, ...]


@cache
def read_rulebook(file: Path) -> dict[str, Rule]:
    return msgspec.convert(tomllib.loads(file.read_text(encoding="utf-8")), dict[str, Rule])
