"""Who can cast what, what it costs, and how long it takes."""

from collections.abc import Collection

from tracker.model.fighter import Fighter
from tracker.model.names import find_id
from tracker.model.text import Msg, msg
from tracker.systems.simulacres.rules.stats import formula_value
from tracker.systems.simulacres.sheet.book import Book
from tracker.systems.simulacres.sheet.formula import Formula
from tracker.systems.simulacres.sheet.model import Part, Value, sheet_of
from tracker.systems.simulacres.sheet.spells import Spell

CASTING = "casting"
"""A mark: a spell that is under way, as its `plan` and the passes `left`."""
RITES = {"words": msg("Words"), "gestures": msg("Gestures"), "materials": msg("Materials")}
"""Each gives +1, and adds the spell's time again."""


def known_spells(book: Book, fighter: Fighter) -> dict[str, Spell]:
    return {key: book.spells[key] for key in sheet_of(fighter).spells if key in book.spells}


def refusal(book: Book, fighter: Fighter, spell: Spell) -> Msg | None:
    """Why the fighter cannot cast it now, if so."""
    schools = sheet_of(fighter).schools
    if spell.level > schools.get(find_id(spell.school, schools) or "", 0):
        return msg("not enough Énergie in {school}", school=spell.school)
    kept = 0 if book.settings["energy_last_point"] else 1
    tracks, own = fighter.tracks, ("ep",) if spell.psionic else ("ps", "ep")
    points = sum(max(0, tracks[key] - kept) for key in own) if fighter.full["ep"] else 0
    points += tracks.get("reserve", 0) + most_from_focus(fighter, spell)
    return msg("not enough points") if points < spell.level else None


def most_from_focus(fighter: Fighter, spell: Spell) -> int:
    return 0 if spell.psionic else min(fighter.tracks.get("focus", 0), spell.level - 1)


def usual_spell(book: Book, fighter: Fighter) -> str:
    """What one casts who does not say: the first that harms a foe, or else the first allowed."""
    spells = known_spells(book, fighter)
    allowed = [key for key, each in spells.items() if not refusal(book, fighter, each)]
    harmful = (key for key in allowed if spells[key].damage.columns and spells[key].target == "foe")
    return next(harmful, next(iter(allowed or spells), ""))


def spell_value(book: Book, fighter: Fighter, spell_id: str) -> Value:
    """The spell's formula and the caster's skill in it, which acts as a Talent."""
    sheet, spell = sheet_of(fighter), book.spells[spell_id]
    base, skill = formula_value(book, sheet, Formula(spell.formula)), sheet.spells.get(spell_id, 0)
    graded = base.parts[0].id == sheet.grade
    parts = base.parts if graded else (*base.parts, Part("talent", skill, spell.name))
    return Value(parts, skill, base.effort)


def casting_time(spell: Spell, rites: Collection[str], halvings: int) -> int:
    """In seconds, rounded up."""
    return -(-spell.time * (1 + len(rites)) // (1 << halvings))


def quick_margin(face: int) -> int:
    return (face + 1) // 2
