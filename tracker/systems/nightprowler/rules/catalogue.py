"""Techniques, families, weapons, schools and effects, as one fight's rules have them."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct

from tracker.model.errors import BadInput
from tracker.model.fighter import Data
from tracker.model.names import clean, fold_id
from tracker.model.text import Msg, msg
from tracker.systems.nightprowler.rules.editions import edition_of, label_today

ATTITUDES = ("offensive", "defensive", "mouvement")
FISTS = "poings"
DUAL = "dual"
NONE = "none"
"""In a rule file, takes away an effect or an option that an earlier layer gave."""

SPENDS = ("mordant", "vista", "flank", "sprint", "coup-bas", "bluff", "ruse")
"""These are declared after the reveal. A `[technique]` table of the same id sets the cost."""

Cost = Mapping[str, int]
FREE: Cost = {}


class Entry(Struct, frozen=True, dict=True):
    id: str = ""
    label: str = ""

    @cached_property
    def name(self) -> Msg:
        return Msg(self.label)


class Technique(Entry, frozen=True):
    """Any option, the Attitudes too. docs/house-rules.md explains each key."""

    kind: Literal["attack", "defensive", "move"] = "attack"
    lost: bool = False
    reminder: str = ""
    needs: tuple[str, ...] = ()
    reaches: bool = False
    metres: int = 0
    cost: dict[str, int] = {}
    first_cost: dict[str, int] | None = None
    repeat: int = 1
    reaction: bool = False
    reaction_cost: int = 1
    modifier: int = 0
    target_modifier: int = 0
    parade: int = 0
    opponents_modifier: int = 0
    feint: int = 0
    qualite: int = 0
    opening: int = 0
    ecart: int = 0
    deals: Literal["weapon", "sante", "fatigue", "both", "nothing"] = "weapon"
    damage: str | int = 0
    multiplier: int = 1
    ignores_armour: bool = False
    lands_first: bool = False
    effect: str = ""
    effect_on: Literal["target", "self"] = "target"
    duration: int = 0
    becomes: str = ""
    second: Literal["never", "always", "on-win"] = "never"
    second_modifier: int = -2
    second_parade: int = 1
    second_damage: int = 0
    pay_on_second: bool = False
    hook: str = ""

    @property
    def harmless(self) -> bool:
        """Whether no damage can ever come of it."""
        return (self.kind == "move" or self.deals == "nothing") and self.second == "never"

    def price(self, first_passe: bool) -> Cost:
        return self.first_cost if first_passe and self.first_cost is not None else self.cost


class Family(Entry, frozen=True):
    allonge: int = 0
    damage: str | int = 0
    ranged: bool = False
    bare: bool = False
    deals: Literal["weapon", "sante", "fatigue", "both"] = "weapon"
    option_4: str = ""
    option_5: str = ""
    hammer: str = ""
    spike: str = ""
    light: str = ""


class Weapon(Entry, frozen=True, cache_hash=True):
    """Complete: what its table leaves out has come from its family."""

    family: str = ""
    allonge: int = 0
    damage: str | int = 0
    ranged: bool = False
    bare: bool = False
    option_4: str = ""
    option_5: str = ""

    def longer_than(self, other: "Weapon") -> int:
        """The lead in Allonge. Against bare hands, a weapon counts as 1 at least."""
        if self.bare == other.bare:
            return self.allonge - other.allonge
        if self.bare:
            return self.allonge - max(1, other.allonge)
        return max(1, self.allonge) - other.allonge


class School(Entry, frozen=True):
    option_6: str = ""
    bluff_second: bool = False
    ruse_effect: str = ""


class Condition(Entry, frozen=True):
    """What an effect does while it lasts."""

    modifier: int = 0
    attack_modifier: int = 0
    sante: int = 0
    fatigue: int = 0
    duration: int = 0
    until_mouvement: bool = False
    stacks: bool = False
    vista: bool = False


E = TypeVar("E", bound=Entry)


class Catalogue:
    def __init__(self, rules: Data, settings: Data) -> None:
        self._rules, self.settings = rules, settings
        self._carried: dict[int, tuple[Weapon, Data]] = {}
        try:
            self.edition = edition_of(rules)
            self.techniques = self._entries("technique", Technique)
            self.families = self._entries("family", Family)
            self.schools = self._entries("school", School)
            self.effects = self._entries("effect", Condition)
            self.weapon_tables: dict[str, Data] = rules["weapon"]
            self.fists = self.weapon(self.weapon_tables[FISTS])
            prices = (e.price(first) for e in self.techniques.values() for first in (True, False))
            self.paid_from = sorted({track for price in prices for track in price})
            """The tracks that some option costs."""
            self.changing = {key for key, each in self.techniques.items() if each.becomes}
            self.spend_costs = dict.fromkeys(SPENDS, FREE) | self._costs_of_spends()
        except (KeyError, TypeError, AttributeError, ValueError) as error:
            cause = msg("the rules in this save are damaged ({why})", why=clean(str(error)))
            raise BadInput(cause) from error

    def lasts(self, effect: str) -> int | None:
        """The Passes of an effect that no Technique started, or None if it has no timer."""
        known = self.effects.get(effect) if self.edition > 1 else None
        return (known and known.duration) or None

    def given(self, *, shots: bool = True) -> set[str]:
        """The Techniques that are an Attitude, or the option of a family, a weapon or a school.

        Without `shots`, the families and weapons that shoot give none.
        """
        keys = ("option_4", "option_5", "option_6", "hammer", "spike", "light", "becomes")
        kinds = ("family", "weapon", "school", "technique")
        tables = (
            table
            for kind in kinds
            for name, table in self._rules[kind].items()
            if shots or not self._shoots(kind, name)
        )
        return {*ATTITUDES, *(table[key] for table in tables for key in keys if key in table)}

    def _shoots(self, kind: str, name: str) -> bool:
        if kind == "weapon":
            return self.families[self.weapon_tables[name]["family"]].ranged
        return kind == "family" and self.families[name].ranged

    def carried(self, sheet: Data) -> Weapon:
        """The weapon on a fighter's sheet."""
        if (known := self._carried.get(id(sheet))) is None:
            # The sheet is kept too, so that no other object takes its `id`.
            known = self._carried[id(sheet)] = Weapon(**sheet["weapon"]), sheet
        return known[0]

    def ruled(self, technique: str, ruling: Data) -> Technique:
        """A Technique with the GM's ruling laid over it."""
        return self._entry(technique, self._rules["technique"][technique] | ruling, Technique)

    def weapon(self, table: Data) -> Weapon:
        table = self._settled(table)
        family = self.families[table["family"]]
        back = {"hammer": family.hammer, "spike": family.spike}.get(table.get("back", ""))
        light = family.light if table.get("light") else ""
        return Weapon(
            label=table.get("label", family.label),
            family=family.id,
            allonge=table.get("allonge", family.allonge),
            damage=table.get("damage", family.damage),
            ranged=family.ranged,
            bare=family.bare,
            option_4=table.get("option_4", back or family.option_4),
            option_5=table.get("option_5", light or family.option_5),
        )

    def _costs_of_spends(self) -> dict[str, Cost]:
        settings = self.settings
        costs: dict[str, Cost] = {
            "mordant": {"cs": settings["mordant_cost"]},
            "vista": {"cl": settings["vista_cost"]},
        }
        if settings["coup_bas_cost"]:
            costs["coup-bas"] = {settings["coup_bas_cercle"]: settings["coup_bas_cost"]}
        priced = [each for each in SPENDS if "cost" in self._rules["technique"].get(each, ())]
        if priced and self.edition > 1:
            costs |= {each: self.techniques[each].cost for each in set(priced) - self.given()}
        return costs

    def _entries(self, kind: str, shape: type[E]) -> dict[str, E]:
        return {
            key: self._entry(
                key, table | {"label": label_today(kind, table.get("label", key))}, shape
            )
            for key, table in self._rules[kind].items()
        }

    def _entry(self, entry_id: str, table: Data, shape: type[E]) -> E:
        return msgspec.convert(self._settled(table) | {"id": entry_id}, shape)

    def _settled(self, table: Data) -> Data:
        """The table with each `$setting` replaced by its value."""
        return {
            key: value if key in ("label", "reminder") else self._value(value)
            for key, value in table.items()
        }

    def _value(self, value: Any) -> Any:
        if isinstance(value, dict):
            return self._settled(value)
        if isinstance(value, str) and value.startswith(("$", "-$")):
            setting = self.settings[value.lstrip("-$")]
            value = -setting if value[0] == "-" else setting
        return "" if value == NONE else value


def weapon_names(weapons: Mapping[str, Data]) -> dict[str, str]:
    """Each word for a weapon, with its id. A weapon's own name wins over another's alias."""
    aliases = {alias: key for key, table in weapons.items() for alias in table.get("aliases", ())}
    labels = {fold_id(table["label"]): key for key, table in weapons.items()}
    return aliases | labels | {key: key for key in weapons}
