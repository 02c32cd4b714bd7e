"""What is remembered of a fighter's wounds: what was tended, and which zones cannot wait."""

import msgspec
from msgspec import Struct

from tracker.model.fighter import Data, Fighter
from tracker.systems.simulacres.durations import HOUR, MINUTE, PASSE
from tracker.systems.simulacres.sheet.formula import number
from tracker.systems.simulacres.sheet.model import sheet_of

CARE = "care"
"""The mark that holds a `Care`."""


class Care(Struct, omit_defaults=True):
    """Save format. A wound is named by its track, `pv` or a zone. Times are in seconds."""

    clocks: dict[str, int] = {}
    """For each zone at 0 or less that still needs care, the time left."""
    tried: list[str] = []
    """Where first aid has been tried since the last blow."""
    treated: list[str] = []
    waited: int = 0
    """Since the last wound."""
    rested: dict[str, int] = {}
    """Towards the next point of `ps`, of `ep` and of `pv`."""
    next_therapy: int = 0
    therapy_gain: int = 0
    """The rest that is still needed before a successful therapy gives its EP."""


def care_of(fighter: Fighter) -> Care:
    """A copy, which the caller may change and keep."""
    return msgspec.convert(fighter.marks.get(CARE, {}), Care)


def delay(settings: Data, fighter: Fighter, zone: str) -> int:
    """How long a zone at 0 or less can wait. With no Résistance it is one unit all the same."""
    unit = {"tete": PASSE, "torse": MINUTE}.get(zone, HOUR)
    return unit * max(1, number(settings, sheet_of(fighter).numbers, "resistance"))
