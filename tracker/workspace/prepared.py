"""The encounters that wait in the library, and how hard each is for the party as it is now."""

from collections.abc import Callable
from pathlib import Path

import msgspec
from msgspec import Struct

from tracker.i18n import explain
from tracker.library.draft import Draft
from tracker.library.entries import FOLDERS, checksum, natural_order
from tracker.library.entry_files import plain_game, read_entries
from tracker.library.examples import games
from tracker.library.files import toml_files
from tracker.library.library import Library
from tracker.library.shelf import is_conflicted_copy
from tracker.model.errors import BadInput
from tracker.model.names import clean
from tracker.workspace.difficulty import Difficulty, can_estimate, estimates
from tracker.workspace.folders import data_folder, library_folder
from tracker.workspace.side_files import read_side_file, write_side_file

_ROUNDS = (20, 40)
"""Fewer fights than the builder plays, as a list shows only the word."""
_MOST_KEPT = 500


class Prepared(Struct, frozen=True):
    system: str
    game: str
    title: str
    path: Path
    foes: str = ""
    """Its rows, such as "3 × Guard, Sergeant", with the players' characters last."""
    fault: str = ""


def prepared_encounters() -> list[Prepared]:
    """In natural order. It reads the `encounters` folder only."""
    paths = toml_files(library_folder() / FOLDERS["encounter"])
    found: dict[Path, Prepared] = {}
    for game in [plain_game(kind.id) for kind in games()] if paths else ():
        for path in paths:
            file = read_entries(game, "encounter", path)
            if file.fault:
                found.setdefault(
                    path,
                    Prepared(game.id, game.title, clean(path.stem), path, "", explain(file.fault)),
                )
            elif file.entries:
                (entry,) = file.entries
                title = clean(path.stem) if is_conflicted_copy(path) else entry.name
                foes = ", ".join(each.name for each in entry.members)
                found[path] = Prepared(game.id, game.title, title, path, foes)
    return sorted(found.values(), key=lambda each: natural_order(each.title))


def difficulty_of(
    prepared: Prepared, check: Callable[[], None] = lambda: None
) -> Difficulty | None:
    """None if it cannot be played as it is. `check` is called often, and may raise to give up.

    The result is kept on disk until the encounter, the party or the rules change.
    """
    try:
        draft = Draft(Library(library_folder()), prepared.system)
        draft.load(prepared.path, own=True)
        encounter = draft.encounter()
        if not can_estimate(encounter):
            return None
        file = data_folder() / "difficulties.json"
        played = msgspec.json.encode([encounter.game.rules, encounter.fighters], order="sorted")
        key, known = checksum(played.decode()), read_side_file(file, dict[str, Difficulty]) or {}
        if key not in known:
            *_earlier, known[key] = estimates(encounter, _ROUNDS, check)
            write_side_file(file, dict(list(known.items())[-_MOST_KEPT:]))
    except BadInput:
        return None
    return known[key]
