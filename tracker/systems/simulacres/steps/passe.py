"""A passe d'armes: every test, then every blow, then the spells, then all the damage at once.

The GM may step in between any two steps, so each looks again at who is still there.
"""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.engine.wording import workings
from tracker.model.fighter import Fighter
from tracker.model.state import State
from tracker.model.text import Msg, Num, Term, msg
from tracker.systems.simulacres.names import OPTIONS
from tracker.systems.simulacres.rules import boost, combat
from tracker.systems.simulacres.rules.magic import CASTING
from tracker.systems.simulacres.rules.profile import profile
from tracker.systems.simulacres.steps import casting, energies
from tracker.systems.simulacres.steps.plans import note, plan_of
from tracker.systems.simulacres.steps.rolls import Roll, critical_bonus, margin_bonus, throw

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat, Simulacres

ATTACKERS = "attackers"
"""In `state.scratch`: for each target's id, those who attack it in melee, in roster order."""


def begin(fight: Combat) -> None:
    for fighter in fight.state.fighting:
        option = fight.state.options.get(fighter.id, "attendre")
        energies.turn_to(fight, fighter, boost.action_of(option))
        if option != "sort" and CASTING in fighter.marks:
            casting.give_up(fight, fighter)
        elif option == "sort" and CASTING not in fighter.marks:
            fight.then("choose-spell", fighter.id)
    fight.then("offer")
    fight.then("engage")


def engage(fight: Combat) -> None:
    state = fight.state
    declared = [
        (each, state.options[each.id]) for each in state.fighting if each.id in state.options
    ]
    for fighter, option in declared:
        if option == "viser" or fighter.id in state.scratch:
            fight.then("prepare", fighter.id)
    fight.jot(ATTACKERS, attackers_in(state))
    for fighter, _ in declared:
        fight.then("test", fighter.id)
    for fighter, option in declared:
        if combat.strikes(fight.game.settings, option):
            fight.then("compare", fighter.id)
    for fighter, option in declared:
        if option == "sort":
            fight.then("chant", fighter.id)
    fight.then("close")


def attackers_in(state: State) -> dict[str, list[str]]:
    """What `ATTACKERS` holds."""
    attackers: dict[str, list[str]] = {}
    for fighter in state.fighting:
        if state.options.get(fighter.id) in combat.ATTACKS:
            attackers.setdefault(fighter.target, []).append(fighter.id)
    return attackers


def terms_in_combat(game: Simulacres, state: State, fighter: Fighter) -> list[Term]:
    """The number to roll under, for the option that the fighter has declared."""
    settings, option = game.settings, state.options[fighter.id]
    plan, target, who = plan_of(state, fighter.id), state.target_of(fighter), profile(fighter)
    foe = profile(target) if target else None
    terms = combat.combat_terms(
        settings,
        replace(who, pulling=True) if plan.pulled else who,
        option,
        foe,
        fighter.target,
        faces_shield=bool(foe and _faces_shield(state, fighter, foe.armour.shield)),
    )
    terms += game.modifier_terms(fighter, "test")
    on_target = len(_attackers(state, fighter.target, 2)) if option in combat.ATTACKS else 0
    terms += combat.crowd_terms(settings, len(_attackers(state, fighter.id, 3)), on_target)
    return terms + [combat.AIMING] * plan.aimed + _helped(state, fighter).terms(settings)


def combat_test(fight: Combat, fighter_id: str) -> None:
    state, settings = fight.state, fight.game.settings
    fighter, option = fight.fighter(fighter_id), state.options[fighter_id]
    if not fighter.fighting or not _must_roll(fight, fighter, option):
        return
    terms, who = terms_in_combat(fight.game, state, fighter), profile(fighter)
    helped = _helped(state, fighter)
    roll, name = throw(fight, fighter, "combat", OPTIONS[option], terms), OPTIONS[option]
    fight.say(
        _line(fighter, name, roll), "roll", *workings(fighter, name, roll.needed), rule=option
    )
    margin = roll.margin
    if margin is not None and not settings["critical_dice_after_win"]:
        talent, widened = who.value(option).talent, helped[boost.CRITICAL]
        if bonus := critical_bonus(fight, fighter, talent, roll.faces, widened):
            margin += bonus
            text = msg("{who}: a critical[[, margin {n}]].", who=fighter, n=Num(margin, fighter_id))
            fight.say(text, "roll", rule="criticals")
    if margin is not None and (bonus := margin_bonus(fight, fighter, helped)):
        margin += bonus
        text = msg("{who}: Puissance[[, margin {n}]].", who=fighter, n=Num(margin, fighter_id))
        fight.say(text, "roll", rule="energies")
    uses = {use: helped[use] for use, _ in helped.points}
    note(fight, fighter_id, faces=list(roll.faces), margin=margin, boost=uses)


def compare(fight: Combat, fighter_id: str) -> None:
    state, settings = fight.state, fight.game.settings
    fighter, option = fight.fighter(fighter_id), state.options[fighter_id]
    plan, target = plan_of(state, fighter_id), state.target_of(fighter)
    if not (fighter.fighting and target and plan.faces):
        return
    theirs = plan_of(state, target.id)
    against = theirs.margin if _opposed(fight, fighter, target) else None
    faster = plan.boost.get(boost.TIES, 0) - theirs.boost.get(boost.TIES, 0)
    if combat.wins(settings, plan.margin, against, faster):
        fight.then("strike", fighter_id, target.id)
        return
    # Two who attack each other share one line: the winner's blow, or that nothing came of it.
    mutual = option in combat.ATTACKS and state.options.get(target.id) in combat.ATTACKS
    drawn = plan.margin == theirs.margin and (plan.margin is None or not faster)
    if not (mutual and target.target == fighter_id):
        if against is None:
            text = msg("{who} misses {foe}.", who=fighter, foe=target)
        else:
            text = msg("{who} holds off {foe}.", who=target, foe=fighter)
        fight.say(text, "miss", rule=option)
    elif drawn and fighter_id < target.id:
        text = msg("{who} and {foe}: neither gets through.", who=fighter, foe=target)
        fight.say(text, "miss", rule=option)


def _helped(state: State, fighter: Fighter) -> boost.Boost:
    running = boost.running(state, fighter, boost.action_of(state.options[fighter.id]))
    return running.plus(plan_of(state, fighter.id).energies)


def _line(fighter: Fighter, name: Msg, roll: Roll) -> Msg:
    if roll.margin is None:
        return msg("{who}, {test}: failure[[ ({roll})]].", who=fighter, test=name, roll=roll.throw)
    return msg(
        "{who}, {test}: success[[ ({roll}), margin {margin}]].",
        who=fighter,
        test=name,
        roll=roll.throw,
        margin=Num(roll.margin, fighter.id),
    )


def _must_roll(fight: Combat, fighter: Fighter, option: str) -> bool:
    settings = fight.game.settings
    if combat.strikes(settings, option):
        return True
    if not combat.opposes(settings, option):
        return False
    state = fight.state
    shot_at = combat.is_opposed(settings, "tir", option) and _shooters(state, fighter.id)
    # A parry that nobody attacks decides nothing, so it is only made if its dice were given.
    attacked = bool(shot_at or _attackers(state, fighter.id, 1))
    return attacked or fight.ask.has_dice(fighter, "combat")


def _opposed(fight: Combat, fighter: Fighter, target: Fighter) -> bool:
    state, settings = fight.state, fight.game.settings
    option = state.options[fighter.id]
    if not combat.is_opposed(settings, option, state.options.get(target.id, "attendre")):
        return False
    most = settings["most_opposed"]
    nearest = _attackers(state, target.id, most)
    return option not in combat.ATTACKS or len(nearest) < most or fighter.id in nearest


def _faces_shield(state: State, fighter: Fighter, shield: int) -> bool:
    """A shield faces one or two foes: its bearer's own target first, then melee, then shots."""
    if not shield:
        return False
    bearer = state.fighters[fighter.target]
    foes = [*_attackers(state, bearer.id, len(state.fighters)), *_shooters(state, bearer.id)]
    foes.sort(key=lambda each: each != bearer.target)
    return fighter.id in foes[:shield] or fighter.id not in foes


def _shooters(state: State, target_id: str) -> list[str]:
    shooting = (each for each in state.fighting if state.options.get(each.id) == "tir")
    return [each.id for each in shooting if each.target == target_id]


def _attackers(state: State, target_id: str, most: int) -> list[str]:
    """The first few who attack it in melee. One who has fallen after rolling still counts."""
    listed = state.scratch[ATTACKERS].get(target_id, ())
    present = (
        each for each in listed if state.fighters[each].fighting or plan_of(state, each).faces
    )
    return list(islice(present, most))
