"""One thing that a person did: the unit of saving and of undo."""

from typing import Literal

from msgspec import Struct

from tracker.model.facts import Fact, Postponed
from tracker.model.text import Msg

ActionKind = Literal["start", "pick", "ahead", "answer", "command", "run", "amend", "undo", "redo"]


class Action(Struct, frozen=True, omit_defaults=True):
    """An action's number is its place in the save, counting from 0."""

    kind: ActionKind
    label: Msg
    """What undo calls it. It never gives a pick away."""
    facts: tuple[Fact, ...] = ()
    drops: tuple[int, ...] = ()
    """The numbers of the earlier actions that it takes back."""
    time: int = 0
    """Seconds since 1970."""
    seat: str = ""
    """The fighter whose player did it from a phone. Empty for all that the GM does."""

    def parted(self) -> tuple[tuple[Fact, ...], tuple[Fact, ...]]:
        """Its own facts, then those of the postponed orders that it went on to give."""
        ends = (n for n, fact in enumerate(self.facts, 1) if fact == Postponed())
        end = next(ends, len(self.facts))
        return self.facts[:end], self.facts[end:]
