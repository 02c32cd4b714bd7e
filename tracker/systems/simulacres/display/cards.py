"""How the fighters look. A column appears only when somebody has something to put in it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tracker.engine.display import Card, Cell
from tracker.model.fighter import Fighter
from tracker.model.state import State
from tracker.model.text import Msg, Num, msg
from tracker.systems.simulacres.display import diagram, meanings
from tracker.systems.simulacres.display.details import details
from tracker.systems.simulacres.display.prospects import threshold_now
from tracker.systems.simulacres.durations import in_words
from tracker.systems.simulacres.names import ENERGIES, LIMBS, POINTS, RANGES, ZONES
from tracker.systems.simulacres.rules import armour, health, magic
from tracker.systems.simulacres.rules.care import care_of
from tracker.systems.simulacres.rules.profile import in_hand
from tracker.systems.simulacres.sheet.model import Damage, Sheet, sheet_of

if TYPE_CHECKING:
    from tracker.systems.simulacres import Simulacres

_ZONE_HEADINGS = (msg("Hd"), msg("To"), msg("LA"), msg("RA"), msg("LL"), msg("RL"))
_POINTS = {
    "pv": msg("Points de Vie: wounds take them. At 0 a fighter is out."),
    "ps": msg("Points de Souffle: blows and Énergies take them, and rest brings them back."),
    "ep": msg("Équilibre Psychique: shocks to the mind take it, and it can pay for Énergies."),
}
_TEST = msg("The combat test, with every bonus and malus: the number to roll under on 2d6.")
_DAMAGE = msg("Damage: the columns of the table that the weapon reads, for PV then PS.")
_ARMOUR = msg("Armour: it comes off the combat test, and so lowers the margin.")
_ARMOUR_IN_FULL = msg("Armour: what it takes off the combat test, its gêne, and what it absorbs.")
_ENERGIES = msg("Énergies: Puissance, Précision and Rapidité, which can be spent on a test.")


def cards(game: Simulacres, state: State) -> dict[str, Card]:
    return {fighter.id: _card(game, state, fighter) for fighter in state.fighters.values()}


def _card(game: Simulacres, state: State, fighter: Fighter) -> Card:
    sheet = sheet_of(fighter)
    return Card(
        tuple(_vitals(fighter)),
        tuple(_numbers(game, state, fighter, sheet)),
        tuple(_flags(game, fighter, sheet)),
        tuple(details(game, fighter)),
        (*diagram.body(fighter), "", *diagram.damage_strip(fighter)),
    )


def _vitals(fighter: Fighter) -> Iterator[Cell]:
    tracks, full = fighter.tracks, fighter.full
    if "pv" in tracks:
        left, most = tracks["pv"], full["pv"]
        yield Cell(POINTS["pv"], "bar", left, most, "pv", rule="points", meaning=_POINTS["pv"])
    else:
        for zone, heading in zip(ZONES, _ZONE_HEADINGS, strict=True):
            meaning = msg("The PV left in this zone: {zone}.", zone=ZONES[zone])
            left, most = tracks[zone], full[zone]
            yield Cell(heading, "number", left, most, zone, rule="localised", meaning=meaning)
    for key in ("ps", "ep"):
        if full[key]:
            left, most = tracks[key], full[key]
            yield Cell(POINTS[key], "number", left, most, key, rule="points", meaning=_POINTS[key])
    if "reserve" in tracks:
        left, most = tracks["reserve"], full["reserve"]
        yield Cell(msg("Res"), "number", left, most, "reserve", rule="creatures")


def _numbers(game: Simulacres, state: State, fighter: Fighter, sheet: Sheet) -> Iterator[Cell]:
    settings, held = game.settings, in_hand(fighter, sheet)
    test = threshold_now(game, state, fighter)
    yield Cell(msg("Test"), "number", test.total, rule="fighter", meaning=_TEST, arithmetic=test)
    roomy = "pv" in fighter.tracks  # six zones leave the weapon and the Énergies to the sheet
    if roomy:
        yield Cell(msg("Dmg"), "text", _columns(held.damage), rule="damage", meaning=_DAMAGE)
    worn = sheet.armour
    protection = armour.protection(settings, worn) + worn.shield
    if absorbed := armour.absorption(settings, worn, "torse"):
        figures = f"{protection}/{armour.gene(settings, worn)}/{absorbed}"
        yield Cell(msg("Arm"), "text", figures, rule="armour", meaning=_ARMOUR_IN_FULL)
    elif protection:
        yield Cell(msg("Arm"), "number", protection, rule="armour", meaning=_ARMOUR)
    if roomy and sheet.energies:
        ratings = "·".join(str(sheet.energies.get(key, 0)) for key in ENERGIES)
        yield Cell(msg("Éner"), "text", ratings, rule="energies", meaning=_ENERGIES)


def _flags(game: Simulacres, fighter: Fighter, sheet: Sheet) -> Iterator[Msg]:
    care = care_of(fighter)
    bleeding = care.clocks and fighter.status in ("active", "down")
    if fighter.status == "down" and health.is_dying(fighter.tracks):
        stable = all(
            zone in care.treated for zone in ("tete", "torse") if fighter.tracks[zone] <= 0
        )
        yield meanings.STABLE if stable else msg(meanings.DYING.text, who=fighter)
    elif health.has_fainted(fighter):
        yield msg(meanings.FAINTED.text, who=fighter)
    if bleeding:
        yield msg(meanings.NEEDS_CARE.text, time=in_words(min(care.clocks.values()), fighter.id))
    if not fighter.fighting:
        return
    for zone in LIMBS:
        if health.is_useless(fighter.tracks, zone) or health.is_lost(fighter, zone):
            yield msg(meanings.USELESS.text, limb=ZONES[zone])
    if under_way := fighter.marks.get(magic.CASTING):
        name = game.book.spells[under_way["plan"]["spell"]].name
        yield msg(meanings.CASTING.text, spell=name, n=Num(under_way["left"], fighter.id))
    if sheet.range != "medium":
        yield RANGES[sheet.range]
    if sheet.cover:
        yield meanings.COVERED


def _columns(damage: Damage) -> str:
    return f"{damage.pv or '–'}/{damage.ps or '–' * bool(damage.ep)}/{damage.ep}".rstrip("/")
