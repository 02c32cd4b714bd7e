"""A winner's blow: the damage dice, the cell of the table, and where it falls."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tracker.model.fighter import Fighter
from tracker.model.text import Num, Term, msg
from tracker.systems.simulacres.names import ENERGIES, OPTIONS, POINTS, ZONES
from tracker.systems.simulacres.rules import boost, combat, damage, rolls
from tracker.systems.simulacres.rules.profile import in_hand, profile
from tracker.systems.simulacres.sheet.model import Damage, as_data, sheet_of
from tracker.systems.simulacres.steps import readings
from tracker.systems.simulacres.steps.plans import note, plan_of
from tracker.systems.simulacres.steps.readings import Totals
from tracker.systems.simulacres.steps.rolls import critical_bonus

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat

LAST_READ = "last-read"
"""A mark: the totals that the fighter's last blow read, by `pv`, `ps` and `ep`."""
LAST_COLUMNS = "last-columns"
"""A mark: the columns that it read them in, if not those of the weapon in hand."""


def strike(fight: Combat, fighter_id: str, target_id: str) -> None:
    fighter, target = fight.fighter(fighter_id), fight.fighter(target_id)
    if not (fighter.fighting and target.fighting):
        return None
    settings, plan = fight.game.settings, plan_of(fight.state, fighter_id)
    option, who, foe = fight.state.options[fighter_id], profile(fighter), profile(target)
    attack, aimed = who.attack(option), plan.aimed or option == "viser"
    ignored = damage.is_ignored(attack, foe)
    # Its damage cannot matter, so it is only rolled if its dice were given.
    if ignored and not fight.ask.has_dice(fighter, "damage"):
        return _tell_ignored(fight, fighter, target)
    columns, talent = damage.columns(settings, who, option), who.value(option).talent
    totals = readings.roll_totals(fight, fighter, columns, _added(fight, fighter, talent, aimed))
    covered, zone = damage.shielded(settings, option, foe), plan.zone
    if not zone and (settings["localised"] or covered):
        around_cover = aimed and not settings["localised"]
        zone = (
            damage.best_zone(covered) if around_cover else readings.locate(fight, fighter, option)
        )
    if ignored:
        return _tell_ignored(fight, fighter, target)
    if zone in covered:
        text = msg(
            "{who} hits the cover of {foe} ({zone}).", who=fighter, foe=target, zone=ZONES[zone]
        )
        return fight.say(text, "miss", rule="cover")
    zone = zone if settings["localised"] else ""
    totals = readings.absorbed(fight, totals, target, zone)
    doubled = rolls.doubles_damage(settings, talent, plan.faces, plan.boost.get(boost.CRITICAL, 0))
    lost = readings.losses(columns, totals, target, doubled)
    totals = {key: total for key, total in totals.items() if key in lost}
    if option in combat.ATTACKS and (plan.pulled or who.pulling):
        lost = _pulled(fight, fighter, target, zone, lost)
    fight.hit(fighter, target)
    _tell(fight, fighter, target, zone, columns, totals, lost, doubled)
    if attack.note and not columns.columns:
        fight.say(msg("For the GM to settle: {note}", note=attack.note), private=True)
    held = in_hand(fighter, sheet_of(fighter))
    fight.mark(fighter, LAST_READ, {key: each.total for key, each in totals.items()})
    fight.mark(fighter, LAST_COLUMNS, columns.columns if columns != held.damage else None)
    blow: dict[str, Any] = {"target": target_id, "zone": zone, "pv": 0, "ps": 0, **lost}
    if attack.venom and damage.envenoms(attack, blow["pv"]):
        blow["venom"] = as_data(attack.venom)
    note(fight, fighter_id, blow=blow)
    if any(lost.values()) and fight.state.options.get(target_id) == "sort":
        note(fight, target_id, disturbed=True)
    if not settings["damage_at_close"]:
        fight.then("land", fighter_id)
    return None


def _added(fight: Combat, fighter: Fighter, talent: int, aimed: bool) -> list[Term]:
    """What is added to the two damage dice."""
    settings, plan = fight.game.settings, plan_of(fight.state, fighter.id)
    widened, late = plan.boost.get(boost.CRITICAL, 0), settings["critical_dice_after_win"]
    critical = critical_bonus(fight, fighter, talent, plan.faces, widened) if late else 0
    terms = [
        Term(plan.margin or 0, msg("margin"), "damage"),
        Term(critical, msg("critical"), "criticals"),
        Term(damage.aim_bonus(settings, aimed), OPTIONS["viser"], "viser"),
    ]
    if count := plan.boost.get(boost.DAMAGE):
        faces = fight.ask.dice(fighter, "might", boost.USES[boost.DAMAGE], count, 6, "energies")
        terms.append(Term(sum(faces), ENERGIES["puissance"], "energies"))
    return terms


def _pulled(
    fight: Combat, fighter: Fighter, target: Fighter, zone: str, lost: dict[str, int]
) -> dict[str, int]:
    """The part of the damage that the winner chooses to deal. By default it spares the last PV."""
    chosen = {}
    for key, most in lost.items():
        usual = damage.pulled_pv(most, target.tracks[zone or "pv"]) if key == "pv" else most
        prompt = msg(
            "{who} pulls the blow: how many of the {n} {points}?",
            who=fighter,
            n=Num(most),
            points=POINTS[key],
        )
        chosen[key] = most and fight.ask.number(fighter, f"deal-{key}", prompt, 0, most, usual)
    return chosen


def _tell_ignored(fight: Combat, fighter: Fighter, target: Fighter) -> None:
    text = msg("{who} hits {foe}, but the weapon does no harm.", who=fighter, foe=target)
    fight.say(text, "miss", rule="creatures")


def _tell(
    fight: Combat,
    fighter: Fighter,
    target: Fighter,
    zone: str,
    columns: Damage,
    totals: Totals,
    lost: dict[str, int],
    doubled: bool,
) -> None:
    harm = readings.in_words(lost)
    if doubled:
        harm = msg("{damage}, doubled by a critical", damage=harm)
    foe = msg("{foe} ({zone})", foe=target, zone=ZONES[zone]) if zone else target
    text = msg("{who} hits {foe}: {damage}.", who=fighter, foe=foe, damage=harm)
    if totals:
        text = msg(
            "{who} hits {foe}: {damage}[[ ({total} in {columns})]].",
            who=fighter,
            foe=foe,
            damage=harm,
            total=Num(next(iter(totals.values())).total, fighter.id),
            columns="/".join(columns.columns[key] for key in totals),
        )
    rule = "criticals" if doubled else "damage"
    fight.say(text, "hit", *readings.details(columns, totals), rule=rule)
