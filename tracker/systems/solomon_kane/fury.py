"""Terror, and the fury that can answer it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.model.facts import Sealed
from tracker.model.fighter import Fighter
from tracker.model.questions import Pick
from tracker.model.text import msg
from tracker.systems.solomon_kane import rules
from tracker.systems.solomon_kane.order import frozen_key, has_acted
from tracker.systems.solomon_kane.rolls import Roll, tell

if TYPE_CHECKING:
    from tracker.systems.solomon_kane import Combat


def face_terror(fight: Combat, fighter: Fighter, roll: Roll) -> None:
    if not roll.passed:
        tell(fight, msg("{who} is seized by terror", who=fighter), "fall", roll, "terreur")
        fight.affect(fighter, "terreur")
        freeze(fight, fighter)
        return
    tell(fight, msg("{who} masters the fear", who=fighter), "info", roll, "terreur")
    if rules.brings_fury(rules.profile(fighter), roll.faces):
        enrage(fight, fighter)


def freeze(fight: Combat, fighter: Fighter) -> None:
    """Terror takes away the action that was declared."""
    if fighter.id in fight.state.picks:
        fight.emit(Sealed(fighter.id))
    elif fighter.id in fight.state.options:
        fight.jot(frozen_key(fighter.id), True)


def enrage(fight: Combat, fighter: Fighter) -> None:
    fight.say(msg("{who} flies into a fury!", who=fighter), "fall", rule="fureur")
    fight.affect(fighter, "fureur", fight.game.settings["fury_assauts"] or None)
    unleash(fight, fighter)


def unleash(fight: Combat, fighter: Fighter) -> None:
    """Fury turns what was declared, and not yet done, into Sans Retenue."""
    state = fight.state
    if rules.is_ship(fighter):
        return
    if fight.game.settings["fury_ends_terror"]:
        fight.clear(fighter, "terreur")
    if fighter.id in state.picks:
        fight.emit(Sealed(fighter.id, Pick("sans-retenue")))
    elif fighter.id in state.options and not has_acted(state, fighter):
        fight.switch(fighter, "sans-retenue")
