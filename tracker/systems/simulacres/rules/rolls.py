"""Any test: its value, its margin, its criticals, and the book's word for the result."""

from collections.abc import Mapping, Sequence

from tracker.model.fighter import Data
from tracker.model.text import Msg, Term, msg, verbatim
from tracker.systems.simulacres.names import GRADES, NUMBERS
from tracker.systems.simulacres.rules import armour
from tracker.systems.simulacres.rules.profile import Profile
from tracker.systems.simulacres.sheet.model import Part, Value

MOST_WOUND_MALUS = 4
DIFFICULTIES: Mapping[str, Term] = {
    "tres-facile": Term(4, msg("Très facile"), "difficulty"),
    "facile": Term(2, msg("Facile"), "difficulty"),
    "aise": Term(1, msg("Aisé"), "difficulty"),
    "normal": Term(0, msg("Normal"), "difficulty"),
    "malaise": Term(-1, msg("Malaisé"), "difficulty"),
    "difficile": Term(-2, msg("Difficile"), "difficulty"),
    "tres-difficile": Term(-4, msg("Très difficile"), "difficulty"),
}
_SUCCESSES = ((6, msg("Excellent")), (4, msg("Très bon")), (2, msg("Bon")), (0, msg("Normal")))
_FAILURES = ((4, msg("Très mauvais")), (2, msg("Mauvais")), (0, msg("Presque")))
_PARTS = {
    **NUMBERS,
    **GRADES,
    "talent": msg("Talent"),
    "untrained": msg("no Talent"),
    "bonus": msg("bonus"),
}
_GENE = msg("gêne")


def part_label(part: Part) -> Msg | None:
    return verbatim(part.name) if part.name else _PARTS.get(part.id)


def own_terms(settings: Data, who: Profile, value: Value) -> list[Term]:
    """A value with the fighter's wounds and gêne. The GM's modifiers are left to the caller."""
    terms = [Term(e.value, part_label(e), "fighter" if e.id else "") for e in value.parts]
    if who.wounded_zones and settings["wound_malus"]:
        count = min(len(who.wounded_zones), MOST_WOUND_MALUS)
        terms.append(Term(-count, msg("wounds") if count > 1 else msg("wound"), "localised"))
    if hindrance := armour.hindrance(settings, who.armour, value):
        terms.append(Term(-hindrance, _GENE, "armour"))
    return terms


def margin(settings: Data, faces: Sequence[int], value: int) -> int | None:
    """The MR, or None for a failure."""
    roll = sum(faces)
    if is_fumble(settings, faces):
        return None
    under = roll < value + settings["succeed_on_equal"]
    if under or (roll == 2 and settings["double_1_succeeds"]):
        return max(int(settings["least_margin"]), value - roll)
    return None


def failure_margin(faces: Sequence[int], value: int) -> int:
    """The ME of a throw that failed."""
    return max(0, sum(faces) - value)


def word_for(margin: int, *, passed: bool) -> Msg:
    return next(word for least, word in (_SUCCESSES if passed else _FAILURES) if margin >= least)


def is_fumble(settings: Data, faces: Sequence[int]) -> bool:
    return sum(faces) == 12 and bool(settings["double_6_fails"])


def is_critical(settings: Data, talent: int, faces: Sequence[int], widened: int = 0) -> bool:
    """For a throw that succeeded. `widened` is the Précision that was put into criticals."""
    if settings["criticals"] == "dice":
        return critical_dice(settings, talent, faces, widened) > 0
    return faces[0] == faces[1] <= max(1, _highest_double(settings, talent)) + widened


def doubles_damage(settings: Data, talent: int, faces: Sequence[int], widened: int = 0) -> bool:
    highest = _highest_double(settings, talent) + widened
    return settings["criticals"] == "doubles" and faces[0] == faces[1] <= highest


def critical_dice(settings: Data, talent: int, faces: Sequence[int], widened: int = 0) -> int:
    """How many d6 a successful roll adds to its margin."""
    level = max(0, talent)
    highest = settings["critical_roll"] + level + widened
    if settings["criticals"] == "dice" and sum(faces) <= highest:
        return int(settings["critical_dice"]) + level
    return 0


def _highest_double(settings: Data, talent: int) -> int:
    return int(settings["talent_3_double"]) if talent == 3 else max(0, talent)
