"""A winner's blow: the damage dice, the cell of the table, and where it falls."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.model.fighter import Fighter
from tracker.model.text import Arg, Msg, Num, Sum, Term, joined, msg
from tracker.systems.simulacres import rules, table
from tracker.systems.simulacres.names import EITHER_LEG, OPTIONS, POINTS, ZONES
from tracker.systems.simulacres.plans import note, plan_of
from tracker.systems.simulacres.rolls import critical_bonus

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat

LAST_READ = "last-read"
"""A mark: the totals that his last blow read, by `pv` and `ps`."""


def strike(fight: Combat, fighter_id: str, target_id: str) -> None:
    fighter, target = fight.fighter(fighter_id), fight.fighter(target_id)
    if not (fighter.fighting and target.fighting):
        return
    settings, plan = fight.game.settings, plan_of(fight.state, fighter_id)
    option, weapon = fight.state.options[fighter_id], fighter.sheet["weapon"]
    aimed = plan.aimed or option == "viser"
    totals = _roll_totals(fight, fighter, aimed)
    covered = rules.shielded(settings, option, rules.profile(target))
    zone = plan.zone
    if not zone and (settings["localised"] or covered):
        around_cover = aimed and not settings["localised"]
        zone = rules.best_zone(covered) if around_cover else _locate(fight, fighter)
    if zone in covered:
        text = msg(
            "{who} hits the cover of {foe} ({zone}).", who=fighter, foe=target, zone=ZONES[zone]
        )
        fight.say(text, "miss", rule="cover")
        return
    doubled = rules.doubles_damage(settings, fighter.sheet["talent"], plan.faces)
    dealt = {key: rules.damage(weapon[key], each.total, doubled) for key, each in totals.items()}
    zone = zone if settings["localised"] else ""
    fight.hit(fighter, target)
    _tell(fight, fighter, target, zone, totals, dealt, doubled)
    fight.mark(fighter, LAST_READ, {key: each.total for key, each in totals.items()})
    note(fight, fighter_id, blow={"target": target_id, "zone": zone, "pv": 0, "ps": 0, **dealt})
    if not settings["damage_at_close"]:
        fight.then("land", fighter_id)


def _roll_totals(fight: Combat, fighter: Fighter, aimed: bool) -> dict[str, Sum]:
    """The total to read in each column that his weapon has."""
    settings, plan = fight.game.settings, plan_of(fight.state, fighter.id)
    late = settings["critical_dice_after_win"]
    added = (
        Term(plan.margin or 0, msg("margin"), "damage"),
        Term(
            critical_bonus(fight, fighter, plan.faces) if late else 0, msg("critical"), "criticals"
        ),
        Term(rules.aim_bonus(settings, aimed), OPTIONS["viser"], "viser"),
    )
    totals: dict[str, Sum] = {}
    for key in ("pv", "ps"):
        if not fighter.sheet["weapon"][key]:
            continue
        if totals and settings["one_damage_roll"]:
            totals[key] = totals["pv"]
            continue
        question, prompt = ("breath", msg("Damage in PS")) if totals else ("damage", msg("Damage"))
        first, second = fight.ask.dice(fighter, question, prompt, 2, 6, rule="damage")
        totals[key] = Sum((Term(first), Term(second), *added), fighter.id)
    return totals


def _locate(fight: Combat, fighter: Fighter) -> str:
    die = rules.location_die(fight.game.settings, fight.state.options[fighter.id])
    (face,) = fight.ask.dice(fighter, "location", msg("Location"), 1, len(die), rule="localised")
    if die[face - 1] != EITHER_LEG:
        return die[face - 1]
    prompt = msg("Which leg: even for the left")
    return rules.which_leg(*fight.ask.dice(fighter, "leg", prompt, 1, 6, rule="localised"))


def _tell(
    fight: Combat,
    fighter: Fighter,
    target: Fighter,
    zone: str,
    totals: dict[str, Sum],
    dealt: dict[str, int],
    doubled: bool,
) -> None:
    owner, weapon = fighter.id, fighter.sheet["weapon"]
    losses = [msg("{n} {points}", n=Num(n), points=POINTS[key]) for key, n in dealt.items() if n]
    damage: Arg = joined(losses) if losses else msg("no damage")
    if doubled:
        damage = msg("{damage}, doubled by a critical", damage=damage)
    foe = msg("{foe} ({zone})", foe=target, zone=ZONES[zone]) if zone else target
    cells: list[Msg] = []
    for key, total in totals.items():
        row = table.row_of(weapon[key], total.total)
        cell = msg(
            "{points} column {column}, row {row} → {n}",
            points=POINTS[key],
            column=weapon[key],
            row=table.row_name(row),
            n=Num(table.cell(weapon[key], row), owner),
        )
        cells.append(cell)
    first, *others = totals.values()
    sums = joined([first, *(each for each in others if each is not first)], " · ")
    columns = "/".join(weapon[key] for key in totals)
    text = msg(
        "{who} hits {foe}: {damage}[[ ({total} in {columns})]].",
        who=fighter,
        foe=foe,
        damage=damage,
        total=Num(first.total, owner),
        columns=columns,
    )
    detail = msg("Damage table[[: {total}; {cells}]]", total=sums, cells=joined(cells, " · "))
    fight.say(text, "hit", detail, rule="criticals" if doubled else "damage")
