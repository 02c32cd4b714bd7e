"""What the engine needs from an autopilot. It is only ever shown its own seat's state."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from tracker.model.fighter import Fighter
from tracker.model.questions import Choice, Question
from tracker.model.state import State
from tracker.model.text import Msg, msg

TEMPERAMENTS: Mapping[str, Msg] = {
    "balanced": msg("balanced"),
    "brute": msg("brute"),
    "cautious": msg("cautious"),
    "coward": msg("coward"),
}


class Pilot(Protocol):
    """`game` is the fight's Game, which the engine only passes on."""

    def target(self, game: Any, seen: State, fighter: Fighter) -> str:
        """The id of the foe to take on in the next exchange."""

    def mix(
        self, game: Any, seen: State, fighter: Fighter, legal: Sequence[Choice]
    ) -> Mapping[str, float]:
        """The weight of each option, by id. The engine draws from it."""

    def answer(self, game: Any, seen: State, fighter: Fighter, question: Question) -> Choice | None:
        """One of the question's choices, or None to pass or take the default."""
