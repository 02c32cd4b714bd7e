"""What can be tested on a sheet: a ready test by its name, or any formula."""

from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.names import find_id, fold_id
from tracker.model.text import Arg, Msg, joined, msg, verbatim
from tracker.systems.simulacres.names import NUMBERS, TESTS
from tracker.systems.simulacres.rules.profile import profile
from tracker.systems.simulacres.sheet.book import Book
from tracker.systems.simulacres.sheet.formula import Formula, evaluate, lacking, parse_formula
from tracker.systems.simulacres.sheet.model import Part, Sheet, Value, sheet_of
from tracker.systems.simulacres.sheet.reader import CHOC, EXTRAS
from tracker.systems.simulacres.sheet.talents import MAGIC, Talents
from tracker.systems.simulacres.sheet.values import every_talent

MAGIC_RESISTANCE = "magic-resistance"
LEAST_MAGIC_RESISTANCE = 6
_AGAINST_MAGIC = Formula(("esprit", "resistance", "humain"), MAGIC)
_READY = {**TESTS, MAGIC_RESISTANCE: msg("Magic resistance")}
_OTHER_WORDS = {"combat": "melee", "resistance-magique": MAGIC_RESISTANCE}


def levels(book: Book, sheet: Sheet) -> Talents:
    """Every Talent that this fighter can try: those of the sheet first."""
    return every_talent(sheet.talents, book.untrained)


def ready_tests(book: Book, fighter: Fighter) -> dict[str, tuple[Msg, Value]]:
    """The name and the value of each test that needs no formula, by id."""
    sheet, who = sheet_of(fighter), profile(fighter)
    usual = (who.value("attaque"), who.value("tir"), sheet.choc, magic_resistance(book, fighter))
    tests = {key: (_READY[key], value) for key, value in zip(_READY, usual, strict=True)}
    tests |= {fold_id(name): (verbatim(name), value) for name, value in sheet.tests.items()}
    for attack in sheet.attacks if len(sheet.attacks) > 1 else ():
        if attack.name:
            value = attack.tir if attack.ranged else attack.melee
            tests.setdefault(fold_id(attack.name), (verbatim(attack.name), value))
    return tests


def find_stat(book: Book, fighter: Fighter, word: str) -> str:
    """The id of a ready test, or a formula in its usual order. Raises BadInput."""
    sheet, ready = sheet_of(fighter), ready_tests(book, fighter)
    if found := find_id(word, ready) or _OTHER_WORDS.get(fold_id(word)):
        return found
    talents = levels(book, sheet)
    trade = fold_id(sheet.metier)
    if trade and trade in map(fold_id, word.split("+")) and not find_id(trade, talents):
        raise BadInput(msg("a Métier adds nothing to a test: name one of its Talents"))
    formula = parse_formula(word, talents, whole=not sheet.grade)
    require(sheet, formula)
    return str(formula)


def require(sheet: Sheet, formula: Formula) -> None:
    """Raises BadInput if the sheet lacks a value of the formula, and has no ready one for it."""
    missing = lacking(formula, sheet.numbers)
    if missing and not _stand_in(sheet, formula):
        names = joined(NUMBERS[key] for key in missing)
        raise BadInput(msg("the sheet gives no {what}", what=names))


def named_value(book: Book, fighter: Fighter, stat: str | int) -> tuple[Msg, Value]:
    """For a number, or for an id that `find_stat` gave."""
    if isinstance(stat, int):
        return msg("Test"), Value((Part("", stat),))
    if ready := ready_tests(book, fighter).get(stat):
        return ready
    sheet = sheet_of(fighter)
    formula = parse_formula(stat, levels(book, sheet), whole=False)
    return formula_name(formula), formula_value(book, sheet, formula)


def formula_name(formula: Formula) -> Msg:
    words: list[Arg] = [NUMBERS[key] for key in formula.numbers]
    words += [formula.talent] if formula.talent else []
    return verbatim(joined(words, " + ")) if words else msg("Test")


def formula_value(book: Book, sheet: Sheet, formula: Formula) -> Value:
    """A value that the sheet lacks counts as the house's figure. `require` refuses it instead."""
    value = evaluate(book.settings, formula, sheet.numbers, levels(book, sheet))
    if lacking(formula, sheet.numbers) and (parts := _stand_in(sheet, formula)):
        bonus = (Part("bonus", formula.bonus),) if formula.bonus else ()
        return Value((*parts, *bonus), effort=value.effort, passive=value.passive)
    return value


def magic_resistance(book: Book, fighter: Fighter) -> Value:
    sheet, least = sheet_of(fighter), Part("", LEAST_MAGIC_RESISTANCE)
    if sheet.magic_resistance is not None:
        return Value((Part("", sheet.magic_resistance),), passive=True)
    if sheet.grade:
        return Value((_graded(sheet),), passive=True)
    if fighter.full["ep"] and (art := find_id(MAGIC, sheet.talents)):
        formula = Formula(_AGAINST_MAGIC.numbers, art)
        value = evaluate(book.settings, formula, sheet.numbers, sheet.talents)
        if not value.hopeless and value.total > least.value:
            return value
    return Value((least,), passive=True)


def _stand_in(sheet: Sheet, formula: Formula) -> tuple[Part, ...]:
    """The ready value that a quick NPC, a creature or an extra rolls in place of a formula."""
    if formula == CHOC and sheet.choc.parts[0].id == "":
        return sheet.choc.parts
    if "perception" in formula.numbers and (name := find_id("perception", sheet.tests)):
        return sheet.tests[name].parts
    return (_graded(sheet),) if sheet.grade else ()


def _graded(sheet: Sheet) -> Part:
    return Part(sheet.grade, EXTRAS[sheet.grade]["test"])
