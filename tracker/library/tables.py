"""A `[[fighter]]` table by itself, outside any encounter."""

import copy
from functools import lru_cache

from tracker.engine.game import Game
from tracker.engine.lasting import COUNTERS, EFFECTS, ORIGIN, REMEMBERED
from tracker.engine.roster import COMMON_FIELDS, read_roster
from tracker.model.fighter import Data, Fighter
from tracker.model.names import fold_id
from tracker.reading.french_keys import english_key, find_key
from tracker.reading.section import Section

PLACEMENT = ("side", "count", "target", "hidden")
"""The keys that belong to one encounter, and not to the fighter."""
CONDITION = ("current", COUNTERS.key, EFFECTS.key)
"""The keys that tell what earlier fights have done to the fighter."""


def spelled(game: Game, table: Data) -> Data:
    """A copy with each known key under the product's own spelling."""
    fields = (*COMMON_FIELDS, ORIGIN, REMEMBERED, *game.fields())
    table = _respelled(copy.deepcopy(table), (*CONDITION, *(field.key for field in fields)))
    if isinstance(table.get("current"), dict):
        table["current"] = _respelled(table["current"], tuple(game.tracks))
    return table


def _respelled(table: Data, keys: tuple[str, ...]) -> Data:
    spelt = {_english(key, keys): value for key, value in table.items()}
    return spelt if len(spelt) == len(table) else table  # one key twice: reading it says so


@lru_cache(maxsize=4096)
def _english(key: str, known: tuple[str, ...]) -> str:
    return english_key(key, known) or key


def top_keys(top: Section, *left_out: str) -> Data:
    """The top of a file under our own spelling, without some keys."""
    table = _respelled(top.data, ("system", "title", "rules", "fighter"))
    return without({fold_id(key): value for key, value in table.items()}, *left_out)


def only(table: Data, *keys: str) -> Data:
    return {key: value for key, value in table.items() if key in keys}


def without(table: Data, *keys: str) -> Data:
    return {key: value for key, value in table.items() if key not in keys}


def dormant(game: Game, table: Data) -> Data:
    """The part of `current` that is for tracks which only exist under other house rules."""
    current = table.get(find_key("current", table) or "")
    if not isinstance(current, dict):
        return {}
    _, full = game.read_fighter(Section(table))
    unused = game.tracks.keys() - full.keys()
    return {key: value for key, value in current.items() if english_key(key, unused)}


def as_played(game: Game, table: Data) -> Data:
    """A copy without its dormant tracks, which an encounter under these rules would refuse."""
    table = copy.deepcopy(table)
    for key in dormant(game, table):
        del table[find_key("current", table) or ""][key]
    return table


def game_for(game: Game, table: Data) -> Game:
    """The game with the house setting switched under which the dormant wounds were taken."""
    asleep = dormant(game, table).keys()
    for field in (each for each in game.setting_fields if asleep and each.kind == "bool"):
        settings = game.settings | {field.key: not game.settings[field.key]}
        other = game.under(game.rules | {"settings": settings})
        if asleep.isdisjoint(dormant(other, table)):
            return other
    return game


def read_alone(game: Game, section: Section) -> Fighter | None:
    """A fighter outside any encounter: it needs no side, and its target is not looked for.

    Faults go to the section's source.
    """
    data = {key: section.data[key] for key in section if not english_key(key, ["target"])}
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
    """A fighter's `current`: the tracks that are not as when unhurt and rested."""
    return {key: left for key, left in fighter.tracks.items() if left != fighter.full.get(key)}


def table_of(fighter: Fighter) -> Data:
    """The library's table for a fighter who is in a fight."""
    own = {"name": fighter.name, "player": fighter.player, "note": fighter.note}
    own |= {"gender": fighter.gender, "alias": fighter.alias}
    return {key: value for key, value in own.items() if value} | copy.deepcopy(fighter.written)
