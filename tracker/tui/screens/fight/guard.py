"""A key must never land on a question that the GM has not seen."""

from time import monotonic

PAUSE = 1.0
"""How many seconds it takes to notice that a phone has changed the question."""


class Guard:
    """It refuses answers until the GM has typed none for a moment."""

    def __init__(self) -> None:
        self._why = ""
        self._until = 0.0
        self._unseen = False

    def lift(self) -> None:
        self._until, self._unseen = 0.0, False

    def trip(self, why: str, *, in_sight: bool) -> None:
        self._why, self._until, self._unseen = why, monotonic() + PAUSE, not in_sight

    def come_into_sight(self) -> None:
        if self._unseen:
            self.trip(self._why, in_sight=True)

    def refusal(self) -> str:
        """Why an answer is refused just now, if it is. The rest of a burst is refused with it."""
        if monotonic() >= self._until:
            return ""
        self._until = monotonic() + PAUSE
        return self._why
