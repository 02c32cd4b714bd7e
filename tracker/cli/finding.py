"""What a word on the command line stands for: a file, a save by its name, a bundled example."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tracker.engine.registry import find_game, installed
from tracker.model.errors import BadInput, Place
from tracker.model.names import find_id, fold_id, unknown
from tracker.model.text import msg
from tracker.workspace.folders import saves_folder

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


def find_encounter(word: Path) -> Path:
    """A file wins over an example of the same name."""
    if os.path.lexists(word) or word.suffix or word.is_absolute() or len(word.parts) > 2:
        return word
    game = find_id(word.parent.name, installed())
    every, wanted = examples(game), fold_id(word.as_posix())
    found = [name for name in every if wanted in (fold_id(name), fold_id(name.split("/")[1]))]
    if len(found) > 1:
        cause = msg("several games have this example: {names}", names=", ".join(found))
        raise BadInput(cause, Place(str(word)))
    if not found:
        raise unknown(msg("no such file or example"), str(word), every)
    return every[found[0]]


def find_save(word: Path) -> Path:
    """A bare name that is not in this folder may be in the saves folder."""
    if os.path.lexists(word) or len(word.parts) != 1:
        return word
    kept = (saves_folder() / f"{word}{suffix}" for suffix in ("", ".json"))
    return next(filter(os.path.lexists, kept), word)


def is_save(file: Path) -> bool:
    if file.suffix.lower() in (".json", ".toml"):
        return file.suffix.lower() == ".json"
    try:
        if not file.is_file():  # reading a pipe would use it up
            return False
        with file.open("rb") as stream:
            return stream.read(100).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")
    except OSError:
        return False


def examples(only: str | None = None) -> dict[str, Path]:
    """By `game/name`. The number that puts a file in its place is not part of its name."""
    from tracker.library.examples import games

    return {
        f"{game.id}/{re.sub('^[0-9]+-', '', file.stem)}": file
        for game in ([find_game(only)] if only else games())
        for file in sorted((game.folder() / "examples").glob("*.toml"))
    }


def complete_encounter(
    ctx: click.Context, param: click.Parameter, typed: str
) -> "list[CompletionItem]":
    from click.shell_completion import CompletionItem

    names = [name for name in examples() if typed and name.startswith(typed)]
    if names and not any(Path().glob(f"{typed}*")):
        return [CompletionItem(name) for name in names]
    return [CompletionItem(typed, type="file")]
