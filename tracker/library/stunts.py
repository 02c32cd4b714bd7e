"""The GM's own stunts: every file of `stunts/` that names the game."""

from pathlib import Path
from typing import Any

from tracker.engine.game import Game
from tracker.library.disk import free_path, locked
from tracker.library.files import read_for, toml_files
from tracker.model.errors import BadInput, Faults
from tracker.model.names import fold_id
from tracker.model.text import Msg, plural
from tracker.reading.section import Section
from tracker.session.commands import commands_for
from tracker.session.stunts.book import StuntBook
from tracker.session.stunts.files import Collection, Stunt, Version, read_stunts

STUNTS_FOLDER = "stunts"


def own_stunts(library_folder: Path, game: Game) -> Collection:
    """A broken file, or a faulty stunt, is left out and its fault is kept."""
    stunts: list[Stunt] = []
    faults: list[BadInput] = []
    for path in toml_files(library_folder / STUNTS_FOLDER):
        try:
            top = read_for(path, game.id)
        except Faults as error:
            faults += error.faults
            continue
        if top is not None:
            stunts += read_stunts(top)
            top.finish()
            faults += top.source.faults
    return Collection(tuple(stunts), tuple(faults))


def keep_stunt(library_folder: Path, game: Game, kept: Version) -> None:
    """Into a file of its own, or over the lines of the stunt that has its name."""
    with locked(library_folder):
        _write_stunt(library_folder, game, kept)


def _write_stunt(library_folder: Path, game: Game, kept: Version) -> None:
    from tracker.library import toml_editing  # only a write pays for tomlkit

    own, wanted = own_stunts(library_folder, game).stunts, fold_id(kept.name)
    twins = (each for each in own if wanted in map(fold_id, each.names))
    if not (twin := next(twins, None)):
        with toml_editing.editing(free_path(library_folder / STUNTS_FOLDER, kept.name)) as new:
            new["system"] = game.id
            new["stunt"] = [{"name": kept.name, "do": kept.lines[0]}]
        return
    sections = {each.section.place("do"): each.section for each in twin.versions.values()}
    with toml_editing.editing(Path(twin.version().section.source.file)) as document:
        for section in sections.values():
            table: Any = document
            for key in section.path:
                table = table[key]
            table[section.spelling("do")] = kept.lines[0]


def check_stunts(library_folder: Path, game: Game, top: Section) -> Msg:
    """Record the faults of a stunt file, and say what it holds."""
    stunts = read_stunts(top)
    known = Collection((*stunts, *own_stunts(library_folder, game).stunts))
    book = StuntBook(game, lambda game: known)
    commands = commands_for(game, book)
    book.refresh()
    for stunt in stunts:
        for version in {id(each.section): each for each in stunt.versions.values()}.values():
            try:
                book.steps(version, commands)
            except BadInput as error:
                top.source.faults.append(error)
    return plural("{game}, {n} stunt", "{game}, {n} stunts", len(stunts), game=game.title)
