"""An encounter's file as plain tables, and the merge of two changes to it."""

from collections import Counter
from pathlib import Path

from msgspec import Struct

from tracker.engine.encounter import read_system
from tracker.engine.game import Game
from tracker.library.entry_files import TITLE
from tracker.library.files import read_file
from tracker.library.merging import merged
from tracker.library.tables import spelled, top_keys
from tracker.model.fighter import Data
from tracker.model.names import fold_name


class SavedAs(Struct, frozen=True):
    """The file of the library that a draft was read from, or last saved to."""

    path: Path
    top: Data
    fighters: list[Data]
    """With `top`, what the file then held."""


def read_saved(path: Path, game: Game) -> SavedAs:
    """Raises Faults."""
    top = read_file(path)
    read_system(top)
    fighters, title = top.children("fighter"), top.get(TITLE)
    top.source.raise_faults()
    others = top_keys(top, "system", "fighter", "title") | ({"title": title} if title else {})
    return SavedAs(path, others, [spelled(game, each.data) for each in fighters])


def merged_encounter(base: SavedAs, ours: SavedAs, theirs: SavedAs) -> SavedAs:
    before, mine, other = (_by_name(each.fighters) for each in (base, ours, theirs))
    # A row that one side removed stays removed, unless the other side has changed it.
    rows = {
        key: row
        for key, row in (mine | other).items()
        if (key in mine and key in other) or row != before.get(key)
    }
    for key in rows.keys() & mine.keys() & other.keys():
        rows[key] = merged(before.get(key, {}), mine[key], other[key])
    return SavedAs(ours.path, merged(base.top, ours.top, theirs.top), list(rows.values()))


def _by_name(fighters: list[Data]) -> dict[str, Data]:
    """Rows of one name, such as a group and its hidden reserve, are told apart by their order."""
    seen, rows = Counter[str](), {}
    for fighter in fighters:
        name = fold_name(str(fighter.get("name")))
        seen[name] += 1
        rows[f"{seen[name]} {name}"] = fighter
    return rows
