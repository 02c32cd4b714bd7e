"""Who takes on whom when nobody says."""

from collections import Counter
from typing import Any

from tracker.engine.fight import Fight
from tracker.model.facts import Targeted
from tracker.model.fighter import Fighter
from tracker.model.secrecy import seen_by
from tracker.model.state import State


def pair_off(fight: Fight[Any], newcomers: set[str]) -> None:
    """With no target, the nth fighter of a side takes the nth foe, wrapping round."""
    state, places = fight.state, Counter[str]()
    foes_of: dict[str, list[Fighter]] = {}
    for fighter in state.fighting:
        if fighter.side not in foes_of:
            foes_of[fighter.side] = state.foes(fighter)
        foes = foes_of[fighter.side]
        if foes and fighter.id in newcomers and not fighter.target:
            fight.emit(Targeted(fighter.id, foes[places[fighter.side] % len(foes)].id))
        places[fighter.side] += 1


def next_target(state: State, fighter: Fighter) -> Fighter | None:
    """The first foe who targets this fighter, otherwise the first foe."""
    foes = state.foes(fighter)
    return next((foe for foe in foes if foe.target == fighter.id), foes[0] if foes else None)


def retarget(fight: Fight[Any]) -> None:
    """Give a new target to each fighter whose own is out of the fight."""
    fighting = {each.id: each for each in fight.state.fighting}
    for fighter in fighting.values():
        if fighter.target not in fighting and (foe := next_target(fight.state, fighter)):
            fight.emit(Targeted(fighter.id, foe.id))


def steer(fight: Fight[Any]) -> None:
    """Settle the targets of the next exchange, the autopilot's too."""
    retarget(fight)
    if not fight.pilot or fight.state.over:
        return
    before, seen = fight.state, seen_by(fight.state, None)
    for fighter in before.fighting:
        if fighter.autopilot and fighter.target:
            wanted = fight.pilot.target(fight.game, seen, fighter)
            if wanted != fighter.target:
                fight.emit(Targeted(fighter.id, wanted))
                seen = seen_by(fight.state, None)
    if fight.state is not before:
        fight.game.retargeted(fight)
