"""Before the dice: one line of offers for everybody, then the zones that are aimed at."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.model.fighter import Fighter
from tracker.model.names import fold_id
from tracker.model.questions import Choice
from tracker.model.text import Msg, joined, msg, verbatim
from tracker.systems.simulacres.names import OPTIONS, ZONES
from tracker.systems.simulacres.rules import boost, combat, damage
from tracker.systems.simulacres.rules.profile import WIELDS, profile
from tracker.systems.simulacres.sheet.model import sheet_of
from tracker.systems.simulacres.steps import casting, energies, spending
from tracker.systems.simulacres.steps.plans import Plan, keep, plan_of
from tracker.systems.simulacres.steps.spending import Purpose

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat

ATTACK = "attack"
"""The id of an offer to use another attack. Its amount is that attack's number on the sheet."""
_PULL = ("pull", "retenir")
_OTHER_USES = (boost.MARGIN, boost.DAMAGE, boost.CRITICAL, boost.TIES)
_GUNSHOT = {"puissance": msg("no help to a gunshot")}


def offer(fight: Combat) -> None:
    state = fight.state
    acting = [e for e in state.fighting if state.options.get(e.id, "attendre") != "attendre"]
    offers = [each for fighter in acting for each in _offers(fight, fighter)]
    if not offers or not (taken := fight.ask.offer("energies", _prompt(fight, acting), offers)):
        return
    fighter, plan = fight.fighter(taken.fighter), plan_of(state, taken.fighter)
    if taken.id == "viser":
        plan = replace(plan, aimed=True)
    elif taken.id == _PULL[0]:
        plan = replace(plan, pulled=True)
    elif taken.id == ATTACK:
        wield(fight, fighter, (taken.amount or 1) - 1)
        plan = replace(plan, armed=True)
    elif plan.spell:
        plan = casting.taken(fight, fighter, plan, taken)
    else:
        plan = spending.taken(fight, fighter, plan, _purpose(fight, fighter), taken)
    keep(fight, fighter.id, plan)
    fight.then("offer")


def prepare(fight: Combat, fighter_id: str) -> None:
    """The fighter says where the blow is aimed, and pays for Énergies."""
    fighter, settings = fight.fighter(fighter_id), fight.game.settings
    plan, option = plan_of(fight.state, fighter_id), fight.state.options[fighter_id]
    if not fighter.fighting or option == "sort":
        return
    target = fight.state.target_of(fighter)
    if target and (plan.aimed or option == "viser") and damage.chooses_zone(settings):
        covered = damage.shielded(settings, option, profile(target))
        zones = [
            Choice(zone, label, cost=msg("covered") if zone in covered else None, rule="viser")
            for zone, label in ZONES.items()
        ]
        prompt = msg("Where does {who} aim on {foe}?", who=fighter, foe=target)
        chosen = fight.ask.choose(fighter, "zone", prompt, zones, damage.best_zone(covered))
        plan = replace(plan, zone=chosen.id)
    if plan.energies:
        purpose = _purpose(fight, fighter)
        plan = energies.consented(fight, fighter, plan, purpose)
        plan = replace(plan, energies=energies.pay(fight, fighter, plan, purpose))
    keep(fight, fighter_id, plan)


def wield(fight: Combat, fighter: Fighter, place: int) -> None:
    """Take in hand the attack at this place of the sheet."""
    attack = sheet_of(fighter).attacks[place]
    fight.mark(fighter, WIELDS, place or None)
    name = attack.name or str(attack.damage)
    fight.say(msg("{who} now fights with: {attack}.", who=fighter, attack=name), rule="weapons")


def _purpose(fight: Combat, fighter: Fighter) -> Purpose:
    settings, option = fight.game.settings, fight.state.options[fighter.id]
    gunshot = option == "tir" and profile(fighter).shot.firearm
    return Purpose(
        boost.action_of(option),
        _OTHER_USES if settings["energy_options"] else (),
        _GUNSHOT if gunshot and not settings["puissance_helps_guns"] else {},
    )


def _prompt(fight: Combat, acting: list[Fighter]) -> Msg:
    prompt = msg("Before the dice: Énergies and aimed shots")
    taken = [
        msg("{who}: {what}", who=fighter, what=joined(words))
        for fighter in acting
        if fighter.id in fight.state.scratch and (words := _taken(plan_of(fight.state, fighter.id)))
    ]
    return (
        msg("{line}. Taken: {taken}", line=prompt, taken=joined(taken, " · ")) if taken else prompt
    )


def _taken(plan: Plan) -> list[Msg]:
    words = [OPTIONS["viser"]] * plan.aimed + [combat.PULLED] * plan.pulled
    return words + casting.summary(plan)


def _offers(fight: Combat, fighter: Fighter) -> Iterator[Choice]:
    state = fight.state
    option, plan = state.options[fighter.id], plan_of(state, fighter.id)
    if option == "sort":
        yield from casting.offers(fight, fighter, plan) if plan.spell else ()
        return
    if option == "tir" and not plan.aimed:
        yield Choice("viser", msg("Aim the shot: −2"), rule="viser", fighter=fighter.id)
    yield from spending.offers(fight, fighter, plan, _purpose(fight, fighter))
    if not plan.armed and len(sheet_of(fighter).attacks) > 1:
        yield from _other_attacks(fight, fighter, option)
    if option in combat.ATTACKS and not plan.pulled and spending.asked_for(state, fighter, *_PULL):
        label = msg("Pull the blow")
        yield Choice(_PULL[0], label, rule="pulling", fighter=fighter.id, aliases=_PULL[1:])


def _other_attacks(fight: Combat, fighter: Fighter, option: str) -> Iterator[Choice]:
    present = profile(fighter).attack(option)
    for number, attack in enumerate(sheet_of(fighter).attacks, 1):
        value = attack.tir if option == "tir" else attack.melee
        named = spending.asked_for(fight.state, fighter, fold_id(attack.name))
        if attack.ranged != (option == "tir") or (attack == present and not named):
            continue
        yield Choice(
            ATTACK,
            msg("Use: {attack}", attack=attack.name or str(attack.damage)),
            cost=verbatim(str(attack.damage)) if attack.name else None,
            refusal=msg("no Talent") if value.hopeless else None,
            rule="weapons",
            fighter=fighter.id,
            amount=number,
            aliases=(attack.name,) if attack.name else (),
        )
