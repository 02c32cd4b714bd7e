"""Rolling damage and reading it in the table, for a blow, a spell, a trap or a poison."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from tracker.model.fighter import Fighter
from tracker.model.text import Arg, Msg, Num, Sum, Term, joined, msg
from tracker.systems.simulacres import table
from tracker.systems.simulacres.names import EITHER_LEG, POINTS, ZONES
from tracker.systems.simulacres.rules import armour, damage
from tracker.systems.simulacres.rules.profile import profile
from tracker.systems.simulacres.sheet.model import Damage

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat

Totals = dict[str, Sum]
"""The total to read for each of `pv`, `ps` and `ep`."""

_ABSORBED = msg("absorbed")
_SECOND_ROLLS = {"ps": ("breath", msg("Damage in PS")), "ep": ("mind", msg("Damage in EP"))}


def roll_totals(
    fight: Combat,
    roller: Fighter,
    columns: Damage,
    added: Sequence[Term] = (),
    prompt: Msg | None = None,
) -> Totals:
    """2d6 and `added`. Damage that is a plain number rolls nothing, and has no total."""
    totals: Totals = {}
    for key, column in columns.columns.items():
        if table.is_fixed(column):
            continue
        if totals and fight.game.settings["one_damage_roll"]:
            totals[key] = next(iter(totals.values()))
            continue
        question, words = _SECOND_ROLLS[key] if totals else ("damage", prompt or msg("Damage"))
        first, second = fight.ask.dice(roller, question, words, 2, 6, rule="damage")
        totals[key] = Sum((Term(first), Term(second), *added), roller.id)
    return totals


def locate(fight: Combat, roller: Fighter, option: str) -> str:
    die = damage.location_die(fight.game.settings, option)
    (face,) = fight.ask.dice(roller, "location", msg("Location"), 1, len(die), rule="localised")
    if die[face - 1] != EITHER_LEG:
        return die[face - 1]
    prompt = msg("Which leg: even for the left")
    return damage.which_leg(*fight.ask.dice(roller, "leg", prompt, 1, 6, rule="localised"))


def absorbed(fight: Combat, totals: Totals, target: Fighter, zone: str) -> Totals:
    """The totals once the target's armour has taken its share."""
    if not (share := armour.absorption(fight.game.settings, profile(target).armour, zone)):
        return totals
    term = Term(-share, _ABSORBED, "armour", target.id)
    return {key: Sum((*total.terms, term), total.owner) for key, total in totals.items()}


def losses(
    columns: Damage, totals: Totals, target: Fighter, doubled: bool = False
) -> dict[str, int]:
    """What each column takes, leaving out the points that the target does not have at all."""
    return {
        key: damage.dealt(column, totals[key].total if key in totals else 0, doubled)
        for key, column in columns.columns.items()
        if key == "pv" or target.full[key]
    }


def in_words(lost: Mapping[str, int]) -> Arg:
    """Such as `3 PV, 1 PS`, or `2 PV (head)` for the zones of a blast."""
    words = [
        msg("{n} PV ({zone})", n=Num(n), zone=ZONES[key])
        if key in ZONES
        else msg("{n} {points}", n=Num(n), points=POINTS[key])
        for key, n in lost.items()
        if n
    ]
    return joined(words) if words else msg("no damage")


def details(columns: Damage, totals: Totals) -> tuple[Msg, ...]:
    """The line that names the row and the column of each cell that was read."""
    if not totals:
        return ()
    cells = []
    for key, total in totals.items():
        column = columns.columns[key]
        row = table.row_of(column, total.total)
        cell = msg(
            "{points} column {column}, row {row} → {n}",
            points=POINTS[key],
            column=column,
            row=table.row_name(row),
            n=Num(table.cell(column, row), total.owner),
        )
        cells.append(cell)
    first, *others = totals.values()
    sums = joined([first, *(each for each in others if each != first)], " · ")
    return (msg("Damage table[[: {total}; {cells}]]", total=sums, cells=joined(cells, " · ")),)


def strike_body(
    fight: Combat,
    roller: Fighter,
    target: Fighter,
    columns: Damage,
    added: Sequence[Term] = (),
    *,
    zone: str = "",
    everywhere: bool = False,
    absorbs: bool = True,
    doubled: bool = False,
) -> tuple[dict[str, int], list[Msg]]:
    """Damage that no weapon deals. Returns the loss of each track, and the table's cells.

    Where wounds are localised, it falls on `zone`, or where a shot would, or `everywhere`: each
    zone then has its own roll, and the PS and EP share the torso's.
    """
    localised, lost, cells = "pv" not in target.tracks, dict[str, int](), list[Msg]()
    blast = bool(localised and everywhere and columns.pv)
    for place in ZONES if blast else (zone,):
        own = Damage(columns.pv) if blast and place != "torse" else columns
        prompt = msg("Damage ({zone})", zone=ZONES[place]) if blast else None
        totals = roll_totals(fight, roller, own, added, prompt)
        struck = place or (locate(fight, roller, "tir") if localised and own.pv else "torse")
        totals = absorbed(fight, totals, target, struck) if absorbs else totals
        taken = losses(own, totals, target, doubled)
        for key, n in taken.items():
            lost[struck if key == "pv" and localised else key] = n
        cells += details(own, {key: total for key, total in totals.items() if key in taken})
    return lost, cells
