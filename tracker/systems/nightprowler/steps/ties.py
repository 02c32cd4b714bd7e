"""Changing what binds two fighters: distance, engagement, holds and Tenailles."""

from typing import Any

from tracker.model.fighter import Fighter
from tracker.model.text import msg
from tracker.systems.nightprowler.passe.scene import in_order
from tracker.systems.nightprowler.steps.results import Duel


def mark(fight: Duel, a: Fighter, b: Fighter, key: str, value: Any) -> None:
    fight.mark_pair(*in_order(a, b), key, value)


def place(fight: Duel, a: Fighter, b: Fighter, metres: int) -> None:
    mark(fight, a, b, "gap", metres)
    (disengage if metres else engage)(fight, a, b)


def engage(fight: Duel, a: Fighter, b: Fighter) -> None:
    if not (a.fighting and b.fighting):
        return
    mark(fight, a, b, "engaged", True)
    if a.marks.get("distance") or b.marks.get("distance") or _marked(fight, a, b, "gap"):
        mark(fight, a, b, "gap", 0)
    for fighter in (fight.fighter(a.id), fight.fighter(b.id)):
        shooter = fighter.sheet["weapon"]["ranged"] and not fighter.has("overrun")
        if shooter and fight.game.settings["overrun_disarms"]:
            fight.affect(fighter, "overrun", fight.game.catalogue.lasts("overrun"))
            fight.say(msg("{who} must fight bare-handed.", who=fighter), rule="overrun")


def disengage(fight: Duel, a: Fighter, b: Fighter) -> None:
    mark(fight, a, b, "engaged", None)
    mark(fight, a, b, "closed", None)


def partners(fight: Duel, fighter: Fighter) -> list[Fighter]:
    """Those with whom the fighter shares a mark."""
    pairs = [pair for pair, marks in fight.state.pairs.items() if marks and fighter.id in pair]
    return [fight.fighter(b if a == fighter.id else a) for a, b in pairs]


def take_position(fight: Duel, fighter: Fighter) -> None:
    """Set the sheet's distance between the fighter and all who are not engaged with them."""
    fight.mark(fighter, "distance", fighter.sheet["distance"] or None)
    for other in partners(fight, fighter):
        if not _marked(fight, fighter, other, "engaged"):
            mark(fight, fighter, other, "gap", None)
    if fighter.sheet["weapon"]["ranged"] and not fighter.sheet["distance"]:
        for foe in fight.state.foes(fighter):
            if not foe.sheet["distance"]:
                engage(fight, fighter, foe)


def cut_loose(fight: Duel, fighter: Fighter) -> None:
    """End the ties of a fighter who is out of the fight."""
    for other in partners(fight, fighter):
        disengage(fight, fighter, other)
    fight.clear(fighter, "held")
    fight.clear(fighter, "dernier-souffle")
    for other in fight.state.fighting:
        held = other.effect("held") if other.effects else None
        if held and (held.source or other.target) == fighter.id:
            end_effect(fight, other, "held")
    recount_tenailles(fight)


def let_go(fight: Duel, holder: Fighter) -> None:
    for held_id, by in fight.game.scene(fight.state).holds.items():
        if by.id == holder.id:
            held = fight.fighter(held_id)
            fight.clear(held, "held")
            fight.say(msg("{who} lets go of {foe}.", who=holder, foe=held), rule="held")


def recount_tenailles(fight: Duel) -> None:
    """Someone has moved or left. During a Passe, the count waits for its close."""
    if not fight.state.revealed:
        loosen_tenailles(fight)


def loosen_tenailles(fight: Duel) -> None:
    pinned = [e for e in fight.state.fighters.values() if e.effects and e.has("tenailles")]
    assailants = fight.game.scene(fight.state).assailants if pinned else {}
    for fighter in pinned:
        if len(assailants.get(fighter.id, ())) < fight.game.settings["tenailles_needs"]:
            end_effect(fight, fighter, "tenailles")


def end_effect(fight: Duel, fighter: Fighter, effect: str) -> None:
    fight.clear(fighter, effect)
    name = fight.game.effect_name(effect)
    fight.say(msg("{who}: {effect} ends.", who=fighter, effect=name), rule=effect)


def _marked(fight: Duel, a: Fighter, b: Fighter, key: str) -> bool:
    """Read from the state, since a Scene would be built anew after every mark."""
    first, second = in_order(a, b)
    return bool(fight.state.pair(first.id, second.id, key))
