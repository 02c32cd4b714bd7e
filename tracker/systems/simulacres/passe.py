"""A passe d'armes: every test, then every blow, then all the damage at once.

The GM may step in between any two steps, so each looks again at who is still there.
"""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from tracker.model.fighter import Fighter
from tracker.model.state import State
from tracker.model.text import Num, Term, msg
from tracker.systems.simulacres import rules
from tracker.systems.simulacres.names import ENERGIES, OPTIONS
from tracker.systems.simulacres.plans import note, plan_of
from tracker.systems.simulacres.rolls import critical_bonus, test

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat

_ATTACKERS = "attackers"
"""In `state.scratch`: for each target's id, those who attack him in melee, in roster order."""


def begin(fight: Combat) -> None:
    fight.then("offer")
    fight.then("engage")


def engage(fight: Combat) -> None:
    state = fight.state
    declared = [
        (each, state.options[each.id]) for each in state.fighting if each.id in state.options
    ]
    attackers: dict[str, list[str]] = {}
    for fighter, option in declared:
        if option in rules.ATTACKS:
            attackers.setdefault(fighter.target, []).append(fighter.id)
        if option == "viser" or fighter.id in state.scratch:
            fight.then("prepare", fighter.id)
    fight.jot(_ATTACKERS, attackers)
    for fighter, _ in declared:
        fight.then("test", fighter.id)
    for fighter, option in declared:
        if rules.strikes(fight.game.settings, option):
            fight.then("compare", fighter.id)
    fight.then("close")


def combat_test(fight: Combat, fighter_id: str) -> None:
    state, settings = fight.state, fight.game.settings
    fighter, option = fight.fighter(fighter_id), state.options[fighter_id]
    if not fighter.fighting or not _must_roll(fight, fighter, option):
        return
    plan, target = plan_of(state, fighter_id), state.target_of(fighter)
    foe = rules.profile(target) if target else None
    terms = rules.combat_terms(settings, rules.profile(fighter), option, foe, fighter.target)
    on_his_target = len(_attackers(state, fighter.target, 2)) if option in rules.ATTACKS else 0
    terms += rules.crowd_terms(settings, len(_attackers(state, fighter_id, 3)), on_his_target)
    terms += [rules.AIMING] * plan.aimed
    for key, label in ENERGIES.items():
        if points := plan.energies.get(key):
            terms.append(Term(points * settings["energy_bonus"], label, "energies"))
    roll = test(fight, fighter, "combat", OPTIONS[option], terms)
    margin = roll.margin
    fight.say(roll.line, "roll", *roll.details, rule=option)
    early = margin is not None and not settings["critical_dice_after_win"]
    if early and (bonus := critical_bonus(fight, fighter, roll.faces)):
        margin = (margin or 0) + bonus
        text = msg("{who}: a critical[[, margin {n}]].", who=fighter, n=Num(margin, fighter_id))
        fight.say(text, "roll", rule="criticals")
    note(fight, fighter_id, faces=list(roll.faces), margin=margin)


def compare(fight: Combat, fighter_id: str) -> None:
    state, settings = fight.state, fight.game.settings
    fighter, option = fight.fighter(fighter_id), state.options[fighter_id]
    plan, target = plan_of(state, fighter_id), state.target_of(fighter)
    if not (fighter.fighting and target and plan.faces):
        return
    against = plan_of(state, target.id).margin if _opposed(fight, fighter, target) else None
    if rules.wins(settings, plan.margin, against):
        fight.then("strike", fighter_id, target.id)
        return
    # Two who attack each other share one line: the winner's blow, or that nothing came of it.
    mutual = option in rules.ATTACKS and state.options.get(target.id) in rules.ATTACKS
    if not (mutual and target.target == fighter_id):
        if against is None:
            text = msg("{who} misses {foe}.", who=fighter, foe=target)
        else:
            text = msg("{who} holds off {foe}.", who=target, foe=fighter)
        fight.say(text, "miss", rule=option)
    elif plan.margin == plan_of(state, target.id).margin and fighter_id < target.id:
        text = msg("{who} and {foe}: neither gets through.", who=fighter, foe=target)
        fight.say(text, "miss", rule=option)


def _must_roll(fight: Combat, fighter: Fighter, option: str) -> bool:
    settings = fight.game.settings
    if rules.strikes(settings, option):
        return True
    if not rules.opposes(settings, option):
        return False
    state = fight.state
    shot_at = rules.is_opposed(settings, "tir", option) and any(
        state.options.get(each.id) == "tir" and each.target == fighter.id for each in state.fighting
    )
    # A parry that nobody attacks decides nothing, so it is only made if its dice were given.
    attacked = shot_at or bool(_attackers(state, fighter.id, 1))
    return attacked or fight.ask.has_dice(fighter, "combat")


def _opposed(fight: Combat, fighter: Fighter, target: Fighter) -> bool:
    state, settings = fight.state, fight.game.settings
    option = state.options[fighter.id]
    if not rules.is_opposed(settings, option, state.options.get(target.id, "attendre")):
        return False
    most = settings["most_opposed"]
    nearest = _attackers(state, target.id, most)
    return option not in rules.ATTACKS or len(nearest) < most or fighter.id in nearest


def _attackers(state: State, target_id: str, most: int) -> list[str]:
    """The first few who attack him in melee. One who has fallen after his roll still counts."""
    listed = state.scratch[_ATTACKERS].get(target_id, ())
    present = (
        each for each in listed if state.fighters[each].fighting or plan_of(state, each).faces
    )
    return list(islice(present, most))
