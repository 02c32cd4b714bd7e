"""Commands about who plays a fighter, and who rolls that fighter's dice."""

from typing import Any

from tracker.engine.command import GROUP, Command, Param
from tracker.engine.fight import Fight
from tracker.engine.groups import by_sight
from tracker.engine.pilot import TEMPERAMENTS
from tracker.engine.roster import COMMON_FIELD
from tracker.model.facts import Edited
from tracker.model.fighter import Fighter
from tracker.model.text import joined, msg


def autopilot(fight: Fight[Any], group: list[Fighter], temperament: str = "balanced") -> None:
    for fighter in group:
        fight.emit(Edited(fighter.id, autopilot="" if temperament == "off" else temperament))


def rolls(fight: Fight[Any], group: list[Fighter], manner: str) -> None:
    for fighter in group:
        fight.emit(Edited(fighter.id, types_dice=manner == "typed"))


def absent(fight: Fight[Any], group: list[Fighter], temperament: str = "balanced") -> None:
    """The app plays them and rolls their dice. `off` gives both back."""
    autopilot(fight, group, temperament)
    for fighter in group:
        fight.emit(Edited(fighter.id, types_dice=temperament == "off" and fighter.player))
    for part in by_sight(group):
        if temperament == "off":
            fight.say(msg("Back at the table: {who}.", who=joined(part)), "ruling")
        else:
            fight.say(msg("The app plays and rolls for {who}.", who=joined(part)), "ruling")


_TEMPERAMENT = Param(
    "TEMPERAMENT",
    "choice",
    optional=True,
    choices={**TEMPERAMENTS, "off": msg("off")},
    synonyms=COMMON_FIELD["autopilot"].aliases,
)
_MANNER = Param(
    "typed|rolled",
    "choice",
    choices=COMMON_FIELD["dice"].labels,
    synonyms=COMMON_FIELD["dice"].aliases,
)

COMMANDS = (
    Command(
        "autopilot",
        (GROUP, _TEMPERAMENT),
        msg("Let the app play, or take over again with off"),
        autopilot,
        french="pilote",
    ),
    Command(
        "rolls",
        (GROUP, _MANNER),
        msg("Whether dice are typed in or rolled by the app"),
        rolls,
        french="jets",
    ),
    Command(
        "absent",
        (GROUP, _TEMPERAMENT),
        msg("A player is away: the app plays and rolls"),
        absent,
        french="absent",
    ),
)
