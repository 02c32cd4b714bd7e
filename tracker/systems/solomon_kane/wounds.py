"""Wounds to people and spirits, and hits on ships."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.model.fighter import Fighter
from tracker.model.questions import Choice
from tracker.model.text import Joined, Msg, joined, msg
from tracker.systems.solomon_kane import rules
from tracker.systems.solomon_kane.fury import enrage
from tracker.systems.solomon_kane.names import SHIP_TRAITS
from tracker.systems.solomon_kane.rolls import tell, test

if TYPE_CHECKING:
    from tracker.systems.solomon_kane import Combat

_DESTIN = Choice("destin", msg("Spend 1 Destin"), rule="wounds")


def mortal_wound(fight: Combat, attacker_id: str, target_id: str) -> None:
    target = fight.fighter(target_id)
    if not target.fighting or rules.is_ship(target):
        return
    prompt = msg("A mortal wound: does {who} spend Destin?", who=target)
    if target.tracks["destin"] and fight.ask.confirm(target, prompt, _DESTIN):
        fight.spend(target, {"destin": 1})
        text = msg("{who} spends 1 Destin: the wound is not mortal.", who=target)
        fight.say(text, "info", rule="wounds")
        fight.then("wound", attacker_id, target_id)
        return
    text = msg("{who} deals {foe} a mortal wound.", who=_cause(fight, attacker_id), foe=target)
    fight.say(text, "hit", rule="coup-de-maitre")
    fight.become(target, "dead")


def wound(fight: Combat, attacker_id: str, target_id: str) -> None:
    target, settings = fight.fighter(target_id), fight.game.settings
    if not target.fighting or rules.is_ship(target):
        return
    who = rules.profile(target)
    untested = rules.drops_untested(settings, who)
    roll = None if untested else test(fight, target, "endurance", rules.wound_terms(settings))
    loss = _lose(fight, target, "endurance", attacker_id)
    fight.change(target, "blessures", 1, "rule")
    text = msg(
        "{who} wounds {foe}[[: {loss}]].", who=_cause(fight, attacker_id), foe=target, loss=loss
    )
    fight.say(text, "hit", rule="second-couteau" if untested else "wounds")
    if roll and roll.passed:
        tell(fight, msg("{who} bears the wound", who=target), "roll", roll, "wounds")
    elif roll:
        tell(fight, msg("{who} reels from the wound", who=target), "roll", roll, "wounds")
    if not roll or rules.falls(settings, roll.passed, target.tracks["endurance"] - 1):
        fight.become(target, "down")
    elif roll.passed and rules.brings_fury(who, roll.faces):
        enrage(fight, fight.fighter(target_id))


def hull(fight: Combat, attacker_id: str, ship_id: str) -> None:
    ship = fight.fighter(ship_id)
    if not (ship.fighting and rules.is_ship(ship)):
        return
    roll = test(fight, ship, "resistance")
    tracks = rules.ship_losses(roll.passed, tuple(SHIP_TRAITS))
    loss, *others = (_lose(fight, ship, track, attacker_id) for track in tracks)
    text = msg("{who} hits {foe}[[: {loss}]].", who=_cause(fight, attacker_id), foe=ship, loss=loss)
    details = [msg("[[{losses}]]", losses=joined(others))] if others else []
    fight.say(text, "hit", *details, rule="ship")
    if roll.passed:
        tell(fight, msg("{who}: the hull holds", who=ship), "roll", roll, "ship")
    else:
        tell(fight, msg("{who} loses 1 everywhere", who=ship), "info", roll, "ship")
    if ship.tracks["resistance"] <= 1:
        sink(fight, ship)


def sink(fight: Combat, ship: Fighter) -> None:
    fight.become(ship, "dead", msg("{who} sinks.", who=ship))


def _lose(fight: Combat, fighter: Fighter, track: str, by: str) -> Joined:
    return fight.lose(fighter, track, 1, "damage" if fight.game.tracks[track].vital else "rule", by)


def _cause(fight: Combat, attacker_id: str) -> Fighter | Msg:
    return fight.fighter(attacker_id) if attacker_id else msg("The battle")
