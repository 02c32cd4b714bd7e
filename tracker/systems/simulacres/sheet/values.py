"""Reading how a weapon or a named test is rolled: a ready total, or a formula and its Talent."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.fighter import Data
from tracker.model.names import find_id, plain_signs, unknown, whole_number
from tracker.model.text import msg
from tracker.reading.fields import Field
from tracker.reading.section import Section
from tracker.systems.simulacres.sheet.entries import NAME, converted, entries
from tracker.systems.simulacres.sheet.formula import Formula, evaluate, parse_formula
from tracker.systems.simulacres.sheet.model import Part, Value
from tracker.systems.simulacres.sheet.talents import Talents

TALENT = Field("talent", "int", msg("Talent"), low=-4, high=3)
TEXT = Field("note", "text", msg("Note"), "")
_TOTAL = Field("test", "int", msg("Test"))
_BONUS = Field("bonus", "int", msg("Bonus"), 0, low=-99, high=99)
_HINDERED = Field("hindered", "bool", msg("Gêne counts"), True)


class Owner(Struct, frozen=True):
    """What has been read of a fighter by the time that weapons and named tests are."""

    settings: Data
    numbers: dict[str, int]
    talents: Talents
    """Those of the sheet."""
    untrained: Talents
    ready: dict[str, Part]
    """The ready totals `melee` and `tir`, or a grade's."""
    weapon_talent: int | None

    @property
    def levels(self) -> Talents:
        return every_talent(self.talents, self.untrained)


class Recipe(Struct, frozen=True):
    """The keys of a table that say how its test is made."""

    total: int | None = None
    formula: Formula | None = None
    talent: str | int | None = None
    """A name or a level."""
    bonus: int = 0
    hindered: bool = True


def every_talent(own: Talents, untrained: Talents) -> Talents:
    return {**own, **{name: n for name, n in untrained.items() if not find_id(name, own)}}


def read_recipe(section: Section, owner: Owner) -> Recipe:
    def formula_in(written: Any) -> Formula:
        return parse_formula(TEXT.convert(written), owner.levels, whole=False)

    def talent_in(written: Any) -> str | int:
        if not isinstance(written, str) or whole_number(written) is not None:
            return int(TALENT.convert(written))
        if found := find_id(written, owner.levels):
            return found
        raise unknown(msg("unknown Talent"), written, owner.levels)

    formula = converted(section, "formula", formula_in, None)
    talent = converted(section, "talent", talent_in, None)
    total, bonus = section.get(_TOTAL), section.get(_BONUS)
    if formula and total is not None:
        section.fault("test", msg("give a formula or a ready test, not both"))
    if formula and formula.talent:
        if talent not in (None, formula.talent):
            section.fault("talent", msg("the formula already names a Talent"))
        talent = formula.talent
    if formula:
        formula, bonus = Formula(formula.numbers), bonus + formula.bonus
    return Recipe(total, formula, talent, bonus, section.get(_HINDERED))


def cooked(recipe: Recipe, owner: Owner, untrained: Part | None = None) -> Value:
    """Its value. `untrained` is the malus that stands in for a Talent, if it names none."""
    name = recipe.talent if isinstance(recipe.talent, str) else ""
    level = owner.levels[name] if name else int(recipe.talent or 0)
    if recipe.formula:
        value = evaluate(owner.settings, recipe.formula, owner.numbers, {})
        talent = untrained if recipe.talent is None else Part("talent", level or 0, name)
        parts = [*value.parts, *([talent] if talent else [])]
    else:
        value, parts = Value(()), [Part("", recipe.total or 0)]
    return replace(
        value,
        parts=(*parts, *([Part("bonus", recipe.bonus)] if recipe.bonus else [])),
        talent=level or 0,
        effort=value.effort if recipe.hindered else "",
        hopeless=level is None,
    )


def read_tests(fighter: Section, owner: Owner) -> dict[str, Value]:
    """The key `tests`: for each name a number, a formula, or a table."""
    listed, tests = entries(fighter, "tests"), {}
    for name in listed:
        written = listed.raw(name)
        if isinstance(written, dict):
            section = listed.child(name)
        else:
            worded = isinstance(written, str) and whole_number(plain_signs(written)) is None
            short = {"formula" if worded else "test": written}
            section = Section(short, listed.source, (*listed.path, name))
        recipe, note = read_recipe(section, owner), section.get(TEXT)
        if "formula" not in section and "test" not in section:
            section.fault("", msg("a named test needs a formula or a ready test"))
        section.finish()
        shown = converted(Section({name: name}, listed.source, listed.path), name, NAME.convert, "")
        tests[shown] = replace(cooked(recipe, owner), note=note)
    return tests
