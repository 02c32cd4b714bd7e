"""A spell is cast: its test and its cost, the target's resistance, then its effect."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.model.facts import Affected
from tracker.model.fighter import Effect, Fighter
from tracker.model.text import Num, Term, joined, msg, verbatim
from tracker.systems.simulacres.durations import in_passes, in_words
from tracker.systems.simulacres.rules import boost, health, magic, rolls, stats
from tracker.systems.simulacres.rules.boost import Boost
from tracker.systems.simulacres.rules.magic import CASTING, RITES
from tracker.systems.simulacres.rules.profile import profile
from tracker.systems.simulacres.sheet.spells import Spell
from tracker.systems.simulacres.steps import casting, mind, readings, spending, wounds
from tracker.systems.simulacres.steps.plans import Plan, note
from tracker.systems.simulacres.steps.rolls import boosted_test, full_test, tell

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat


def cast(fight: Combat, caster_id: str, when: str = "") -> None:
    """With `when`, the spell stands outside the passe, and all that it does lands at once."""
    caster, book = fight.fighter(caster_id), fight.game.book
    if CASTING not in caster.marks:
        return
    plan = Plan(**caster.marks[CASTING]["plan"])
    spell, owed = book.spells[plan.spell], casting.bill(fight, caster, plan)
    fight.mark(caster, CASTING, None)
    margin: int | None
    doubled = fumbled = False
    if plan.quick:
        prompt = msg("MR of {spell}: half a d6", spell=spell.name)
        margin = magic.quick_margin(*fight.ask.dice(caster, "spell", prompt, 1, 6, rule="sort"))
    else:
        value, name = magic.spell_value(book, caster, plan.spell), verbatim(spell.name)
        rites = [Term(1, RITES[key], "sort") for key in plan.rites]
        helped = Boost().plus(plan.energies)
        roll = boosted_test(fight, caster, "spell", name, value, rites, helped)
        tell(fight, caster, name, roll, "sort")
        margin, fumbled = roll.margin, roll.critical and not roll.passed
        doubled = rolls.doubles_damage(
            book.settings, value.talent, roll.faces, helped[boost.CRITICAL]
        )
        if roll.critical and roll.passed:
            owed = _lightened(owed, spell.level - 1)
    fight.spend(caster, {key: n for key, n in owed.items() if key in caster.tracks})
    text = msg(
        "{who} casts {spell} in {time}[[, for {points}]].",
        who=caster,
        spell=spell.name,
        time=in_words(casting.time_of(fight, plan)),
        points=spending.in_points(owed, caster_id),
    )
    fight.say(text, "roll", rule="sort")
    if fumbled:
        _backlash(fight, fight.fighter(caster_id), sum(owed.values()), bool(plan.focus))
    if margin is not None and plan.spell_target:
        fight.then("resist", caster_id, plan.spell, plan.spell_target, margin, int(doubled), when)
    if when:
        fight.then("fall", caster_id)
    else:
        note(fight, caster_id, spell=plan.spell)


def resist(
    fight: Combat, caster_id: str, spell_id: str, target_id: str, margin: int, *rest: str | int
) -> None:
    """`rest` is passed on to the step that works the spell."""
    spell, target = fight.game.book.spells[spell_id], fight.fighter(target_id)
    if target.status in ("dead", "gone"):
        return
    if spell.mind and "mind" in profile(target).immune:
        resisted = True
    elif spell.resistance == "magic":
        name = msg("Resistance to {spell}", spell=spell.name)
        value = stats.magic_resistance(fight.game.book, target)
        roll = full_test(fight, target, "resist", name, value)
        tell(fight, target, name, roll, "sort")
        resisted = roll.margin is not None and roll.margin >= margin
    else:
        malus = Term(-margin, msg("attacker's MR"), "mental", caster_id)
        resisted = spell.resistance != "none" and mind.holds(
            fight, target, spell.resistance, [malus]
        )
    if resisted:
        text = msg("{spell} has no effect on {who}.", spell=spell.name, who=target)
        fight.say(text, "miss", rule="sort")
    else:
        fight.then("work", caster_id, spell_id, target_id, margin, *rest)


def work(
    fight: Combat,
    caster_id: str,
    spell_id: str,
    target_id: str,
    margin: int,
    doubled: int,
    when: str,
) -> None:
    caster, target = fight.fighter(caster_id), fight.fighter(target_id)
    spell, added = fight.game.book.spells[spell_id], [Term(margin, msg("margin"), "sort")]
    if spell.damage.columns:
        _harm(fight, caster, target, spell, added, bool(doubled), at_once=bool(when))
    if spell.heal.columns:
        _heal(fight, caster, target, spell, added)
    if spell.effect:
        _affect(fight, caster, target, spell, margin)
    if spell.note or not (spell.damage.columns or spell.heal.columns or spell.effect):
        text = msg("{spell} works on {who}.", spell=spell.name, who=target)
        fight.say(verbatim(joined(filter(None, (text, spell.note)), " ")), rule="sort")


def _lightened(owed: dict[str, int], saved: int) -> dict[str, int]:
    """The bill with some points fewer. The focus is spared first, then the EP."""
    left = {}
    for key in sorted(owed, key=("focus", "ep", "reserve", "ps").index):
        left[key], saved = max(0, owed[key] - saved), max(0, saved - owed[key])
    return {key: left[key] for key in owed if left[key]}


def _backlash(fight: Combat, caster: Fighter, points: int, from_focus: bool) -> None:
    lost = {}
    for key in (*["focus"] * from_focus, "reserve", "ps", "ep"):
        if share := min(points, caster.tracks.get(key, 0)):
            lost[key], points = share, points - share
    lost["pv" if "pv" in caster.tracks else "torse"] = points
    fight.say(msg("The spell turns on {who}.", who=caster), "miss", rule="sort")
    wounds.hurt(fight, caster, lost)


def _harm(
    fight: Combat,
    caster: Fighter,
    target: Fighter,
    spell: Spell,
    added: list[Term],
    doubled: bool,
    *,
    at_once: bool,
) -> None:
    lost, cells = readings.strike_body(
        fight,
        caster,
        target,
        spell.damage,
        added,
        everywhere=spell.blast,
        absorbs=not spell.mind,
        doubled=doubled,
    )
    harm = readings.in_words(lost)
    if doubled:
        harm = msg("{damage}, doubled by a critical", damage=harm)
    fight.hit(caster, target)
    text = msg("{spell} hits {foe}: {damage}.", spell=spell.name, foe=target, damage=harm)
    fight.say(text, "hit", *cells, rule="sort")
    if at_once or not fight.game.settings["damage_at_close"]:
        wounds.hurt(fight, target, lost, caster.id)
    else:
        note(fight, caster.id, blow={"target": target.id, "zone": "", **lost})


def _heal(fight: Combat, caster: Fighter, target: Fighter, spell: Spell, added: list[Term]) -> None:
    totals = readings.roll_totals(fight, caster, spell.heal, added, msg("Healing"))
    gains = readings.losses(spell.heal, totals, target)
    words = readings.in_words(gains) if any(gains.values()) else msg("nothing")
    text = msg("{spell} heals {who}: {points}.", spell=spell.name, who=target, points=words)
    fight.say(text, "info", *readings.details(spell.heal, totals), rule="sort")
    for key, points in gains.items():
        left = points
        for track in health.wounded(target) if key == "pv" else [key]:
            wounds.restore(fight, target, track, left, "sort")
            left -= target.full[track] - target.tracks[track]


def _affect(fight: Combat, caster: Fighter, target: Fighter, spell: Spell, margin: int) -> None:
    seconds = spell.duration * (max(1, margin) if spell.per_margin else 1)
    effect = Effect(
        spell.effect.lower(),
        in_passes(seconds) or None,
        caster.id,
        fresh=fight.state.revealed,
        mod=spell.mod,
        each=spell.each,
        busy=spell.busy,
    )
    fight.emit(Affected(target.id, effect))
    name = fight.game.effect_name(effect.id)
    if effect.left:
        name = msg("{effect} ({left} to go)", effect=name, left=Num(effect.left))
    text = msg("{spell}: {who}, {effect}.", spell=spell.name, who=target, effect=name)
    fight.say(text, "fall", rule="sort")
