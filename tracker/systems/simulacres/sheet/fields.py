"""The keys of a `[[fighter]]`."""

from functools import cache

from msgspec.structs import replace

from tracker.model.fighter import Data
from tracker.model.text import msg
from tracker.reading.fields import Field
from tracker.systems.simulacres.names import ENERGIES, GRADES, NUMBERS, POINTS, RANGES, TESTS, ZONES
from tracker.systems.simulacres.sheet import armour
from tracker.systems.simulacres.sheet.field_help import HELP
from tracker.systems.simulacres.sheet.values import TALENT
from tracker.systems.simulacres.sheet.weapons import weapon_field

KINDS = {
    "beast": msg("beast"),
    "undead": msg("undead"),
    "demon": msg("demon"),
    "elemental": msg("elemental"),
    "vampire": msg("vampire"),
    "ghost": msg("ghost"),
}
IMMUNITIES = {"mind": msg("mind spells"), "weapons": msg("ordinary weapons")}

_KIND_WORDS = {
    "bête": "beast",
    "animal": "beast",
    "mort-vivant": "undead",
    "élémentaire": "elemental",
    "fantôme": "ghost",
}
_RANGE_WORDS = {
    "normal": "medium",
    "normale": "medium",
    "bout portant": "point-blank",
    "courte": "near",
    "moyenne": "medium",
    "longue": "far",
    "extreme": "very-far",
}
_SITUATION, _FULL, _CREATURE = msg("Situation"), msg("Full sheet"), msg("Creature")
_ENERGIES, _MAGIC = msg("Énergies"), msg("Magic")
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
    aliases={word: zone for word, zone in armour.ZONE_WORDS.items() if word != zone},
    group=_SITUATION,
    labels=ZONES,
)


def fields(settings: Data) -> tuple[Field, ...]:
    """Those with no default are worked out from the others."""
    return _with_help(settings["energy_most"])


@cache
def _with_help(energy_most: int) -> tuple[Field, ...]:
    return tuple(replace(each, help=HELP[each.key]) for each in _fields(energy_most))


def _fields(energy_most: int) -> tuple[Field, ...]:
    return (
        *(Field(key, "int", label) for key, label in TESTS.items()),
        TALENT,
        weapon_field(),
        armour.ARMOUR,
        *(Field(key, "int", label, low=int(key == "pv")) for key, label in POINTS.items()),
        Field("grade", "id", msg("Grade of an extra"), choices=tuple(GRADES), labels=GRADES),
        *(Field(key, "int", name, group=_FULL) for key, name in NUMBERS.items() if key != "neant"),
        Field("talents", "custom", msg("Talents"), group=_FULL),
        Field("metier", "text", msg("Métier"), "", group=_FULL),
        Field("weapons", "custom", msg("Other weapons"), group=_FULL),
        Field("tests", "custom", msg("Named tests"), group=_FULL),
        Field("zone_pv", "custom", msg("PV by zone"), group=_FULL),
        *(
            Field(key, "int", label, 0, high=energy_most, group=_ENERGIES)
            for key, label in ENERGIES.items()
        ),
        *armour.FIELDS,
        Field("schools", "custom", msg("Énergies of magic schools"), group=_MAGIC),
        Field("spells", "custom", msg("Spells"), group=_MAGIC),
        Field("focus", "int", msg("Points in a focus"), 0, group=_MAGIC),
        Field("magic_resistance", "int", msg("Magic resistance"), group=_MAGIC),
        Field(
            "kind",
            "id",
            msg("Kind of creature"),
            choices=tuple(KINDS),
            aliases=_KIND_WORDS,
            labels=KINDS,
            group=_CREATURE,
        ),
        Field("reserve", "int", msg("Points d'énergie"), group=_CREATURE),
        Field(
            "immune",
            "ids",
            msg("Ignores"),
            choices=tuple(IMMUNITIES),
            aliases={"esprit": "mind", "armes": "weapons"},
            labels=IMMUNITIES,
            group=_CREATURE,
        ),
        RANGE,
        COVER,
        Field("surprised", "bool", msg("Surprised"), False, group=_SITUATION),
    )
