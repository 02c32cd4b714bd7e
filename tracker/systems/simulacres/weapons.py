"""Reading a weapon: a name from the catalogue, or its columns."""

import tomllib
from functools import cache
from pathlib import Path

from tracker.model.errors import BadInput
from tracker.model.fighter import Data
from tracker.model.names import find_id, unknown
from tracker.model.text import msg
from tracker.reading.fields import Field
from tracker.reading.section import Section
from tracker.systems.simulacres.names import POINTS
from tracker.systems.simulacres.table import parse_column

BARE_HANDS = "poing"
_SKILLS = ("brawling", "light", "other", "expert")
_NAME = Field("name", "name", msg("Name"), "")
_KEYS = (
    _NAME,
    Field("pv", "text", POINTS["pv"], ""),
    Field("ps", "text", POINTS["ps"], ""),
    Field("skill", "id", msg("Talent"), "other", choices=_SKILLS),
    Field("ranged", "bool", msg("Tir"), False),
)


@cache
def catalogue() -> dict[str, Data]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@cache
def weapon_field() -> Field:
    aliases = {alias: name for name, entry in catalogue().items() for alias in entry["aliases"]}
    names = tuple(catalogue())
    return Field("weapon", "custom", msg("Weapon"), BARE_HANDS, choices=names, aliases=aliases)


def read_weapon(fighter: Section) -> Data:
    field = weapon_field()
    written = fighter.get(field)
    if isinstance(written, dict):
        return _from_columns(fighter.child(field.key))
    try:
        word = _NAME.convert(written)
        if not (found := find_id(word, (*field.choices, *field.aliases))):
            raise unknown(msg("unknown weapon"), word, field.choices)
    except BadInput as error:
        fighter.fault(field.key, error.cause)
        found = BARE_HANDS
    name = field.aliases.get(found, found)
    entry = {**catalogue()[name], "name": name}
    return {key.key: entry.get(key.key, key.default) for key in _KEYS}


def _from_columns(section: Section) -> Data:
    weapon = section.read(_KEYS)
    section.finish()
    if not (weapon["pv"] or weapon["ps"]):
        section.fault("", msg('a weapon needs a column, such as pv = "F"'))
    for key in ("pv", "ps"):
        column = parse_column(weapon[key])
        if weapon[key] and not column:
            cause = msg(
                '"{word}" is not a column from A to K, such as F or A-3', word=weapon[key][:40]
            )
            section.fault(key, cause)
        weapon[key] = column or ""
    return weapon
