"""The encounters that come with each game."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from tracker.engine.game import Game
from tracker.engine.registry import find_game, installed
from tracker.library.entry_files import TITLE
from tracker.library.files import toml_files
from tracker.model.errors import BadInput
from tracker.reading.toml import read_toml


class Example(Struct, frozen=True):
    system: str
    game: str
    title: str
    sides: tuple[int, ...]
    """How many fighters each side has."""
    path: Path


def games() -> list[type[Game]]:
    """The bundled ones first, so that they keep their digits when another is installed.

    One that fails to load, as a stale plug-in may, must not keep the GM from the others.
    """
    loaded = []
    for system in installed():
        with suppress(BadInput):
            loaded.append(find_game(system))
    return sorted(loaded, key=lambda game: not game.__module__.startswith("tracker."))


def game_titles() -> dict[str, str]:
    return {game.id: game.title for game in games()}


def examples() -> list[Example]:
    """Game by game, in the order of their numbers, or else the smallest first."""
    found: list[Example] = []
    for game in games():
        read = (_example(game, path) for path in toml_files(game.folder() / "examples"))
        found += sorted(read, key=lambda each: (_number(each.path), sum(each.sides)))
    return found


def _number(path: Path) -> int:
    number = path.stem.partition("-")[0]
    return int(number) if number.isdecimal() else 0


def _example(game: type[Game], path: Path) -> Example:
    top, sides = read_toml(path), Counter[str]()
    for fighter in top.children("fighter"):
        sides[str(fighter.raw("side"))] += int(fighter.raw("count") or 1)
    return Example(game.id, game.title, top.get(TITLE) or path.stem, tuple(sides.values()), path)
