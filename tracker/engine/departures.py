"""Leaving a fight: in flight, as a prisoner, or taken out by the GM."""

from collections.abc import Sequence
from typing import Any

from tracker.engine.fight import Fight
from tracker.engine.groups import about, by_sight
from tracker.model.fighter import Fate, Fighter
from tracker.model.text import msg

_SENTENCES = {
    "fled": (msg("{who} flees."), msg("{who} flee.")),
    "surrendered": (msg("{who} surrenders."), msg("{who} surrender.")),
    "removed": (msg("{who} leaves the fight."), msg("{who} leave the fight.")),
}


def leave(fight: Fight[Any], group: Sequence[Fighter], fate: Fate) -> None:
    """Take them out of the fight, with one line for all. A step may call it too."""
    for part in by_sight(group):
        fight.say(about(part, *_SENTENCES[fate]), "departure")
        for fighter in part:
            fight.set_status(fighter, "gone", fate)
