"""Checking the tables of a rule file. The built-in files go through the same checks as a GM's."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from tracker.model.errors import BadInput
from tracker.model.fighter import Data
from tracker.model.names import find_id, fold_id, plain_signs, unknown
from tracker.model.text import msg
from tracker.reading.fields import Field
from tracker.reading.section import Section, Source
from tracker.systems.nightprowler.rules.catalogue import NONE, Catalogue, weapon_names
from tracker.systems.nightprowler.rules.editions import EDITION, NEWER_WEAPONS
from tracker.systems.nightprowler.rules.ignored import Written, report_ignored, without
from tracker.systems.nightprowler.rules.ignored_settings import report_ignored_settings
from tracker.systems.nightprowler.rules.keys import COST_FIELDS, COSTS, ID_FIELD, fields_of
from tracker.systems.nightprowler.rules.settings import SETTING

TABLES = ("technique", "family", "weapon", "school", "effect")

_FILES = ("techniques.toml", "weapons.toml", "schools.toml", "effects.toml")

Tables = dict[str, dict[str, Data]]
"""By kind, then by id. A table holds only the keys that were written."""


@cache
def built_in() -> Tables:
    source = Source("nightprowler")
    texts = ((Path(__file__).parent / name).read_text(encoding="utf-8") for name in _FILES)
    layers = [Section(tomllib.loads(text), source) for text in texts]
    tables = _laid_over({kind: {} for kind in TABLES}, layers, {}, {})
    source.raise_faults()
    return tables


def read_tables(
    layers: Sequence[Section], settings: Data, hooks: Mapping[str, Sequence[str]]
) -> Data:
    """The built-in tables under the GM's. A later layer wins, key by key.

    `hooks` gives the id of each hook, and the keys of a Technique that it has no use for.
    """
    written: Written = {}
    tables: Data = _laid_over(built_in(), layers, {"hook": hooks}, written) | {"edition": EDITION}
    if not any(layer.source.faults for layer in layers):
        report_ignored_settings(layers, settings, tables, written, built_in())
        if written:
            report_ignored(Catalogue(tables, settings), written, layers, hooks, built_in())
    return tables


def read_weapon(section: Section, tables: Mapping[str, Any], base: Data) -> Data | None:
    """A fighter's own weapon, written over `base`. None if it has no known family."""
    fields = [each for each in fields_of("weapon", tables) if each.key != "aliases"]
    table = base | _read_table(section, fields)
    _require_family(section, table)
    if "family" not in table:
        return None
    _check_weapon(section, table, tables["family"])
    return table


def _laid_over(
    below: Tables, layers: Sequence[Section], more_ids: Mapping[str, Any], written: Written
) -> Tables:
    tables = {kind: dict(below[kind]) for kind in TABLES}
    groups = [(kind, layer.child(kind)) for layer in layers for kind in TABLES]
    # Every id is known before any table is read, so that order in a file never matters.
    ids = {kind: dict.fromkeys(below[kind]) for kind in TABLES}
    for kind, group in groups:
        ids[kind] |= dict.fromkeys(filter(_may_be_id, map(fold_id, group)))
    weapons: dict[str, Section] = {}
    for kind, group in groups:
        if not group.data:
            continue
        sections = _read_group(kind, group, fields_of(kind, {**ids, **more_ids}), tables[kind])
        for key, section in sections.items():
            written.setdefault((kind, key), []).append(section)
        weapons |= sections if kind == "weapon" else {}
    # Last, since a later layer may give a family what its weapon asks of it.
    for key, section in weapons.items():
        _check_weapon(section, tables["weapon"][key], tables["family"])
    return tables


def _may_be_id(word: str) -> bool:
    return not (word.isdigit() or word == NONE or "$" in word)


def _read_group(
    kind: str, group: Section, fields: list[Field], tables: dict[str, Data]
) -> dict[str, Section]:
    """Lay the group over `tables`, and return where each id was written."""
    sections = {}
    same_as = weapon_names(tables) if kind == "weapon" else {}
    for key in group:
        section = group.child(key)
        table = _read_table(section, fields)
        entry_id = same_as.get(fold_id(key), fold_id(key))
        if same_as and entry_id in NEWER_WEAPONS and "family" in table:
            entry_id = _make_room(tables, entry_id, fold_id(key))
        try:
            earlier = tables.get(entry_id) or {"label": ID_FIELD.convert(key)}
        except BadInput as error:
            group.fault(key, error.cause)
            earlier = {"label": entry_id}
        if not _may_be_id(entry_id):
            group.fault(key, msg('"{word}" cannot be an id', word=entry_id))
        if earlier.get("lost") and table.keys() - {"label", "reminder"}:
            table = {"lost": False} | table  # the GM has filled it in
        tables[entry_id] = table = earlier | table
        sections[entry_id] = section
        if kind == "weapon":
            _require_family(section, table)
            table.setdefault("family", "empoignade")  # so that the other faults can be found
        elif kind == "technique":
            _check_technique(section, table)
    return sections


def _make_room(weapons: dict[str, Data], ours: str, own: str) -> str:
    """A whole weapon of the GM's takes nothing from one that we added later. Returns its id."""
    if ours == own and weapons.get(ours) is built_in()["weapon"][ours]:
        del weapons[ours]
    return own


def _read_table(section: Section, fields: Sequence[Field]) -> Data:
    table: Data = {}
    value: Any
    for field in fields:
        if (written := section.raw(field.key)) is None:
            continue
        if field.key in COSTS:
            value = _read_table(section.child(field.key), COST_FIELDS)
        elif isinstance(written, str) and "$" in written and field.kind not in ("name", "text"):
            value = _read_setting(section, field, plain_signs(written))
        else:
            value = section.get(field)
        if value is not None:
            table[field.key] = value
    section.finish()
    return table


def _read_setting(section: Section, field: Field, written: str) -> str | None:
    """`$name` or `-$name`, where each value of that setting would suit the key."""
    sign, _, name = written.partition("$")
    key = find_id(name, SETTING)
    if key is None:
        section.fault(field.key, unknown(msg("unknown setting"), name, SETTING).cause)
        return None
    setting = SETTING[key]
    if setting.kind == "int":
        lowest = -setting.high if sign else setting.low
        suits = field.kind == "dice" or (field.kind == "int" and lowest >= field.low)
    else:
        suits = not sign and setting.kind == field.kind and {*setting.choices} <= {*field.choices}
    if not suits or sign not in ("", "-"):
        section.fault(field.key, msg('the setting "{key}" does not suit this key', key=key))
        return None
    return f"{sign}${key}"


def _require_family(section: Section, table: Data) -> None:
    if "family" not in table and "family" not in section:
        section.fault("", msg('the key "{key}" is missing', key="family"))


def _check_weapon(section: Section, table: Data, families: Mapping[str, Data]) -> None:
    """`back` and `light` pick an option of the weapon's family, which must have one."""
    family = families.get(table["family"], {})
    picked = {"back": table.get("back", NONE), "light": "light" if table.get("light") else NONE}
    for key, option in picked.items():
        if key in section and option != NONE and family.get(option, NONE) == NONE:
            cause = msg('the family "{family}" has no "{key}"', family=table["family"], key=option)
            section.fault(key, cause)


def _check_technique(section: Section, table: Data) -> None:
    """Name the keys that would silently do nothing."""
    for key, partner in (
        ("duration", "effect"),
        ("effect_on", "effect"),
        ("becomes", "effect"),
        ("parade", "target_modifier"),
        ("second_damage", "second"),
        ("pay_on_second", "second"),
    ):
        if key in section and table.get(key) and partner not in table and partner not in section:
            section.fault(key, without(partner))
