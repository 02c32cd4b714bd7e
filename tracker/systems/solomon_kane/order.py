"""The order of action, and how far an assaut has got."""

from collections.abc import Iterable

from tracker.model.fighter import Data, Fighter
from tracker.model.state import State
from tracker.systems.solomon_kane.rules import Profile, is_ship, profile

TURN = "turn"
"""In `state.scratch`: the id of the fighter who is acting."""


def speed(settings: Data, fighter: Fighter) -> int:
    if is_ship(fighter):
        return fighter.tracks[settings["ship_order"]]
    return int(fighter.sheet["traits"]["rapidite"])


def in_order(settings: Data, roster: Iterable[Fighter]) -> list[Fighter]:
    def place(fighter: Fighter) -> tuple[int, bool]:
        favoured = settings["ties"] == ("heroes" if fighter.player else "foes")
        return -speed(settings, fighter), not favoured

    return sorted(roster, key=place)


def acting_order(settings: Data, state: State, roster: Iterable[Fighter]) -> list[Fighter]:
    """Those whom the GM has placed by hand come first, and the others follow by speed."""
    ids = state.in_order([each.id for each in in_order(settings, roster)])
    return [state.fighters[each] for each in ids]


def acted_key(fighter_id: str) -> str:
    return f"acted:{fighter_id}"


def frozen_key(fighter_id: str) -> str:
    """Terror struck this fighter after the declarations."""
    return f"frozen:{fighter_id}"


def has_acted(state: State, fighter: Fighter) -> bool:
    return acted_key(fighter.id) in state.scratch


def profile_now(state: State, fighter: Fighter) -> Profile:
    return profile(fighter, state.options.get(fighter.id, ""), has_acted(state, fighter))
