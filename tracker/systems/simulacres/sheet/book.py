"""One fight's tables: its settings, the untrained level of each Talent, and the spells."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path

import msgspec

from tracker.engine.settings import Settings
from tracker.model.fighter import Data
from tracker.reading.section import Section, Source
from tracker.systems.simulacres.sheet.model import as_data
from tracker.systems.simulacres.sheet.spells import Spell, read_spells
from tracker.systems.simulacres.sheet.talents import Talents, read_talents, untrained_levels
from tracker.systems.simulacres.sheet.values import every_talent
from tracker.systems.simulacres.sheet.weapons import weapon_talents


class Book:
    def __init__(self, rules: Data, settings: Settings) -> None:
        self.settings = settings
        self._rules = rules

    @cached_property
    def untrained(self) -> Talents:
        listed = untrained_levels(self.settings, self._rules.get("talents", {}))
        return every_talent(listed, weapon_talents(self.settings))

    @cached_property
    def spells(self) -> Mapping[str, Spell]:
        """By id. A fight keeps those that it started with."""
        return msgspec.convert(self._rules.get("spell", _own_spells()), dict[str, Spell])

    @cached_property
    def spell_words(self) -> Mapping[str, str]:
        """The id that each id or name stands for."""
        return {each.name: key for key, each in self.spells.items()} | {k: k for k in self.spells}


def read_tables(layers: Sequence[Section]) -> Data:
    """What the rule files add to a fight's rules, beside its settings. Later layers win."""
    spells, talents = dict(_own_spells()), dict[str, int | None]()
    for layer in layers:
        spells |= {key: as_data(spell) for key, spell in read_spells(layer).items()}
        talents = dict(every_talent(read_talents(layer), talents))
    return {"spell": spells} | ({"talents": talents} if talents else {})


@cache
def _own_spells() -> Data:
    file = Path(__file__).with_name("spells.toml")
    top = Section(tomllib.loads(file.read_text(encoding="utf-8")), Source(file.name))
    spells = read_spells(top)
    top.source.raise_faults()
    return {key: as_data(spell) for key, spell in spells.items()}
