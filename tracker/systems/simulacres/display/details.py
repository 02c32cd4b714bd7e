"""The lines of a fighter's sheet. Each test shows its value as it stands, and how it is made."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from tracker.model.fighter import Fighter
from tracker.model.text import Arg, Msg, Sum, joined, msg, verbatim
from tracker.systems.simulacres.display.meanings import spell_line
from tracker.systems.simulacres.durations import in_words
from tracker.systems.simulacres.names import ENERGIES, FAMILIES, GRADES, POOLS, TESTS, ZONES
from tracker.systems.simulacres.rules import armour, boost, health, magic, rolls, stats
from tracker.systems.simulacres.rules.care import care_of
from tracker.systems.simulacres.rules.profile import in_hand, profile
from tracker.systems.simulacres.sheet.fields import IMMUNITIES, KINDS
from tracker.systems.simulacres.sheet.model import Attack, Sheet, Value, sheet_of
from tracker.systems.simulacres.sheet.spells import Spell
from tracker.systems.simulacres.sheet.talents import level_text

if TYPE_CHECKING:
    from tracker.systems.simulacres import Simulacres

_SHIELDS = {1: msg("small shield"), 2: msg("large shield")}
_LACKS = {"ps": msg("no PS"), "ep": msg("no EP")}


def details(game: Simulacres, fighter: Fighter) -> Iterator[Msg]:
    sheet, who = sheet_of(fighter), profile(fighter)
    modifiers = game.modifier_terms(fighter, "test")

    def line(name: Arg, value: Value, *remarks: Arg) -> Msg:
        worked: Arg = Sum((*rolls.own_terms(game.settings, who, value), *modifiers))
        shown = [msg("no Talent") if value.hopeless else worked, *filter(None, remarks)]
        return msg("{test}: {roll}", test=name, roll=joined(shown, " · "))

    usual = (who.value("attaque"), who.value("tir"), sheet.choc)
    yield from map(line, TESTS.values(), usual)
    yield _weapon_line(game, in_hand(fighter, sheet), sheet)
    for number, attack in enumerate(sheet.attacks, 1):
        if len(sheet.attacks) > 1 or attack.note or attack.venom or attack.magic:
            name = joined(filter(None, (f"{number}.", attack.name)), " ")
            yield line(name, attack.tir if attack.ranged else attack.melee, *_remarks(attack))
    yield from (line(name, value, value.note) for name, value in sheet.tests.items())
    if sheet.spells or sheet.magic_resistance is not None:
        yield line(msg("Magic resistance"), stats.magic_resistance(game.book, fighter))
    for key, spell in magic.known_spells(game.book, fighter).items():
        yield line(spell.name, magic.spell_value(game.book, fighter, key), *_about(spell))
    yield from _protection(game, sheet)
    yield from _traits(fighter, sheet)
    yield from _state(fighter)


def _weapon_line(game: Simulacres, held: Attack, sheet: Sheet) -> Msg:
    worn, columns = sheet.armour, "/".join(held.damage.columns.values())
    figures = [
        armour.protection(game.settings, worn),
        armour.gene(game.settings, worn),
        worn.absorption,
    ]
    return msg(
        "Weapon {weapon}, Talent {talent}, armour {armour}",
        weapon=f"{held.name} {columns if held.damage.pv else held.damage}".strip(),
        talent=level_text(held.melee.talent) if held.trained else "—",
        armour="/".join(map(str, figures if any(figures[1:]) else figures[:1])),
    )


def _remarks(attack: Attack) -> Iterator[Arg]:
    yield str(attack.damage) or msg("no damage given")
    if attack.ranged:
        yield TESTS["tir"]
    if attack.magic:
        yield msg("magic")
    if venom := attack.venom:
        effects = joined(filter(None, (str(venom.damage), venom.malus)))
        yield msg("venom of virulence {n}: {what}", n=venom.virulence, what=effects)
    yield attack.note


def _about(spell: Spell) -> Iterator[Arg]:
    yield msg("level {n}, {time}", n=spell.level, time=in_words(spell.time))
    yield spell_line(spell)


def _protection(game: Simulacres, sheet: Sheet) -> Iterator[Msg]:
    worn, settings = sheet.armour, game.settings
    if worn.shield:
        yield _SHIELDS[worn.shield]
    if worn.zones:
        zones = _listed(ZONES, dict(zip(ZONES, worn.zones, strict=True)))
        if armour.by_zone(settings, worn):
            yield msg("Armour by zone: {zones}; {n} in all", zones=zones, n=armour.weight(worn))
        else:
            yield msg("Armour by zone, which this fight's rules leave out: {zones}", zones=zones)
    if any(worn.zone_absorption):
        shares = {zone: n for zone, n in zip(ZONES, worn.zone_absorption, strict=True) if n}
        if settings["localised"]:
            yield msg("Absorption by zone: {zones}", zones=_listed(ZONES, shares))
        else:
            idle = _listed(ZONES, shares)
            yield msg("Absorption by zone, which this fight's rules leave out: {zones}", zones=idle)
    if sheet.cover:
        yield msg("Cover: {zones}", zones=joined(ZONES[zone] for zone in sheet.cover))


def _traits(fighter: Fighter, sheet: Sheet) -> Iterator[Msg]:
    if sheet.grade:
        yield msg("An extra: {grade}", grade=GRADES[sheet.grade])
    if sheet.metier:
        yield msg("Métier: {name}", name=sheet.metier)
    for _, members in FAMILIES:
        if members.keys() & sheet.numbers.keys():
            yield verbatim(_listed(members, sheet.numbers))
    rated = [_listed(ENERGIES, sheet.energies)] if sheet.energies else []
    if rated := rated + [joined(each, " ") for each in sheet.schools.items()]:
        yield verbatim(joined(rated))
    if sheet.talents:
        levels = (f"{name} {level_text(level)}" for name, level in sheet.talents.items())
        yield msg("Talents: {talents}", talents=joined(levels))
    nature: list[Arg] = [KINDS[sheet.kind]] if sheet.kind else []
    nature += [word for key, word in _LACKS.items() if not fighter.full[key]]
    nature += [msg("ignores {what}", what=IMMUNITIES[key]) for key in sheet.immune]
    nature += [
        joined((label, joined((fighter.tracks[key], fighter.full[key]), "/")), " ")
        for key, label in POOLS.items()
        if key in fighter.tracks
    ]
    if nature:
        yield verbatim(joined(nature))


def _state(fighter: Fighter) -> Iterator[Msg]:
    uses = dict(boost.running_uses(fighter))
    uses |= {boost.DAMAGE: fighter.marks[boost.MIGHT]} if boost.MIGHT in fighter.marks else {}
    if uses:
        yield msg("Running: {energies}", energies=_listed(boost.USES, uses))
    care = care_of(fighter)
    for zone, left in care.clocks.items() if fighter.status != "dead" else ():
        yield msg("Needs care within {time}: {zone}", time=in_words(left), zone=ZONES[zone])
    if care.treated:
        yield msg("Treated: {zones}", zones=_wounds(care.treated))
    if lost := [zone for zone in ZONES if health.is_lost(fighter, zone)]:
        yield msg("Lost for good: {zones}", zones=_wounds(lost))
    if health.has_fainted(fighter):
        yield msg("The command choc tries to bring this fighter round, once a minute.")


def _wounds(tracks: Iterable[str]) -> Arg:
    return joined(ZONES.get(track) or msg("PV") for track in tracks)


def _listed(labels: Mapping[str, Msg], values: Mapping[str, int]) -> Arg:
    return joined(joined((name, values[key]), " ") for key, name in labels.items() if key in values)
