"""Reading a fighter, from the numbers of his sheet or from ready totals."""

from tracker.model.fighter import Data
from tracker.model.text import msg
from tracker.reading.fields import Field
from tracker.reading.section import Section
from tracker.systems.simulacres.names import ENERGIES, NUMBERS, POINTS, RANGES, TESTS, ZONES
from tracker.systems.simulacres.weapons import read_weapon, weapon_field

_RANGE_WORDS = {
    "normal": "medium",
    "bout portant": "point-blank",
    "courte": "near",
    "moyenne": "medium",
    "longue": "far",
    "extreme": "very-far",
}
_ZONE_WORDS = {zone_name.text: zone for zone, zone_name in ZONES.items()}
_SITUATION = msg("Situation")
RANGE = Field(
    "range",
    "id",
    msg("Range"),
    "medium",
    choices=tuple(RANGES),
    aliases=_RANGE_WORDS,
    labels=RANGES,
    group=_SITUATION,
)
COVER = Field(
    "cover",
    "ids",
    msg("Cover"),
    [],
    choices=tuple(ZONES),
    aliases=_ZONE_WORDS,
    group=_SITUATION,
    labels=ZONES,
)


def fields(settings: Data) -> tuple[Field, ...]:
    """Those with no default are worked out from the others."""
    points = {key: Field(key, "int", label, low=1) for key, label in POINTS.items()}
    return (
        *(Field(key, "int", label) for key, label in TESTS.items()),
        Field("talent", "int", msg("Talent"), low=-4, high=3),
        weapon_field(),
        Field("armour", "int", msg("Armour"), 0, high=3),
        *points.values(),
        *(Field(key, "int", label, group=msg("Full sheet")) for key, label in NUMBERS.items()),
        *(
            Field(key, "int", label, 0, high=settings["energy_most"], group=msg("Énergies"))
            for key, label in ENERGIES.items()
        ),
        RANGE,
        COVER,
        Field("surprised", "bool", msg("Surprised"), False, group=_SITUATION),
    )


def read_fighter(section: Section, settings: Data) -> tuple[Data, dict[str, int]]:
    values = section.read(fields(settings))
    given: Data = {key: value for key, value in values.items() if value is not None}
    weapon = read_weapon(section)
    numbers: dict[str, int] = {key: given.get(key, _usual(settings, key)) for key in NUMBERS}
    unskilled = "talent" not in given and weapon["skill"] == "expert"
    sheet = {
        **{key: values[key] for key in ("armour", "range", "surprised", *ENERGIES)},
        "cover": list(values["cover"]),
        "weapon": weapon,
        "talent": given.get("talent", 0),
        "totals": {key: _total(settings, key, given, numbers, weapon) for key in TESTS},
        "barred": [
            key
            for key in ("melee", "tir")
            if unskilled and settings["expert_needs_talent"] and key not in given
        ],
    }
    sturdiness = numbers["corps"] + numbers["resistance"]
    more = sum(sturdiness >= settings[key] for key in ("one_more_pv_from", "two_more_pv_from"))
    pv = given.get("pv", settings["least_pv"] + more)
    life: Data = zone_points(settings, pv) if settings["localised"] else {"pv": pv}
    breath: Data = {key: given.get(key, settings[f"default_{key}"]) for key in ("ps", "ep")}
    return sheet, life | breath


def zone_points(settings: Data, pv: int) -> dict[str, int]:
    row = min(max(pv, 4), 6)
    beyond = pv - row if settings["zones_follow_pv"] else 0
    arm, leg = settings["arm_pv"], settings[f"leg_pv_{row}"]
    points = (settings["head_pv"], settings[f"torso_pv_{row}"], arm, arm, leg, leg)
    return {zone: max(1, n + beyond) for zone, n in zip(ZONES, points, strict=True)}


def _usual(settings: Data, number: str) -> int:
    family = {"corps": "corps", "mecanique": "regne", "humain": "regne"}.get(number, "moyen")
    return int(settings[f"default_{family}"])


def _total(
    settings: Data, test: str, given: Data, numbers: dict[str, int], weapon: Data
) -> list[list[str | int]]:
    """What makes up a test's value, as pairs of an id and a number. A ready total has no id."""
    if test in given:
        return [["", given[test]]]
    if test == "choc":
        return [[key, numbers[key]] for key in ("corps", "resistance", "humain")]
    skill = weapon["skill"]
    bare = test == "melee" and skill == "brawling"
    keys = (
        "corps",
        "action" if test == "melee" else "perception",
        "humain" if bare else "mecanique",
    )
    parts: list[list[str | int]] = [[key, numbers[key]] for key in keys]
    if "talent" in given:
        return [*parts, ["talent", given["talent"]]]
    return [*parts, ["untrained", settings[f"untrained_{'other' if skill == 'expert' else skill}"]]]
