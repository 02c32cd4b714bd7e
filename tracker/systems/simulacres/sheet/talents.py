"""Talents: their levels, and where each stands for one who never learnt it."""

from collections.abc import Mapping
from typing import Any

from tracker.model.errors import BadInput
from tracker.model.fighter import Data
from tracker.model.names import find_id, plain_signs, whole_number
from tracker.model.text import msg
from tracker.reading.section import Section
from tracker.systems.simulacres.sheet.entries import by_name, entries

Talents = Mapping[str, int | None]
"""Levels by name. None is X, at which no test can succeed."""

LEVELS = (-4, -2, 0, 1, 2, 3)
BRAWLING, FIRST_AID, MEDICINE, MAGIC = "Bagarre", "Premiers soins", "Médecine", "Art magique"
_TYPES: Talents = {
    **dict.fromkeys((BRAWLING, "Athlétisme", "Discrétion", "Observation"), 0),
    **dict.fromkeys(("Armes légères", "Bouclier", "Escalade", FIRST_AID), -2),
    **dict.fromkeys(("Équitation", "Camouflage", MEDICINE), -4),
    **dict.fromkeys((MAGIC, "Serrurerie", "Alchimie")),
}


def level(written: Any) -> int | None:
    word = plain_signs(str(written))
    if word in ("x", "X"):
        return None
    if (number := whole_number(word.removesuffix(".0"))) not in LEVELS:
        raise BadInput(
            msg('a Talent stands at X, −4, −2, or 0 to +3, not "{word}"', word=word[:40])
        )
    return number


def level_text(number: int | None) -> str:
    return "X" if number is None else f"{number:+}".replace("-", "−")


def read_talents(parent: Section) -> dict[str, int | None]:
    """A fighter's own, or the untrained levels that a rule file adds."""
    return by_name(entries(parent, "talents"), level)


def untrained_levels(settings: Data, own: Talents) -> Talents:
    """`own` are those of the GM's rule files, which win."""
    book = {**_TYPES, **({MEDICINE: None} if settings["medecine_needs_talent"] else {})}
    return {name: n for name, n in book.items() if not find_id(name, own)} | dict(own)


def has_learnt(talents: Talents, name: str) -> bool:
    """Whether a sheet has this Talent at 0 or better. A full sheet lists the others too."""
    number = talents[found] if (found := find_id(name, talents)) else None
    return number is not None and number >= 0
