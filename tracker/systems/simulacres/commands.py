"""The game's own commands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.engine.command import NAME, Command, Param
from tracker.model.fighter import Fighter
from tracker.model.text import joined, msg
from tracker.systems.simulacres import rules
from tracker.systems.simulacres.names import RANGES, TESTS, ZONES
from tracker.systems.simulacres.sheet import COVER, RANGE
from tracker.systems.simulacres.wounds import has_fainted

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat


def test(fight: Combat, fighter: Fighter, name: str, modifier: int = 0) -> None:
    fight.then("trial", fighter.id, name, modifier)


def choc(fight: Combat, fighter: Fighter) -> None:
    if not has_fainted(fighter):
        fight.refuse(msg("{who} has not fainted", who=fighter))
    test(fight, fighter, "choc")


def set_range(fight: Combat, fighter: Fighter, word: str) -> None:
    distance = RANGE.convert(word)
    fight.rewrite(fighter, {"range": distance})
    fight.say(msg("{who}'s range: {range}.", who=fighter, range=RANGES[distance]), rule="tir")


def set_cover(fight: Combat, fighter: Fighter, *words: str) -> None:
    zones = list(dict.fromkeys(COVER.convert(",".join(words))))
    fight.rewrite(fighter, {"cover": zones})
    if zones:
        names = joined(ZONES[zone] for zone in zones)
        fight.say(msg("{who} takes cover: {zones}.", who=fighter, zones=names), rule="cover")
        if not rules.cover_counts(fight.game.settings):
            fight.say(msg("Under this fight's rules, cover stops no shot."), rule="cover")
    else:
        fight.say(msg("{who} is in the open.", who=fighter), rule="cover")


_TEST = Param("TEST", "choice", choices=TESTS)
_MODIFIER = Param("MODIFIER", "number", optional=True)
_RANGE = Param("RANGE", "word", choices=RANGES)
_ZONES = Param("ZONE", "word", optional=True, repeats=True, choices=ZONES)

COMMANDS = (
    Command("test", (NAME, _TEST, _MODIFIER), msg("Test Mêlée, Tir or Choc"), test, "run"),
    Command("choc", (NAME,), msg("One who fainted tries to come round"), choc, "run"),
    Command("range", (NAME, _RANGE), msg("The range of his shots"), set_range),
    Command("cover", (NAME, _ZONES), msg("The zones that his cover shields, or none"), set_cover),
)
