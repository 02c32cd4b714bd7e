"""What a fight leaves on one fighter: which changes can last, and the table that comes of them."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.game import Game
from tracker.engine.lasting import COUNTERS, EFFECTS, effect_as_written
from tracker.library.merging import changed_keys
from tracker.library.rest import Rest, rested, within_maximums
from tracker.library.tables import checked, dormant, losses, only, without
from tracker.model.fighter import Data, Effect, Fighter
from tracker.model.state import State

Ticks = Mapping[str, bool]
"""The GM's choices in the aftermath, by the id of a Mark."""


class Mark(Struct, frozen=True):
    """An effect on a fighter, or a key of the sheet that the fight changed."""

    lasts: bool
    effect: Effect | None = None
    key: str = ""

    @property
    def id(self) -> str:
        return f"effect:{self.effect.id}" if self.effect else f"key:{self.key}"


def marks_on(game: Game, state: State, fighter_id: str, ticks: Ticks) -> list[Mark]:
    """Untouched, those that the game names last, and the effects brought from an earlier fight."""
    now, entered = state.fighters[fighter_id], state.entered[fighter_id]
    usual = {*game.lasting_effects(now), *(each.id for each in entered.effects)}
    marks = [Mark(each.id in usual, effect=each) for each in now.effects if not each.busy]
    keys = changed_keys(entered.written, now.written)
    marks += [Mark(key in game.lasting_keys(), key=key) for key in keys]
    return [replace(mark, lasts=ticks.get(mark.id, mark.lasts)) for mark in marks]


def after_fight(
    game: Game, state: State, fighter_id: str, table: Data, ticks: Ticks, rest: Rest
) -> Data:
    """A table of the library with all that the fight leaves on it, then rested. Raises Faults."""
    fighter = state.fighters[fighter_id]
    lasting = [mark for mark in marks_on(game, state, fighter_id, ticks) if mark.lasts]
    # A maximum that was rolled for this fight is the fighter's own from now on.
    keys = [*fighter.rolled, *(mark.key for mark in lasting if mark.key)]
    table = without(table, *keys) | only(fighter.written, *keys)
    fresh = checked(game, without(table, "current"))
    tracks = fresh.tracks | only(losses(fighter), *fresh.tracks)
    condition = {
        "current": losses(within_maximums(game, replace(fresh, tracks=tracks)))
        | dormant(game, table),
        COUNTERS.key: fighter.counters,
        EFFECTS.key: [effect_as_written(mark.effect) for mark in lasting if mark.effect],
    }
    condition = without(condition, *(field.key for field in game.fields()))
    table = without(table, *condition) | {key: each for key, each in condition.items() if each}
    return rested(game, table, rest) if _benefits(fighter, rest) else table


def _benefits(fighter: Fighter, rest: Rest) -> bool:
    """Time passes for everyone who lives. Any other rest is the party's."""
    if fighter.status == "dead" and rest.kind in ("time", "amount"):
        return False
    return fighter.player or rest.kind == "time"
