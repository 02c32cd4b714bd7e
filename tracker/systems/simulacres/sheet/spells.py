"""Spells as data: the `[spell.ID]` tables of our own file and of the GM's rule files."""

import re
from typing import Any, Literal

from msgspec import Struct

from tracker.model import limits
from tracker.model.errors import BadInput
from tracker.model.fighter import Data
from tracker.model.names import fold_id, fold_name
from tracker.model.text import msg
from tracker.reading.fields import Field
from tracker.reading.section import Section
from tracker.systems.simulacres.durations import PASSE, parse_duration
from tracker.systems.simulacres.names import COMPOSANTES
from tracker.systems.simulacres.sheet.entries import NAME, converted
from tracker.systems.simulacres.sheet.formula import parse_formula
from tracker.systems.simulacres.sheet.model import Damage
from tracker.systems.simulacres.sheet.notation import single_damage
from tracker.systems.simulacres.sheet.values import TEXT

_PER_MARGIN = re.compile(r"(?:([0-9]{1,4}) ?[x×*] ?)?mr ?(?=\D|$)(.*)")
_TARGETS = ("foe", "ally", "self")
_FIELDS = (
    NAME,
    Field("school", "name", msg("School"), ""),
    Field("level", "int", msg("Level"), 1, low=1, high=3),
    Field(
        "target",
        "id",
        msg("Target"),
        choices=_TARGETS,
        aliases={"ennemi": "foe", "allié": "ally", "soi": "self"},
    ),
    Field(
        "resistance",
        "id",
        msg("Résistance"),
        "none",
        choices=("none", "magic", *COMPOSANTES),
        aliases={"aucune": "none", "magie": "magic"},
    ),
    Field("mind", "bool", msg("A mind spell"), False),
    Field("psionic", "bool", msg("Psionic"), False),
    Field("blast", "bool", msg("It hits every zone"), False),
    Field("effect", "name", msg("Effect"), ""),
    Field("mod", "int", msg("Modifier"), 0, low=-20, high=20),
    Field("each", "int", msg("PV each passe"), 0, low=-20, high=20),
    Field("busy", "bool", msg("The target cannot act"), False),
    TEXT,
)


class Spell(Struct, frozen=True, omit_defaults=True):
    """A fight's rules keep it as JSON, so these fields are save format."""

    name: str
    formula: tuple[str, ...]
    target: Literal["foe", "ally", "self"]
    school: str = ""
    level: int = 1
    time: int = PASSE
    """In seconds."""
    resistance: str = "none"
    """`magic`, or the Composante that it attacks as a mental attack does."""
    mind: bool = False
    psionic: bool = False
    damage: Damage = Damage()
    heal: Damage = Damage()
    blast: bool = False
    effect: str = ""
    mod: int = 0
    each: int = 0
    busy: bool = False
    duration: int = 0
    """Of the effect, in seconds. At 0 it lasts until it is cleared."""
    per_margin: bool = False
    """The duration is multiplied by the caster's MR."""
    note: str = ""


def read_spells(layer: Section) -> dict[str, Spell]:
    """By id. Each table is a whole spell, which replaces an earlier one of the same id."""
    listed = layer.child("spell")
    spells = {}
    for key in listed:
        if not re.fullmatch(r"[^\W\d][\w' -]*", fold_name(key)) or len(key) > limits.NAME_LENGTH:
            listed.fault(key, msg("a spell's id is a short name that starts with a letter"))
        spells[fold_id(key)] = _read(listed.child(key), key[: limits.NAME_LENGTH])
    return spells


def _read(section: Section, key: str) -> Spell:
    keys = section.read(_FIELDS)
    damage, heal = (converted(section, each, _damage, Damage()) for each in ("damage", "heal"))
    duration, per_margin = converted(section, "duration", _duration, (0, False))
    formula: tuple[str, ...] = converted(section, "formula", _formula, ())
    time = converted(section, "time", lambda text: parse_duration(TEXT.convert(text)), PASSE)
    section.finish()
    keys["name"] = keys["name"] or key
    keys["target"] = keys["target"] or ("ally" if heal.columns else "foe")
    spell = Spell(
        **keys,
        formula=formula,
        time=max(PASSE, time),
        damage=damage,
        heal=heal,
        duration=duration,
        per_margin=per_margin,
    )
    _check(section, spell, keys)
    return spell


def _check(section: Section, spell: Spell, keys: Data) -> None:
    """Refuse what is missing, and each key that the others would leave with nothing to do."""
    for key in ("formula", "school"):
        if key not in section:
            section.fault("", msg('the key "{key}" is missing', key=key))
    needs = dict.fromkeys(("mod", "each", "busy", "duration"), "effect") | {"blast": "damage"}
    for key, other in needs.items():
        if key in section and other not in section:
            section.fault(key, msg('this does nothing without the key "{key}"', key=other))
    if spell.damage.columns and spell.heal.columns:
        section.fault("heal", msg("a spell harms or heals, not both"))
    if keys["resistance"] != "none" and spell.target == "self":
        section.fault("resistance", msg("a caster does not resist a spell of their own"))


def _damage(written: Any) -> Damage:
    return single_damage(TEXT.convert(written))


def _formula(written: Any) -> tuple[str, ...]:
    formula = parse_formula(TEXT.convert(written), {})
    if formula.bonus:
        raise BadInput(msg("a spell's formula takes no number: the caster's skill is added to it"))
    return formula.numbers


def _duration(written: Any) -> tuple[int, bool]:
    """Such as `3 passes`, `MR minutes` or `2 x MR passes`."""
    text = fold_name(TEXT.convert(written))
    if found := _PER_MARGIN.fullmatch(text):
        return parse_duration(f"{found[1] or 1} {found[2]}"), True
    return parse_duration(text), False
