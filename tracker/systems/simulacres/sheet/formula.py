"""A formula such as `corps+action+mineral+escalade`, and its value on a sheet."""

import re
from collections.abc import Mapping

from msgspec import Struct

from tracker.model.errors import BadInput
from tracker.model.fighter import Data
from tracker.model.names import clean, find_id, fold_id, plain_signs, unknown
from tracker.model.text import joined, msg
from tracker.systems.simulacres.names import COMPOSANTES, FAMILIES, MOYENS, NUMBERS
from tracker.systems.simulacres.sheet.model import Part, Value
from tracker.systems.simulacres.sheet.talents import Talents

NEANT = -1
_TALENT = msg("Talent")
_BONUS = re.compile(r"[+-][0-9]{1,4}(?=$|[+-])")
_ENGLISH = {
    "body": "corps",
    "instinct": "instincts",
    "heart": "coeur",
    "mind": "esprit",
    "desire": "desir",
    "plant": "vegetal",
    "human": "humain",
    "mechanical": "mecanique",
    "void": "neant",
}


class Formula(Struct, frozen=True):
    numbers: tuple[str, ...]
    """A Composante, a Moyen and a Règne, in that order."""
    talent: str = ""
    bonus: int = 0

    def __str__(self) -> str:
        words = "+".join(filter(None, (*self.numbers, self.talent)))
        return words + (f"{self.bonus:+}" if self.bonus else "")


def parse_formula(text: str, talents: Talents, *, whole: bool = True) -> Formula:
    """Unless it must be `whole`, it may do without a family. Raises BadInput."""
    numbers, named, bonus = _sorted_words(text, talents)
    chosen = []
    for family, members in FAMILIES:
        own = [each for each in numbers if each in members]
        if len(own) > 1:
            found = joined(members[each] for each in own)
            raise BadInput(
                msg("a formula takes one {family}, not {found}", family=family, found=found)
            )
        if whole and not own:
            cause = msg(
                '"{text}" has no {family}: add one of {members}',
                text=clean(text)[:80],
                family=family,
                members=joined(members),
            )
            raise BadInput(cause)
        chosen += own
    if len(named) > 1:
        cause = msg(
            "a formula takes one {family}, not {found}", family=_TALENT, found=joined(named)
        )
        raise BadInput(cause)
    return Formula(tuple(chosen), "".join(named), bonus)


def _sorted_words(text: str, talents: Talents) -> tuple[list[str], list[str], int]:
    numbers, named, bonus = list[str](), list[str](), 0
    for word in plain_signs(text).split("+"):
        # A Talent's own name may end in a number, so it is looked for first.
        if not find_id(word, talents):
            bonus += sum(map(int, _BONUS.findall(f"+{word}")))
            if word and not (word := _BONUS.sub("", f"+{word}").removeprefix("+")):
                continue
        folded = fold_id(word)
        if (key := _ENGLISH.get(folded, folded)) in NUMBERS:
            numbers.append(key)
        elif talent := find_id(word, talents):
            named.append(talent)
        else:
            raise unknown(msg("unknown word in the formula"), word, [*NUMBERS, *talents])
    return numbers, named, bonus


def lacking(formula: Formula, numbers: Mapping[str, int]) -> list[str]:
    return [key for key in formula.numbers if key not in numbers and key != "neant"]


def number(settings: Data, numbers: Mapping[str, int], key: str) -> int:
    """As the sheet gives it, or the house's figure for one that is left out."""
    if key in numbers or key == "neant":
        return numbers.get(key, NEANT)
    family = "corps" if key in COMPOSANTES else "moyen" if key in MOYENS else "regne"
    return int(settings[f"default_{family}"])


def evaluate(
    settings: Data, formula: Formula, numbers: Mapping[str, int], talents: Talents
) -> Value:
    parts = [Part(key, number(settings, numbers, key)) for key in formula.numbers]
    level = talents[formula.talent] if formula.talent else 0
    if formula.talent:
        parts.append(Part("talent", level or 0, formula.talent))
    if formula.bonus:
        parts.append(Part("bonus", formula.bonus))
    return Value(
        tuple(parts),
        level or 0,
        "physical" if "corps" in formula.numbers else "mental",
        passive="resistance" in formula.numbers,
        hopeless=level is None,
    )
