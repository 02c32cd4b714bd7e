"""A `[[fighter]]` table by itself, outside any encounter."""

import copy

from tracker.engine.game import Game
from tracker.engine.roster import COMMON_FIELDS, read_roster
from tracker.model.fighter import Data, Fighter
from tracker.model.names import find_id, fold_id
from tracker.reading.section import Section

PLACEMENT = ("side", "count", "target", "hidden")
"""The keys that belong to one encounter, and not to the fighter."""


def spelled(game: Game, table: Data) -> Data:
    """A copy with each known key under the product's own spelling."""
    keys = {fold_id(field.key): field.key for field in (*COMMON_FIELDS, *game.fields())}
    keys["current"] = "current"
    return {keys.get(fold_id(key), key): copy.deepcopy(value) for key, value in table.items()}


def without(table: Data, *keys: str) -> Data:
    return {key: value for key, value in table.items() if key not in keys}


def dormant(game: Game, table: Data) -> Data:
    """His `current` for the tracks that he has only under other house rules."""
    current = table.get(find_id("current", table) or "")
    if not isinstance(current, dict):
        return {}
    _, full = game.read_fighter(Section(table))
    unused = game.tracks.keys() - full.keys()
    return {key: value for key, value in current.items() if find_id(key, unused)}


def as_played(game: Game, table: Data) -> Data:
    """A copy with nothing dormant, as an encounter under these rules takes him."""
    table = copy.deepcopy(table)
    for key in dormant(game, table):
        del table[find_id("current", table) or ""][key]
    return table


def read_alone(game: Game, section: Section) -> Fighter | None:
    """One such fighter, who needs no side and whose target is not looked for.

    Faults go to the section's source.
    """
    data = {key: section.data[key] for key in section if fold_id(key) != "target"}
    if "side" not in section:
        data["side"] = "?"
    fighters = read_roster(game, [Section(as_played(game, data), section.source, section.path)])
    return fighters[0] if fighters else None


def checked(game: Game, table: Data) -> Fighter:
    """Raises Faults."""
    section = Section(without(table, "count"))
    fighter = read_alone(game, section)
    section.source.raise_faults()
    assert fighter
    return fighter


def losses(fighter: Fighter) -> dict[str, int]:
    """His `current`: the tracks that are not as when he is unhurt and rested."""
    return {key: left for key, left in fighter.tracks.items() if left != fighter.full.get(key)}


def table_of(fighter: Fighter) -> Data:
    """A fighter of a fight as the library keeps him."""
    own = {"name": fighter.name, "player": fighter.player, "note": fighter.note}
    return {key: value for key, value in own.items() if value} | copy.deepcopy(fighter.written)
