"""Paying for Énergies, and how long they last."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.model.fighter import Fighter
from tracker.model.questions import Choice
from tracker.model.text import Msg, joined, msg
from tracker.systems.simulacres.names import ENERGIES
from tracker.systems.simulacres.rules import boost
from tracker.systems.simulacres.rules.boost import MIGHT, RUNNING, USES, Boost
from tracker.systems.simulacres.steps import spending
from tracker.systems.simulacres.steps.plans import Plan
from tracker.systems.simulacres.steps.spending import Purpose

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat

_CONSENT = (Choice("allow", msg("Allow it")), Choice("forbid", msg("Only the first one")))


def before_test(
    fight: Combat, fighter: Fighter, question: str, purpose: Purpose, name: Msg
) -> Boost:
    """Offer Énergies for a test outside the passe's own, and pay. Returns all that counts in it."""
    if not fight.game.settings["energies_in_any_test"] or fighter.status != "active":
        return Boost()
    if purpose.action:
        turn_to(fight, fighter, purpose.action)
    fighter, plan = fight.fighter(fighter.id), Plan()
    while listed := spending.offers(fight, fighter, plan, purpose):
        prompt = msg("Énergies for {who}: {test}", who=fighter, test=name)
        if so_far := spending.summary(plan):
            prompt = msg("{line}. Taken: {taken}", line=prompt, taken=joined(so_far))
        if not (choice := fight.ask.offer(f"{question}-energies-{fighter.id}", prompt, listed)):
            break
        plan = spending.taken(fight, fighter, plan, purpose, choice)
    plan = consented(fight, fighter, plan, purpose)
    fleeting = pay(fight, fighter, plan, purpose)
    return boost.running(fight.state, fight.fighter(fighter.id), purpose.action).plus(fleeting)


def consented(fight: Combat, fighter: Fighter, plan: Plan, purpose: Purpose) -> Plan:
    """The plan, cut down to one Énergie if the GM does not let a player combine several."""
    held = boost.running(fight.state, fighter, purpose.action)
    kinds = list(held.plus(plan.energies).by_energy())
    asks = fight.game.settings["energies_combine"] == "ask" and fighter.player
    if not asks or fighter.autopilot or len(kinds) <= max(1, len(held.by_energy())):
        return plan
    prompt = msg(
        "{who} would combine {energies}", who=fighter, energies=joined(ENERGIES[e] for e in kinds)
    )
    verdict = fight.ask.choose(
        fighter, "combine", prompt, _CONSENT, "allow", for_gm=True, rule="energies"
    )
    if verdict.id == "allow":
        return plan
    first = {use: n for use, n in plan.energies.items() if boost.energy_of(use) == kinds[0]}
    return replace(plan, energies=first)


def pay(fight: Combat, fighter: Fighter, plan: Plan, purpose: Purpose) -> dict[str, int]:
    """Pay, and set running the points that last. Returns those that serve for one roll only."""
    if not plan.energies:
        return {}
    settings = fight.game.settings
    owed = spending.bill(settings, fighter, plan, purpose)
    fight.spend(fighter, {key: n for key, n in owed.items() if key in fighter.tracks})
    text = msg(
        "{who} draws on {energies}[[ for {points}]].",
        who=fighter,
        energies=joined(label for use, label in USES.items() if use in plan.energies),
        points=spending.in_points(owed or {"ps": 0}, fighter.id),
    )
    fight.say(text, "roll", rule="energies")
    fleeting = Counter(plan.energies)
    if might := fleeting.pop(boost.DAMAGE, 0):
        fight.mark(fighter, MIGHT, fighter.marks.get(MIGHT, 0) + might)
    paid = owed.get("ep", 0) + owed.get("reserve", 0) * settings["reserve_lasts"]
    each = settings["energy_cost"]
    count = paid // each - might if each else fleeting.total() * (plan.pays_with == "ep")
    can_last = [use for use in fleeting.elements() if use != boost.MARGIN]
    lasting = Counter(can_last[: max(0, count)])
    if not (lasting and purpose.action and settings["energy_lasts"]):
        return dict(fleeting)
    uses = dict(Counter(boost.running_uses(fighter)) + lasting)
    target = fighter.target if purpose.action in ("melee", "tir") else ""
    fight.mark(fighter, RUNNING, {"action": purpose.action, "target": target, "uses": uses})
    fight.affect(fighter, RUNNING)
    return dict(fleeting - lasting)


def turn_to(fight: Combat, fighter: Fighter, action: str) -> None:
    """The fighter starts on this action: running Énergies follow to a next foe, or else end."""
    if not (held := fighter.marks.get(RUNNING)):
        return
    if fighter.has(RUNNING) and boost.goes_on(fight.state, fighter, action):
        fight.mark(fighter, RUNNING, held | {"target": held["target"] and fighter.target})
        return
    if fighter.has(RUNNING):
        fight.say(msg("{who}'s Énergie ends with the action.", who=fighter), rule="energies")
    stop(fight, fighter)


def stop(fight: Combat, fighter: Fighter) -> None:
    fight.mark(fighter, RUNNING, None)
    fight.clear(fighter, RUNNING)
