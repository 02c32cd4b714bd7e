"""The `fix` command. The session carries it out, as it plays the fight again from that point."""

from typing import Any

from tracker.engine.command import NAME, Command, Param
from tracker.engine.fight import Fight
from tracker.model.text import msg


def _by_the_session(fight: Fight[Any], *args: Any) -> None:
    """It is declared here to be parsed, completed and listed."""


FIX = Command(
    "fix",
    (
        Param("N", "number"),
        NAME,
        Param(
            "die|pick",
            "choice",
            choices={"die": msg("die"), "pick": msg("pick")},
            synonyms={"dé": "die", "dés": "die", "dice": "die", "choix": "pick"},
        ),
        Param("K FACE|OPTION", "word", repeats=True),
    ),
    msg("Correct a die or a pick of any exchange"),
    _by_the_session,
    french="corriger",
    alone=True,
)
