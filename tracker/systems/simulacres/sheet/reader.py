"""Reading a fighter: from a full sheet, from ready totals, or from one grade."""

from collections.abc import Iterator, Mapping

from tracker.model import limits
from tracker.model.fighter import Data
from tracker.model.names import fold_id
from tracker.model.text import Msg, msg
from tracker.reading.fields import Field
from tracker.reading.section import Section
from tracker.systems.simulacres.names import (
    COMPOSANTES,
    ENERGIES,
    MOYENS,
    NUMBERS,
    POINTS,
    POOLS,
    REGNES,
    TESTS,
    VITAL_ZONES,
    ZONES,
)
from tracker.systems.simulacres.sheet.armour import by_zone, read_armour
from tracker.systems.simulacres.sheet.book import Book
from tracker.systems.simulacres.sheet.entries import by_id, by_name, entries
from tracker.systems.simulacres.sheet.fields import fields
from tracker.systems.simulacres.sheet.formula import NEANT, Formula, evaluate, number
from tracker.systems.simulacres.sheet.model import Part, Sheet, Value, as_data
from tracker.systems.simulacres.sheet.talents import read_talents
from tracker.systems.simulacres.sheet.values import Owner, read_tests
from tracker.systems.simulacres.sheet.weapons import read_attacks

EXTRAS = {
    "faible": {"test": 6, "pv": 4, "ps": 3, "ep": 3},
    "moyen": {"test": 8, "pv": 5, "ps": 4, "ep": 4},
    "fort": {"test": 9, "pv": 6, "ps": 4, "ep": 4},
    "exceptionnel": {"test": 11, "pv": 6, "ps": 5, "ep": 4},
}
CHOC = Formula(("corps", "resistance", "humain"))
_CAPS = {
    **dict.fromkeys(COMPOSANTES, 7),
    **dict.fromkeys(MOYENS, 5),
    **dict.fromkeys(REGNES, 3),
    **dict.fromkeys(("ps", "ep"), 8),
}
_IMMUNE = {
    "undead": ("mind",),
    "demon": ("weapons",),
    "vampire": ("mind", "weapons"),
    "ghost": ("mind", "weapons"),
}
_ZONE_PV = Field("zone_pv", "int", POINTS["pv"])
_NEANT = Field("neant", "int", NUMBERS["neant"], NEANT, low=-limits.NUMBER)
_SKILL = Field("spells", "int", msg("Spells"), low=-4, high=2)


def read_fighter(section: Section, book: Book) -> tuple[Data, dict[str, int]]:
    settings = book.settings
    values = section.read(fields(settings))
    if section.get(_NEANT) != NEANT:
        section.fault("neant", msg("Néant is always −1"))
    given: Data = {key: value for key, value in values.items() if value is not None}
    numbers = {key: given[key] for key in NUMBERS if key in given}
    ready = _ready_totals(given)
    owner = Owner(settings, numbers, read_talents(section), book.untrained, ready, values["talent"])
    rating = Field("schools", "int", msg("Énergies"), high=settings["energy_most"])
    spells = entries(section, "spells", unstated=0)
    sheet = Sheet(
        attacks=read_attacks(section, owner),
        choc=Value((ready["choc"],), effort="physical", passive=True)
        if "choc" in ready
        else evaluate(settings, CHOC, numbers, {}),
        range=values["range"],
        cover=tuple(values["cover"]),
        surprised=values["surprised"],
        armour=read_armour(section),
        numbers=numbers,
        talents=dict(owner.talents),
        tests=read_tests(section, owner),
        energies={key: values[key] for key in ENERGIES if values[key]},
        schools=by_name(entries(section, "schools"), rating.convert),
        spells=by_id(spells, book.spell_words, msg("unknown spell"), _SKILL.convert)
        if spells.data
        else {},
        magic_resistance=values["magic_resistance"],
        grade=given.get("grade", ""),
        kind=given.get("kind", ""),
        immune=tuple(given.get("immune", _IMMUNE.get(values["kind"], ()))),
        metier=values["metier"],
    )
    full = _tracks(section, settings, given, numbers)
    for key, cause in _above_caps(numbers, full):
        section.warn(key, cause)
    for name in sheet.tests:
        if fold_id(name) in TESTS:
            section.fault("tests", msg('"{name}" is a key of the sheet itself', name=name))
    return as_data(sheet), full


def _above_caps(numbers: Mapping[str, int], full: Mapping[str, int]) -> Iterator[tuple[str, Msg]]:
    """The keys of a character that pass the book's caps. A creature, with no EP, has none."""
    for key, value in {**numbers, **full}.items() if full["ep"] else ():
        if value > _CAPS.get(key, value):
            label = {**NUMBERS, **POINTS}[key]
            yield key, msg("{what} is above the book's cap of {most}", what=label, most=_CAPS[key])


def zone_points(settings: Data, pv: int) -> dict[str, int]:
    row = min(max(pv, 4), 6)
    beyond = pv - row if settings["zones_follow_pv"] else 0
    arm, leg = settings["arm_pv"], settings[f"leg_pv_{row}"]
    points = (settings["head_pv"], settings[f"torso_pv_{row}"], arm, arm, leg, leg)
    return {zone: max(1, n + beyond) for zone, n in zip(ZONES, points, strict=True)}


def _ready_totals(given: Data) -> dict[str, Part]:
    grade = given.get("grade")
    graded = dict.fromkeys(TESTS, Part(grade, EXTRAS[grade]["test"])) if grade else {}
    is_creature = "kind" in given or "reserve" in given or given.get("ep") == 0
    if is_creature and "melee" in given:
        graded["tir"] = Part("combat", given["melee"])
    return graded | {test: Part("", given[test]) for test in TESTS if test in given}


def _tracks(
    section: Section, settings: Data, given: Data, numbers: dict[str, int]
) -> dict[str, int]:
    sturdiness = sum(number(settings, numbers, key) for key in ("corps", "resistance"))
    more = sum(sturdiness >= settings[key] for key in ("one_more_pv_from", "two_more_pv_from"))
    usual = {key: settings[f"default_{key}"] for key in ("ps", "ep")}
    usual |= EXTRAS.get(given.get("grade", ""), {"pv": settings["least_pv"] + more})
    if "kind" in given or "reserve" in given:
        usual["ep"] = 0
    if given.get("kind", "beast") != "beast":
        usual["ps"] = 0
    pv, ps, ep = (given.get(key, usual[key]) for key in POINTS)
    if ep and given.get("reserve"):
        section.fault("reserve", msg("a reserve is for a creature with no EP"))
    zones = zone_points(settings, pv) | by_zone(section, "zone_pv", _ZONE_PV.convert)
    if not all(zones[zone] for zone in VITAL_ZONES):
        section.fault("zone_pv", msg("only a limb can have 0 PV at most, which means it is lost"))
    life = zones if settings["localised"] else {"pv": pv}
    return life | {"ps": ps, "ep": ep} | {key: given[key] for key in POOLS if given.get(key)}
