"""Reading what protects a fighter: `d/g/a`, a shield, and armour by zone."""

import re
from collections.abc import Callable
from typing import Any

from tracker.model.errors import BadInput
from tracker.model.names import clean, fold_id
from tracker.model.text import msg
from tracker.reading.fields import Field
from tracker.reading.section import Section
from tracker.systems.simulacres.names import ZONES
from tracker.systems.simulacres.sheet.entries import by_id, converted, entries, word_or
from tracker.systems.simulacres.sheet.model import Armour

ZONE_WORDS = {zone: zone for zone in ZONES} | {name.text: zone for zone, name in ZONES.items()}
MOST_ABSORPTION = 99

_GROUP = msg("Protection")
ARMOUR = Field("armour", "custom", msg("Armour"), 0, choices=("0", "1", "2", "3", "light", "heavy"))
ABSORPTION = Field(
    "absorption", "int", msg("Magic armour or hide"), 0, high=MOST_ABSORPTION, group=_GROUP
)
SHIELD = Field(
    "shield", "custom", msg("Shield"), "none", choices=("none", "small", "large"), group=_GROUP
)
FIELDS = (
    ABSORPTION,
    SHIELD,
    Field("zone_armour", "custom", msg("Armour by zone"), group=_GROUP),
    Field("zone_absorption", "custom", msg("Absorption by zone"), group=_GROUP),
)

_LIGHT, _HEAVY = (1, 0, 0), (2, 1, 0)
_SUITS = {"light": _LIGHT, "legere": _LIGHT, "heavy": _HEAVY, "lourde": _HEAVY}
_FIGURES = re.compile(r"([0-9]) ?/ ?([0-9]) ?/ ?([0-9]{1,2})")
_PROTECTION = Field("armour", "int", ARMOUR.label, high=3)
_SHIELDS = {"none": 0, "small": 1, "large": 2, "aucun": 0, "petit": 1, "grand": 2}
_PIECES = {
    **dict.fromkeys(("furs", "fourrures"), 1),
    **dict.fromkeys(("leather", "cuir"), 2),
    **dict.fromkeys(("studded leather", "cuir clouté", "small helmet", "petit casque"), 3),
    **dict.fromkeys(("mail", "mailles"), 4),
    **dict.fromkeys(("great helm", "heaume"), 5),
    **dict.fromkeys(("plate", "plaques"), 6),
}


def read_armour(section: Section) -> Armour:
    protection, gene, absorption = converted(section, "armour", _figures, (0, 0, 0))
    shield = word_or(Field("shield", "int", SHIELD.label, high=2), _SHIELDS)
    return Armour(
        protection,
        gene,
        absorption + section.get(ABSORPTION),
        converted(section, "shield", shield, 0),
        _every_zone(section, "zone_armour", word_or(ABSORPTION, _PIECES)),
        _every_zone(section, "zone_absorption", ABSORPTION.convert),
    )


def by_zone(section: Section, key: str, convert: Callable[[Any], int]) -> dict[str, int]:
    return by_id(entries(section, key), ZONE_WORDS, msg("unknown zone"), convert)


def _every_zone(section: Section, key: str, convert: Callable[[Any], int]) -> tuple[int, ...]:
    given = by_zone(section, key, convert)
    return tuple(given.get(zone, 0) for zone in ZONES) if given else ()


def _figures(written: Any) -> tuple[int, int, int]:
    if not isinstance(written, str) or clean(written).lstrip("+-").isdigit():
        return _PROTECTION.convert(written), 0, 0
    if found := _FIGURES.fullmatch(clean(written)):
        return int(found[1]), int(found[2]), int(found[3])
    if suit := _SUITS.get(fold_id(written)):
        return suit
    cause = msg(
        '"{word}" is not armour: write 0 to 3, light, heavy, or d/g/a such as 2/1/0',
        word=clean(written)[:40],
    )
    raise BadInput(cause)
