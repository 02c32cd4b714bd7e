"""Reading weapons: a name from the catalogue, damage in the book's notation, or a table."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tracker.model.errors import BadInput
from tracker.model.fighter import Data
from tracker.model.names import find_id, fold_id, unknown
from tracker.model.text import msg, verbatim
from tracker.reading.fields import Field
from tracker.reading.section import Section
from tracker.systems.simulacres.names import POINTS
from tracker.systems.simulacres.sheet.entries import NAME, converted
from tracker.systems.simulacres.sheet.formula import Formula
from tracker.systems.simulacres.sheet.model import Attack, Damage, Effort, Part, Poison, Value
from tracker.systems.simulacres.sheet.notation import Written, parse_damage, single_damage
from tracker.systems.simulacres.sheet.talents import BRAWLING, Talents
from tracker.systems.simulacres.sheet.values import TEXT, Owner, Recipe, cooked, read_recipe
from tracker.systems.simulacres.table import parse_column

BARE_HANDS = "poing"
MOST_ATTACKS = 40
VIRULENCE = Field("virulence", "int", msg("Virulence"), 0, high=6)
_SKILLS = ("brawling", "light", "other", "expert")
_KEYS = (
    NAME,
    Field("skill", "id", msg("Talent"), "other", choices=_SKILLS),
    Field("ranged", "bool", msg("Tir"), False),
    Field("firearm", "bool", msg("Firearm"), False),
    Field("magic", "bool", msg("Magic weapon"), False),
    TEXT,
)
MALUS = Field("malus", "int", msg("Malus"), 0, low=-20, high=0)


@cache
def catalogue() -> dict[str, Data]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@cache
def weapon_field() -> Field:
    aliases = {alias: name for name, entry in catalogue().items() for alias in entry["aliases"]}
    labels = {
        name: verbatim(f"{name} · {Damage(entry['pv'], entry.get('ps', ''))}")
        for name, entry in catalogue().items()
    }
    return Field(
        "weapon",
        "custom",
        msg("Weapon"),
        BARE_HANDS,
        choices=tuple(labels),
        aliases=aliases,
        labels=labels,
        inner_keys=("damage",),
    )


def weapon_talents(settings: Data) -> Talents:
    """Each weapon of the catalogue is also a Talent. These are their untrained levels."""
    skills = {name: entry.get("skill", "other") for name, entry in catalogue().items()}
    return {name: settings[f"untrained_{skill}"] for name, skill in skills.items()}


def read_attacks(fighter: Section, owner: Owner) -> tuple[Attack, ...]:
    """Those of `weapon`, then those of `weapons`. The first is in hand."""
    held, listed = fighter.raw("weapon"), fighter.raw("weapons")
    if isinstance(listed, str) and "[" not in listed:
        listed = [word for word in listed.split(",") if word.strip()]
    listed = listed if isinstance(listed, list) else [listed] if listed else []
    others = [
        attack
        for index, written in enumerate(listed[: MOST_ATTACKS + 1])
        for attack in _read(written, fighter, ("weapons", index), owner)
    ]
    word = fold_id(held) if isinstance(held, str) else None
    if first := [each for each in others if fold_id(each.name) == word][:1]:
        others.remove(first[0])
    elif held is not None:
        first = _read(held, fighter, ("weapon",), owner)
    if len(first) + len(others) > MOST_ATTACKS:
        fighter.fault("weapons", msg("a sheet holds at most {most} attacks", most=MOST_ATTACKS))
    return tuple([*first, *others] or _read(BARE_HANDS, fighter, ("weapon",), owner))


def _read(
    written: Any, fighter: Section, path: tuple[str | int, ...], owner: Owner
) -> list[Attack]:
    try:
        table = written if isinstance(written, dict) else _table_for(TEXT.convert(written))
    except BadInput as error:
        fighter.fault(str(path[0]), error.cause)
        return []
    in_place = path == ("weapon",) and table is written
    place = (*fighter.path, *path)
    section = fighter.child("weapon") if in_place else Section(table, fighter.source, place)
    return _from_table(section, owner)


def _listed_as(word: str) -> Data:
    """The catalogue's entry for this name, or an empty table."""
    field = weapon_field()
    if not (found := find_id(word, (*field.choices, *field.aliases))):
        return {}
    name = field.aliases.get(found, found)
    return {"name": name} | {k: v for k, v in catalogue()[name].items() if k != "aliases"}


def _table_for(text: str) -> Data:
    if entry := _listed_as(text):
        return entry
    if not parse_damage(text)[0].damage.columns:
        raise unknown(msg("unknown weapon"), NAME.convert(text[:80]), weapon_field().choices)
    return {"damage": text}


def _from_table(section: Section, owner: Owner) -> list[Attack]:
    keys, recipe = section.read(_KEYS), read_recipe(section, owner)
    venom = _read_venom(section.child("venom")) if "venom" in section else None
    columns = {key: converted(section, key, _column, "") for key in POINTS}
    plain = [Written("", Damage(**columns))]
    written = converted(section, "damage", lambda text: parse_damage(TEXT.convert(text)), plain)
    section.raw("venom")
    section.finish()
    if "damage" in section and any(columns.values()):
        section.fault("damage", msg("give the damage or the columns, not both"))
    elif "damage" in section:  # a bow with damage of its own is still a bow
        keys |= {k: v for k, v in _listed_as(keys["name"]).items() if k not in section}
    elif not any(section.raw(key) for key in POINTS):
        if entry := _listed_as(keys["name"]):
            keys |= {key: value for key, value in entry.items() if key not in section}
            written = [Written("", Damage(entry["pv"], entry.get("ps", "")))]
        elif not venom:
            section.fault("", msg('a weapon needs a column, such as pv = "F"'))
    return [_attack(keys, each, recipe, venom, owner, len(written) > 1) for each in written]


def _column(written: Any) -> str:
    word = TEXT.convert(written)
    column = parse_column(word.strip("[]")) or ""
    if word and not column:
        raise BadInput(
            msg('"{word}" is not a column from A to K, such as F or A-3', word=word[:40])
        )
    return column


def _read_venom(section: Section) -> Poison:
    damage = converted(section, "damage", lambda text: single_damage(TEXT.convert(text)), Damage())
    venom = Poison(section.get(VIRULENCE), damage, section.get(MALUS))
    if "damage" not in section and not venom.malus:
        section.fault("", msg("a venom needs its damage or its malus"))
    section.finish()
    return venom


def _attack(
    keys: Data, written: Written, recipe: Recipe, venom: Poison | None, owner: Owner, several: bool
) -> Attack:
    name = (written.label or keys["name"]) if several else (keys["name"] or written.label)
    remarks = (written.label if written.label != name else "", written.note, keys["note"])
    ranged = keys["ranged"] or keys["firearm"]
    if recipe.talent is None:
        names = (name, *([BRAWLING] if keys["skill"] == "brawling" else []))
        learnt = next(filter(None, (find_id(each, owner.talents) for each in names)), None)
        recipe = replace(recipe, talent=learnt or owner.weapon_talent)
    # Its own formula or total is for the way that it is made to be used.
    other_way = replace(recipe, formula=None, total=None)
    return Attack(
        name,
        written.damage,
        _value("melee", other_way if ranged else recipe, keys["skill"], owner),
        _value("tir", recipe if ranged else other_way, keys["skill"], owner),
        ranged,
        shoots=keys["skill"] != "brawling" or ranged or _has_ready_shot(owner),
        trained=recipe.talent is not None,
        firearm=keys["firearm"],
        magic=keys["magic"],
        venom=venom,
        note=", ".join(filter(None, remarks)),
    )


def _has_ready_shot(owner: Owner) -> bool:
    """A grade or a creature's combat value says nothing of having something to throw."""
    return "tir" in owner.ready and not owner.ready["tir"].id


def _value(test: str, recipe: Recipe, skill: str, owner: Owner) -> Value:
    effort: Effort = "physical" if recipe.hindered else ""
    if recipe.formula is None and recipe.total is None and (ready := owner.ready.get(test)):
        value = cooked(replace(recipe, total=ready.value), owner)
        return replace(value, parts=(ready, *value.parts[1:]), effort=effort)
    if recipe.total is not None:
        return replace(cooked(recipe, owner), effort=effort)
    moyen = "action" if test == "melee" else "perception"
    regne = "humain" if test == "melee" and skill == "brawling" else "mecanique"
    malus = owner.settings[f"untrained_{'other' if skill == 'expert' else skill}"]
    # A formula of the GM's own is complete as it stands.
    untrained = None if recipe.formula else Part("untrained", malus)
    formula = recipe.formula or Formula(("corps", moyen, regne))
    value = cooked(replace(recipe, formula=formula), owner, untrained)
    barred = recipe.talent is None and skill == "expert" and owner.settings["expert_needs_talent"]
    return replace(value, effort=effort, passive=False, hopeless=value.hopeless or barred)
