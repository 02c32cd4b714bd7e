"""Getting a spell ready: which one and on whom, how it is paid, and the passes that it takes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import to_builtins
from msgspec.structs import replace

from tracker.model.fighter import Fighter
from tracker.model.questions import Choice
from tracker.model.text import Msg, Num, joined, msg, verbatim
from tracker.systems.simulacres.durations import HOUR, in_passes, in_words
from tracker.systems.simulacres.rules import boost, health, magic
from tracker.systems.simulacres.rules.magic import CASTING, RITES
from tracker.systems.simulacres.steps import energies, spending
from tracker.systems.simulacres.steps.plans import Plan, keep, plan_of
from tracker.systems.simulacres.steps.spending import Purpose

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat

_OTHER_USES = (boost.MARGIN, boost.CRITICAL, boost.TIME)
_FRENCH = {"words": "paroles", "gestures": "gestes", "materials": "composants", "quick": "rapide"}


def choose_spell(fight: Combat, fighter_id: str) -> None:
    fighter, book = fight.fighter(fighter_id), fight.game.book
    if not (fighter.fighting and (spells := magic.known_spells(book, fighter))):
        return
    choices = [
        Choice(
            key,
            verbatim(spell.name),
            cost=msg("level {n}, {time}", n=Num(spell.level), time=in_words(spell.time)),
            refusal=magic.refusal(book, fighter, spell),
            rule="sort",
            aliases=(spell.name,),
        )
        for key, spell in spells.items()
    ]
    allowed = [each.id for each in choices if not each.refusal]
    usual = allowed[0] if len(allowed) == 1 else magic.usual_spell(book, fighter)
    prompt = msg("Which spell does {who} cast?", who=fighter)
    spell_id = fight.ask.choose(fighter, "spell", prompt, choices, usual, rule="sort").id
    target_id = choose_target(fight, fighter, spell_id)
    keep(fight, fighter_id, first_plan(fight, fighter, spell_id, target_id))


def choose_target(fight: Combat, fighter: Fighter, spell_id: str) -> str:
    spell = fight.game.book.spells[spell_id]
    if spell.target != "ally":
        return fighter.target if spell.target == "foe" else fighter.id
    allies = [
        each
        for each in fight.state.fighters.values()
        if each.side == fighter.side and each.status in ("active", "down") and not each.hidden
    ] or [fighter]
    choices = [Choice(each.id, verbatim(each), aliases=(each.name,)) for each in allies]
    worst = min(allies, key=lambda each: health.health(each)[0] - health.health(each)[1])
    usual = worst if spell.heal.columns or fighter not in allies else fighter
    prompt = msg("On whom does {who} cast {spell}?", who=fighter, spell=spell.name)
    return fight.ask.choose(fighter, "spell-target", prompt, choices, usual.id, rule="sort").id


def first_plan(fight: Combat, fighter: Fighter, spell_id: str, target_id: str) -> Plan:
    """It is paid in PS unless the caster says otherwise, as far as the PS go."""
    plan, settings = Plan(spell=spell_id, spell_target=target_id), fight.game.settings
    spell = fight.game.book.spells[spell_id]
    plans = (
        replace(plan, focus=focus, in_ep=in_ep)
        for focus in range(magic.most_from_focus(fighter, spell) + 1)
        for in_ep in range(spell.level + 1)
    )
    payable = (e for e in plans if not spending.lack(settings, fighter, bill(fight, fighter, e)))
    return next(payable, plan)


def purpose_of(fight: Combat, plan: Plan) -> Purpose:
    spell = fight.game.book.spells[plan.spell]
    long = time_of(fight, plan) > HOUR
    return Purpose("", _OTHER_USES, ep_only=spell.psionic or long, cost=spell.level)


def bill(fight: Combat, fighter: Fighter, plan: Plan) -> dict[str, int]:
    return spending.bill(fight.game.settings, fighter, plan, purpose_of(fight, plan))


def time_of(fight: Combat, plan: Plan) -> int:
    spell = fight.game.book.spells[plan.spell]
    return magic.casting_time(spell, plan.rites, plan.energies.get(boost.TIME, 0))


def offers(fight: Combat, fighter: Fighter, plan: Plan) -> Iterator[Choice]:
    spell = fight.game.book.spells[plan.spell]

    def offer(key: str, label: Msg, cost: Msg | None, then: Plan, n: int | None = None) -> Choice:
        why = spending.lack(fight.game.settings, fighter, bill(fight, fighter, then))
        aliases = (_FRENCH[key],) if key in _FRENCH else ()
        return Choice(key, label, 0, cost, why, "sort", fighter.id, amount=n, aliases=aliases)

    yield from spending.offers(fight, fighter, plan, purpose_of(fight, plan))
    if plan.quick:
        return
    for n in range(magic.most_from_focus(fighter, spell), 0, -1) if not plan.focus else ():
        yield offer(
            "focus", msg("Pay {n} from the focus", n=Num(n)), None, replace(plan, focus=n), n
        )
    for key, rite in RITES.items():
        if key not in plan.rites:
            longer = replace(plan, rites=[*plan.rites, key])
            time = msg("{time} in all", time=in_words(time_of(fight, longer)))
            yield offer(key, msg("{energy} +{n}", energy=rite, n=Num(1)), time, longer)
    if not (fighter.player or plan.energies or plan.rites or plan.focus):
        quick = replace(plan, quick=True)
        cost = msg("for {points}", points=spending.in_points(bill(fight, fighter, quick)))
        yield offer("quick", msg("Quick version, with no test"), cost, quick)


def taken(fight: Combat, fighter: Fighter, plan: Plan, choice: Choice) -> Plan:
    """The plan once one of `offers` is taken."""
    if choice.id in RITES:
        return replace(plan, rites=[*plan.rites, choice.id])
    if choice.id == "focus":
        return replace(plan, focus=choice.amount or 0)
    if choice.id == "quick":
        return replace(plan, quick=True)
    return spending.taken(fight, fighter, plan, purpose_of(fight, plan), choice)


def summary(plan: Plan) -> list[Msg]:
    words = [RITES[key] for key in plan.rites] + [msg("quick version")] * plan.quick
    words += [msg("{n} from the focus", n=Num(plan.focus))] if plan.focus else []
    return spending.summary(plan) + words


def cast_now(fight: Combat, fighter_id: str, spell_id: str, target_id: str) -> None:
    """Outside the passes, where the time that it takes is only told."""
    fighter = fight.fighter(fighter_id)
    plan = first_plan(
        fight, fighter, spell_id, target_id or choose_target(fight, fighter, spell_id)
    )
    while listed := list(offers(fight, fighter, plan)):
        prompt = msg("Before {who} casts {spell}", who=fighter, spell=_name(fight, plan))
        if so_far := summary(plan):
            prompt = msg("{line}. Taken: {taken}", line=prompt, taken=joined(so_far))
        if not (choice := fight.ask.offer("spell-offers", prompt, listed)):
            break
        plan = taken(fight, fighter, plan, choice)
    plan = energies.consented(fight, fighter, plan, purpose_of(fight, plan))
    energies.turn_to(fight, fighter, "sort")
    fight.mark(fighter, CASTING, {"plan": to_builtins(plan), "left": 0})
    fight.then("cast", fighter_id, "now")


def chant(fight: Combat, fighter_id: str) -> None:
    """One passe of casting. The last one casts the spell, unless a blow has disturbed it."""
    fighter, plan = fight.fighter(fighter_id), plan_of(fight.state, fighter_id)
    under_way = fighter.marks.get(CASTING)
    if not fighter.fighting or not (under_way or plan.spell):
        return
    if not under_way:
        agreed = energies.consented(fight, fighter, plan, purpose_of(fight, plan))
        under_way = {"plan": to_builtins(agreed), "left": in_passes(time_of(fight, agreed))}
    under_way = under_way | {"left": under_way["left"] - 1}
    fight.mark(fighter, CASTING, under_way)
    if plan.disturbed or under_way.get("disturbed"):
        _ruin(fight, fight.fighter(fighter_id))
    elif under_way["left"] > 0:
        text = msg(
            "{who} is casting {spell}[[: {n} to go]].",
            who=fighter,
            spell=_name(fight, Plan(**under_way["plan"])),
            n=Num(under_way["left"], fighter_id),
        )
        fight.say(text, rule="sort")
    else:
        fight.then("cast", fighter_id)


def give_up(fight: Combat, fighter: Fighter) -> None:
    """A spell that is left unfinished costs nothing."""
    name = _name(fight, Plan(**fighter.marks[CASTING]["plan"]))
    fight.mark(fighter, CASTING, None)
    fight.say(msg("{who} leaves {spell} unfinished.", who=fighter, spell=name), rule="sort")


def _ruin(fight: Combat, fighter: Fighter) -> None:
    plan = Plan(**fighter.marks[CASTING]["plan"])
    owed = bill(fight, fighter, plan)
    fight.mark(fighter, CASTING, None)
    fight.spend(fighter, {key: n for key, n in owed.items() if key in fighter.tracks})
    keep(fight, fighter.id, replace(plan_of(fight.state, fighter.id), spell=plan.spell))
    text = msg(
        "{who} is disturbed, and {spell} is ruined[[, for {points}]].",
        who=fighter,
        spell=_name(fight, plan),
        points=spending.in_points(owed, fighter.id),
    )
    fight.say(text, "miss", rule="sort")


def _name(fight: Combat, plan: Plan) -> str:
    return fight.game.book.spells[plan.spell].name
