"""How the fighters look. A column appears only when somebody has something to put in it."""

from collections.abc import Iterator

from tracker.engine.display import Card, Cell
from tracker.model.fighter import Data, Fighter
from tracker.model.names import fold_id
from tracker.model.state import State
from tracker.model.text import Msg, Sum, joined, msg, verbatim
from tracker.systems.simulacres import diagram, rules
from tracker.systems.simulacres.names import ENERGIES, LIMBS, POINTS, RANGES, TESTS, ZONES
from tracker.systems.simulacres.wounds import has_fainted

_ZONE_HEADINGS = (msg("Hd"), msg("To"), msg("LA"), msg("RA"), msg("LL"), msg("RL"))


def cards(settings: Data, state: State) -> dict[str, Card]:
    return {
        fighter.id: Card(
            tuple(_vitals(fighter)),
            tuple(_numbers(settings, fighter)),
            tuple(_flags(fighter)),
            tuple(_details(settings, fighter)),
            (*diagram.body(fighter), "", *diagram.damage_strip(fighter)),
        )
        for fighter in state.fighters.values()
    }


def _vitals(fighter: Fighter) -> Iterator[Cell]:
    tracks, full = fighter.tracks, fighter.full
    if "pv" in tracks:
        yield Cell(POINTS["pv"], "bar", tracks["pv"], full["pv"], "pv", rule="points")
    else:
        for zone, heading in zip(ZONES, _ZONE_HEADINGS, strict=True):
            yield Cell(heading, "number", tracks[zone], full[zone], zone, rule="localised")
    for key in ("ps", "ep"):
        yield Cell(POINTS[key], "number", tracks[key], full[key], key, rule="points")


def _numbers(settings: Data, fighter: Fighter) -> Iterator[Cell]:
    sheet = fighter.sheet
    test = "tir" if sheet["weapon"]["ranged"] else "melee"
    value = Sum(tuple(rules.own_terms(settings, rules.profile(fighter), test))).total
    yield Cell(msg("Test"), "number", value, rule="fighter")
    roomy = "pv" in fighter.tracks  # six zones leave the weapon and the Énergies to his sheet
    if roomy:
        yield Cell(msg("Dmg"), "text", _columns(sheet["weapon"]), rule="damage")
    if sheet["armour"]:
        yield Cell(msg("Arm"), "number", sheet["armour"], rule="armour")
    if roomy and any(sheet[key] for key in ENERGIES):
        ratings = "·".join(str(sheet[key]) for key in ENERGIES)
        yield Cell(msg("Éner"), "text", ratings, rule="energies")


def _flags(fighter: Fighter) -> Iterator[Msg]:
    sheet = fighter.sheet
    if fighter.status == "down" and rules.is_dying(fighter.tracks):
        yield msg("dying")
    elif has_fainted(fighter):
        yield msg("fainted")
    if not fighter.fighting:
        return
    for zone in LIMBS:
        if rules.is_useless(fighter.tracks, zone):
            yield verbatim(joined(("✗", ZONES[zone]), " "))
    if sheet["range"] != "medium":
        yield RANGES[sheet["range"]]
    if sheet["cover"]:
        yield msg("covered")


def _details(settings: Data, fighter: Fighter) -> Iterator[Msg]:
    sheet, who = fighter.sheet, rules.profile(fighter)
    trained = "talent" in map(fold_id, fighter.written)
    for test, label in TESTS.items():
        value = Sum(tuple(rules.own_terms(settings, who, test)))
        yield msg("{test}: {roll}", test=label, roll=value)
    yield msg(
        "Weapon {weapon}, Talent {talent}, armour {armour}",
        weapon=f"{sheet['weapon']['name']} {_columns(sheet['weapon'])}".strip(),
        talent=f"{who.talent:+}".replace("-", "−") if trained else "—",
        armour=who.armour,
    )
    if rated := [joined((label, sheet[key]), " ") for key, label in ENERGIES.items() if sheet[key]]:
        yield verbatim(joined(rated))
    if who.cover:
        yield msg("Cover: {zones}", zones=joined(ZONES[zone] for zone in who.cover))
    if has_fainted(fighter):
        yield msg("Once a minute he may try to come round, with the command choc.")


def _columns(weapon: Data) -> str:
    return f"{weapon['pv'] or '–'}/{weapon['ps']}".rstrip("/")
