"""What can go wrong. Each error is a message that a user can act on."""

from collections.abc import Sequence

from msgspec import Struct

from tracker.model.text import Msg


class Place(Struct, frozen=True):
    file: str = ""
    line: int = 0
    key: str = ""


class BadInput(Exception):
    """Malformed, unknown or past a limit. Nothing has changed."""

    def __init__(self, cause: Msg, place: Place | None = None) -> None:
        super().__init__(cause, place)
        self.cause = cause
        self.place = place


class Refused(BadInput):
    """Well formed, but against the rules. The GM can force it."""


class SaveFailed(BadInput):
    """The disk did not take an action, so the fight stands as it did before it."""


class Bug(BadInput):
    """Our own code or a game's failed where the rest of the program can go on. Nothing changed."""


class Faults(BadInput):
    """Everything that is wrong with one file. It reads as the first of them."""

    def __init__(self, faults: Sequence[BadInput]) -> None:
        super().__init__(faults[0].cause, faults[0].place)
        self.faults = faults
