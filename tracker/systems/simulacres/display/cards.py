"""How the fighters look. A column appears only when somebody has something to put in it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tracker.engine.display import Card, Cell
from tracker.model.fighter import Fighter
from tracker.model.state import State
from tracker.model.text import Msg, Num, joined, msg, verbatim
from tracker.systems.simulacres.display import diagram
from tracker.systems.simulacres.display.details import details
from tracker.systems.simulacres.durations import in_words
from tracker.systems.simulacres.names import ENERGIES, LIMBS, POINTS, RANGES, ZONES
from tracker.systems.simulacres.rules import armour, boost, health, magic, rolls
from tracker.systems.simulacres.rules.care import care_of
from tracker.systems.simulacres.rules.profile import in_hand, profile
from tracker.systems.simulacres.sheet.model import Damage, Sheet, sheet_of

if TYPE_CHECKING:
    from tracker.systems.simulacres import Simulacres

_ZONE_HEADINGS = (msg("Hd"), msg("To"), msg("LA"), msg("RA"), msg("LL"), msg("RL"))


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
        yield Cell(POINTS["pv"], "bar", tracks["pv"], full["pv"], "pv", rule="points")
    else:
        for zone, heading in zip(ZONES, _ZONE_HEADINGS, strict=True):
            yield Cell(heading, "number", tracks[zone], full[zone], zone, rule="localised")
    for key in ("ps", "ep"):
        if full[key]:
            yield Cell(POINTS[key], "number", tracks[key], full[key], key, rule="points")
    if "reserve" in tracks:
        left, most = tracks["reserve"], full["reserve"]
        yield Cell(msg("Res"), "number", left, most, "reserve", rule="creatures")


def _numbers(game: Simulacres, state: State, fighter: Fighter, sheet: Sheet) -> Iterator[Cell]:
    settings, held = game.settings, in_hand(fighter, sheet)
    action, value = ("tir", held.tir) if held.ranged else ("melee", held.melee)
    terms = rolls.own_terms(settings, profile(fighter), value)
    terms += boost.running(state, fighter, action).terms(settings)
    total = fighter.modifier + sum(term.value for term in terms)
    yield Cell(msg("Test"), "number", total, rule="fighter")
    roomy = "pv" in fighter.tracks  # six zones leave the weapon and the Énergies to the sheet
    if roomy:
        yield Cell(msg("Dmg"), "text", _columns(held.damage), rule="damage")
    worn = sheet.armour
    protection = armour.protection(settings, worn) + worn.shield
    if absorbed := armour.absorption(settings, worn, "torse"):
        figures = f"{protection}/{armour.gene(settings, worn)}/{absorbed}"
        yield Cell(msg("Arm"), "text", figures, rule="armour")
    elif protection:
        yield Cell(msg("Arm"), "number", protection, rule="armour")
    if roomy and sheet.energies:
        ratings = "·".join(str(sheet.energies.get(key, 0)) for key in ENERGIES)
        yield Cell(msg("Éner"), "text", ratings, rule="energies")


def _flags(game: Simulacres, fighter: Fighter, sheet: Sheet) -> Iterator[Msg]:
    care = care_of(fighter)
    bleeding = care.clocks and fighter.status in ("active", "down")
    if fighter.status == "down" and health.is_dying(fighter.tracks):
        stable = all(
            zone in care.treated for zone in ("tete", "torse") if fighter.tracks[zone] <= 0
        )
        yield msg("stable") if stable else msg("dying")
    elif health.has_fainted(fighter):
        yield msg("fainted")
    if bleeding:
        yield msg("needs care[[: {time}]]", time=in_words(min(care.clocks.values()), fighter.id))
    if not fighter.fighting:
        return
    for zone in LIMBS:
        if health.is_useless(fighter.tracks, zone) or zone in care.lost:
            yield verbatim(joined(("✗", ZONES[zone]), " "))
    if under_way := fighter.marks.get(magic.CASTING):
        name = game.book.spells[under_way["plan"]["spell"]].name
        yield msg("casting {spell}[[ ({n})]]", spell=name, n=Num(under_way["left"], fighter.id))
    if sheet.range != "medium":
        yield RANGES[sheet.range]
    if sheet.cover:
        yield msg("covered")


def _columns(damage: Damage) -> str:
    return f"{damage.pv or '–'}/{damage.ps or '–' * bool(damage.ep)}/{damage.ep}".rstrip("/")
