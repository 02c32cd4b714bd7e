"""Fatigue: an effect whose malus grows by one with each failed test of effort or of sleep."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.model.facts import Affected
from tracker.model.fighter import Effect, Fighter
from tracker.model.text import Num, msg

if TYPE_CHECKING:
    from tracker.systems.solomon_kane import Combat

FATIGUE = "fatigue"


def tire(fight: Combat, fighter: Fighter) -> None:
    before = fighter.effect(FATIGUE) or Effect(FATIGUE)
    malus = before.mod - 1
    fight.emit(Affected(fighter.id, Effect(FATIGUE, mod=malus)))
    text = msg("{who} tires: {malus} on every test, until a rest.", who=fighter, malus=Num(malus))
    fight.say(text, rule=FATIGUE)


def give_malus(fight: Combat, fighter: Fighter) -> None:
    """The GM has given the effect by name. With no `mod` of its own, it is one disadvantage."""
    if (effect := fighter.effect(FATIGUE)) and not effect.mod:
        fight.emit(Affected(fighter.id, replace(effect, mod=-1)))
