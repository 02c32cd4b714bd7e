"""The encounters that come with each game."""

from pathlib import Path

from msgspec import Struct

from tracker.engine.registry import find_game, installed
from tracker.library.files import toml_files
from tracker.library.shelf import TITLE
from tracker.model.names import clean
from tracker.reading.toml import read_toml


class Example(Struct, frozen=True):
    system: str
    game: str
    title: str
    sides: tuple[int, ...]
    """How many fighters each side has."""
    path: Path


def game_titles() -> dict[str, str]:
    return {system: find_game(system).title for system in installed()}


def examples() -> list[Example]:
    found = []
    for game in map(find_game, installed()):
        for path in toml_files(game.folder() / "examples"):
            top = read_toml(path)
            sides: dict[str, int] = {}
            for fighter in top.children("fighter"):
                side = clean(str(fighter.raw("side")))
                sides[side] = sides.get(side, 0) + int(fighter.raw("count") or 1)
            title = top.get(TITLE) or path.stem
            found.append(Example(game.id, game.title, title, tuple(sides.values()), path))
    return found
