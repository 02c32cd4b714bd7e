"""Fortunes: claiming one for an action or a test, and what it adds."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tracker.model.fighter import Fighter
from tracker.model.names import fold_id
from tracker.model.questions import Choice
from tracker.model.state import State
from tracker.model.text import Term, msg, verbatim
from tracker.systems.solomon_kane import rules
from tracker.systems.solomon_kane.order import profile_now

if TYPE_CHECKING:
    from tracker.systems.solomon_kane import Combat


def offer_fortunes(fight: Combat) -> None:
    """One line for everybody, before the first turn of an assaut."""
    state = fight.state
    offers = [
        offer
        for fighter in state.fighting
        if fighter.sheet["fortunes"] and _will_roll(profile_now(state, fighter))
        for offer in fortune_offers(fighter, _claimed(state, fighter.id))
    ]
    if taken := fight.ask.offer("fortunes", msg("Does a Fortune bear on an action?"), offers):
        fight.jot(f"fortunes:{taken.fighter}", [*_claimed(state, taken.fighter), taken.id])
        fight.then("offer-fortunes")


def claimed_terms(state: State, fighter: Fighter) -> list[Term]:
    """What the claimed Fortunes add to the rolls of this assaut's action."""
    return fortune_terms(fighter, _claimed(state, fighter.id))


def fortune_offers(fighter: Fighter, taken: Sequence[str]) -> list[Choice]:
    return [
        Choice(
            fold_id(name),
            msg("{fortune} +2", fortune=name),
            rule="test",
            fighter=fighter.id,
            aliases=("fortune",),
        )
        for name in fighter.sheet["fortunes"]
        if fold_id(name) not in taken
    ]


def fortune_terms(fighter: Fighter, taken: Sequence[str]) -> list[Term]:
    names = (name for name in fighter.sheet["fortunes"] if fold_id(name) in taken)
    return [Term(rules.FORTUNE, verbatim(name), "test") for name in names]


def _claimed(state: State, fighter_id: str) -> list[str]:
    return list(state.scratch.get(f"fortunes:{fighter_id}", ()))


def _will_roll(who: rules.Profile) -> bool:
    if not who.option or "sonne" in who.effects or rules.haunts(who):
        return False
    return who.option != "attendre" or "entrave" in who.effects
