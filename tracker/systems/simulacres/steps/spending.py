"""The offers to spend Énergies before a roll, and what each adds to the bill."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.fighter import Data, Fighter
from tracker.model.names import fold_id
from tracker.model.questions import Choice
from tracker.model.state import State
from tracker.model.text import Arg, Msg, Num, joined, msg
from tracker.systems.simulacres.names import ENERGIES, POINTS, POOLS
from tracker.systems.simulacres.rules import boost
from tracker.systems.simulacres.rules.boost import USES, Boost
from tracker.systems.simulacres.sheet.model import sheet_of
from tracker.systems.simulacres.steps.plans import Plan

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat

_MORE = "-in-all"
"""Ends the id of an offer to raise what is already taken, so that a second tap cannot buy it."""
_LABELS = {**POINTS, **POOLS}
_FRENCH = {
    boost.DAMAGE: "puissance-degats",
    boost.CRITICAL: "precision-critique",
    boost.TIES: "rapidite-egalite",
    boost.TIME: "rapidite-temps",
}


class Purpose(Struct, frozen=True):
    """The roll that Énergies would help."""

    action: str
    """Points paid in EP last while this stays the same. Empty for a roll that stands alone."""
    other_uses: tuple[str, ...] = ()
    barred: Mapping[str, Msg] = {}
    """The Énergies that cannot help it, and why."""
    ep_only: bool = False
    cost: int = 0
    """What it costs before any Énergie, as a spell does."""


def bill(settings: Data, fighter: Fighter, plan: Plan, purpose: Purpose) -> dict[str, int]:
    """The points to pay, by track."""
    each = settings["energy_cost"]
    total = sum(plan.energies.values()) * each + purpose.cost - plan.focus
    if not fighter.full["ep"]:
        owed = {"reserve": total}
    elif plan.quick and plan.pays_with == "ps" and not purpose.ep_only:
        owed = {"ps": 2 * total}
    elif _all_in_ep(fighter, plan, purpose):
        owed = {"ep": total}
    else:
        ep = min(total, max(plan.in_ep, plan.energies.get(boost.DAMAGE, 0) * each))
        owed = {"ps": total - ep, "ep": ep}
    return {key: n for key, n in (owed | {"focus": plan.focus}).items() if n}


def in_points(owed: Mapping[str, int], owner: str = "") -> Arg:
    return joined(
        msg("{n} {points}", n=Num(n, owner), points=_LABELS[key]) for key, n in owed.items()
    )


def lack(settings: Data, fighter: Fighter, owed: Mapping[str, int]) -> Msg | None:
    for key, n in owed.items():
        kept = key in POINTS and not settings["energy_last_point"]
        if n > fighter.tracks.get(key, 0) - kept:
            return msg("not enough {points}", points=_LABELS[key])
    return None


def asked_for(state: State, fighter: Fighter, *ids: str) -> list[int | None]:
    """The amount of each waiting `use` that names one of these ids.

    A script may name what the line of offers leaves out to stay short.
    """
    return [
        answer.amount
        for answer in state.waiting
        if answer.fighter == fighter.id and answer.verb == "use" and fold_id(answer.id) in ids
    ]


def offers(fight: Combat, fighter: Fighter, plan: Plan, purpose: Purpose) -> list[Choice]:
    ratings = sheet_of(fighter).energies
    if not (ratings or purpose.cost):
        return []
    held = boost.running(fight.state, fighter, purpose.action)
    uses = [use for use in (*ENERGIES, *purpose.other_uses) if boost.energy_of(use) in ratings]
    points = [
        choice
        for use in uses
        if not plan.quick
        for choice in _points(fight, fighter, plan, purpose, use, ratings, held)
    ]
    # What raises a taken offer comes last, away from the place of the offer itself.
    listed = [each for each in points if not each.id.endswith(_MORE)]
    energies = {boost.energy_of(each.id) for each in points}
    listed += _payments(fight, fighter, plan, purpose, bool(energies - purpose.barred.keys()))
    return listed + [each for each in points if each.id.endswith(_MORE)]


def taken(fight: Combat, fighter: Fighter, plan: Plan, purpose: Purpose, choice: Choice) -> Plan:
    """The plan once one of `offers` is taken."""
    if choice.id == "ep":
        return (
            replace(plan, in_ep=choice.amount) if choice.amount else replace(plan, pays_with="ep")
        )
    use, amount = choice.id.removesuffix(_MORE), choice.amount or 0
    points = amount if choice.id.endswith(_MORE) else plan.energies.get(use, 0) + amount
    energy, held = boost.energy_of(use), boost.running(fight.state, fighter, purpose.action)
    # Naming again what is still running does not pay for it again.
    over = held.plus(plan.energies | {use: points}).by_energy()[energy]
    points -= max(0, min(held[use], over - sheet_of(fighter).energies[energy]))
    return replace(plan, energies={k: n for k, n in (plan.energies | {use: points}).items() if n})


def summary(plan: Plan) -> list[Msg]:
    """What has been taken so far."""
    points = [msg("{energy} +{n}", energy=USES[use], n=Num(n)) for use, n in plan.energies.items()]
    if plan.pays_with == "ep":
        return [*points, msg("in EP")]
    return [*points, msg("{n} in EP", n=Num(plan.in_ep))] if plan.in_ep else points


def _all_in_ep(fighter: Fighter, plan: Plan, purpose: Purpose) -> bool:
    return plan.pays_with == "ep" or purpose.ep_only or not fighter.full["ps"]


def _points(
    fight: Combat,
    fighter: Fighter,
    plan: Plan,
    purpose: Purpose,
    use: str,
    ratings: Mapping[str, int],
    held: Boost,
) -> Iterator[Choice]:
    settings, energy = fight.game.settings, boost.energy_of(use)
    used, had = held.plus(plan.energies).by_energy(), plan.energies.get(use, 0)
    left = ratings[energy] - used[energy]
    why = purpose.barred.get(energy)
    if settings["energies_combine"] == "no" and fighter.player and used.keys() - {energy}:
        why = why or msg("one Énergie at a time")
    aliases = (_FRENCH[use],) if use in _FRENCH else ()
    named = asked_for(fight.state, fighter, use, *aliases)
    before = bill(settings, fighter, plan, purpose)

    def offer(choice_id: str, amount: int, added: int) -> Choice:
        after = bill(
            settings, fighter, replace(plan, energies=plan.energies | {use: had + added}), purpose
        )
        more = {key: n - before.get(key, 0) for key, n in after.items() if n > before.get(key, 0)}
        gain = Num((had + added) * (settings["energy_bonus"] if use in ENERGIES else 1))
        return Choice(
            choice_id,
            msg("{energy} +{n} in all", energy=USES[use], n=gain)
            if had
            else msg("{energy} +{n}", energy=USES[use], n=gain),
            cost=msg("for {points}", points=in_points(more)) if more else None,
            refusal=why or lack(settings, fighter, after),
            rule="energies",
            fighter=fighter.id,
            amount=amount,
            aliases=aliases if choice_id == use else (),
        )

    for n in range(1, left + 1):
        if had:
            yield offer(use + _MORE, had + n, n)
        if named or not had:
            yield offer(use, n, n)
    for n in range(max(left, 0) + 1, left + held[use] + 1) if named else ():
        yield offer(use, n, max(left, 0))


def _payments(
    fight: Combat, fighter: Fighter, plan: Plan, purpose: Purpose, can_spend: bool
) -> Iterator[Choice]:
    settings, named = fight.game.settings, asked_for(fight.state, fighter, "ep")
    owed = bill(settings, fighter, plan, purpose)
    total = owed.get("ps", 0) + owed.get("ep", 0)
    has_choice = fighter.full["ep"] and not _all_in_ep(fighter, plan, purpose)
    shares = [n for n in range(1, total) if has_choice and not (plan.in_ep or plan.quick)]
    whole = has_choice and (can_spend or total) and not plan.in_ep
    # The offer with no amount also answers to `ep 1`, so it stands back for that one.
    amounts = named[:1] if named else [*([None] if whole else []), *shares]
    for n in amounts:
        if n is None or n > 0:
            mixed = replace(plan, in_ep=n) if n else replace(plan, pays_with="ep")
            yield Choice(
                "ep",
                msg("Pay only {n} in EP", n=Num(n)) if n else msg("Pay in EP"),
                refusal=lack(settings, fighter, bill(settings, fighter, mixed, purpose)),
                rule="energies",
                fighter=fighter.id,
                amount=n,
            )
