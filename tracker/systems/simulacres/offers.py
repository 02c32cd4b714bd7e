"""Before the dice: one line for aimed shots and Énergies, then the zones that are aimed at."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tracker.model.fighter import Data, Fighter
from tracker.model.questions import Choice
from tracker.model.text import Msg, Num, joined, msg
from tracker.systems.simulacres import rules
from tracker.systems.simulacres.names import ENERGIES, POINTS, ZONES
from tracker.systems.simulacres.plans import Plan, note, plan_of

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat


def offer(fight: Combat) -> None:
    state, settings = fight.state, fight.game.settings
    offers = [
        each
        for fighter in state.fighting
        if (option := state.options.get(fighter.id, "attendre")) != "attendre"
        for each in _offers(settings, fighter, option, plan_of(state, fighter.id))
    ]
    prompt = msg("Before the dice: Énergies and aimed shots")
    if not offers or not (taken := fight.ask.offer("energies", prompt, offers)):
        return
    if taken.id == "viser":
        note(fight, taken.fighter, aimed=True)
    elif taken.id == "ep":
        note(fight, taken.fighter, pays_with="ep")
    else:
        used = plan_of(state, taken.fighter).energies
        points = used.get(taken.id, 0) + (taken.amount or 0)
        note(fight, taken.fighter, energies={**used, taken.id: points})
    fight.then("offer")


def prepare(fight: Combat, fighter_id: str) -> None:
    """He pays for his Énergies, and says where he aims."""
    fighter, settings = fight.fighter(fighter_id), fight.game.settings
    plan, option = plan_of(fight.state, fighter_id), fight.state.options[fighter_id]
    if not fighter.fighting:
        return
    target = fight.state.target_of(fighter)
    if target and (plan.aimed or option == "viser") and rules.chooses_zone(settings):
        covered = rules.shielded(settings, option, rules.profile(target))
        zones = [
            Choice(zone, label, cost=msg("covered") if zone in covered else None, rule="viser")
            for zone, label in ZONES.items()
        ]
        prompt = msg("Where does {who} aim on {foe}?", who=fighter, foe=target)
        chosen = fight.ask.choose(fighter, "zone", prompt, zones, rules.best_zone(covered))
        note(fight, fighter_id, zone=chosen.id)
    if plan.energies:
        cost = sum(plan.energies.values()) * settings["energy_cost"]
        fight.spend(fighter, {plan.pays_with: cost})
        text = msg(
            "{who} draws on {energies}[[ for {cost} {points}]].",
            who=fighter,
            energies=joined(label for key, label in ENERGIES.items() if key in plan.energies),
            cost=Num(cost, fighter_id),
            points=POINTS[plan.pays_with],
        )
        fight.say(text, "roll", rule="energies")


def _offers(settings: Data, fighter: Fighter, option: str, plan: Plan) -> Iterator[Choice]:
    if option == "tir" and not plan.aimed:
        yield Choice("viser", msg("Aim the shot: −2"), rule="viser", fighter=fighter.id)
    if not any(fighter.sheet[key] for key in ENERGIES):
        return
    owed = sum(plan.energies.values()) * settings["energy_cost"]
    for key, label in ENERGIES.items():
        for points in range(1, fighter.sheet[key] - plan.energies.get(key, 0) + 1):
            cost = points * settings["energy_cost"]
            yield Choice(
                key,
                msg("{energy} +{n}", energy=label, n=Num(points * settings["energy_bonus"])),
                cost=msg("for {n} {points}", n=Num(cost), points=POINTS[plan.pays_with]),
                refusal=_lack(settings, fighter, plan.pays_with, owed + cost),
                rule="energies",
                fighter=fighter.id,
                amount=points,
            )
    if plan.pays_with == "ps":
        lack = _lack(settings, fighter, "ep", owed)
        yield Choice("ep", msg("Pay in EP"), refusal=lack, rule="energies", fighter=fighter.id)


def _lack(settings: Data, fighter: Fighter, track: str, cost: int) -> Msg | None:
    kept = 0 if settings["energy_last_point"] else 1
    if cost and cost > fighter.tracks[track] - kept:
        return msg("not enough {points}", points=POINTS[track])
    return None
