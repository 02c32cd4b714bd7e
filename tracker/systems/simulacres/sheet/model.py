"""A fighter's sheet as the rules read it. It is saved as JSON, so these fields are save format."""

from typing import Literal

import msgspec
from msgspec import Struct

from tracker.model import limits
from tracker.model.fighter import Data, Fighter
from tracker.model.names import find_id
from tracker.systems.simulacres.names import ENERGIES, NUMBERS, POINTS

Effort = Literal["physical", "mental", ""]
"""Which of an armour's hindrances a test suffers, if any."""


class Part(Struct, frozen=True, array_like=True):
    """One term of a test's value."""

    id: str
    """A key of the sheet, a grade, `combat`, `talent`, `untrained`, `bonus`, or empty."""
    value: int
    name: str = ""
    """A Talent's own name."""


class Value(Struct, frozen=True, omit_defaults=True):
    """What a fighter rolls under, before wounds, armour and circumstances."""

    parts: tuple[Part, ...]
    talent: int = 0
    """The level that sets its criticals. It is already among the parts."""
    effort: Effort = ""
    passive: bool = False
    """A test of Résistance."""
    hopeless: bool = False
    """Its Talent stands at X."""
    note: str = ""

    @property
    def total(self) -> int:
        return sum(part.value for part in self.parts)


class Damage(Struct, frozen=True, omit_defaults=True):
    """The column of the damage table that is read for each kind of points."""

    pv: str = ""
    ps: str = ""
    ep: str = ""

    @property
    def columns(self) -> dict[str, str]:
        return {key: column for key in POINTS if (column := getattr(self, key))}

    def __str__(self) -> str:
        return " ".join(
            f"{column} {key.upper()}" if column.isdigit() else f"[{column}]{key.upper()}"
            for key, column in self.columns.items()
        )


class Poison(Struct, frozen=True, omit_defaults=True):
    virulence: int = 0
    damage: Damage = Damage()
    malus: int = 0
    """On every test, until it is cured."""


class Attack(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A weapon in one fighter's hands, or a creature's bite."""

    name: str
    damage: Damage
    melee: Value
    tir: Value
    ranged: bool = False
    shoots: bool = True
    """False for bare hands."""
    trained: bool = False
    firearm: bool = False
    magic: bool = False
    venom: Poison | None = None
    note: str = ""


class Armour(Struct, frozen=True, omit_defaults=True):
    protection: int = 0
    gene: int = 0
    absorption: int = 0
    shield: int = 0
    """1 for a small one, 2 for a large one."""
    zones: tuple[int, ...] = ()
    """What is worn on each zone, in the order of `ZONES`. Empty if the sheet gives none."""
    zone_absorption: tuple[int, ...] = ()
    """As `zones`, for protection that weighs nothing."""


class Sheet(Struct, frozen=True, omit_defaults=True):
    attacks: tuple[Attack, ...]
    choc: Value
    range: str
    cover: tuple[str, ...]
    surprised: bool
    armour: Armour = Armour()
    numbers: dict[str, int] = {}
    """The Composantes, Moyens and Règnes that the sheet gives."""
    talents: dict[str, int | None] = {}
    """By name. None is the level X."""
    tests: dict[str, Value] = {}
    """Ready tests, by name."""
    energies: dict[str, int] = {}
    """Those that are rated above 0."""
    schools: dict[str, int] = {}
    spells: dict[str, int] = {}
    """The skill in each spell, by its id."""
    magic_resistance: int | None = None
    grade: str = ""
    kind: str = ""
    immune: tuple[str, ...] = ()
    metier: str = ""


_read: dict[int, tuple[Data, Sheet]] = {}
"""By the identity of a saved sheet, which never changes. Holding it keeps that identity in use."""


def sheet_of(fighter: Fighter) -> Sheet:
    saved = fighter.sheet
    if not (found := _read.get(id(saved))):
        if len(_read) > 2 * limits.FIGHTERS:
            _read.clear()
        sheet = msgspec.convert(saved if "attacks" in saved else _upgraded(fighter), Sheet)
        found = _read[id(saved)] = saved, sheet
    return found[1]


def as_data(value: Struct) -> Data:
    """Plain JSON, which comes back equal from a save."""
    data: Data = msgspec.json.decode(msgspec.json.encode(value))
    return data


def _upgraded(fighter: Fighter) -> Data:
    """A sheet of the first edition, which had one weapon and one figure of armour."""
    old, written = fighter.sheet, fighter.written
    weapon, totals = old["weapon"], old["totals"]
    values = {
        test: {"parts": totals[test], "talent": old["talent"], "hopeless": test in old["barred"]}
        for test in ("melee", "tir")
    }
    attack = {
        **values,
        "name": weapon["name"],
        "damage": {"pv": weapon["pv"], "ps": weapon["ps"]},
        "ranged": weapon["ranged"],
        "shoots": weapon["skill"] != "brawling" or "tir" in written,
        "trained": "talent" in written,
    }
    numbers = {key: written[found] for key in NUMBERS if (found := find_id(key, written))}
    return {
        **{key: old[key] for key in ("range", "cover", "surprised")},
        "attacks": [attack],
        "choc": {"parts": totals["choc"], "passive": True},
        "armour": {"protection": old["armour"]},
        "numbers": {key: int(str(n).replace(" ", "").split(".")[0]) for key, n in numbers.items()},
        "energies": {key: old[key] for key in ENERGIES if old[key]},
    }
