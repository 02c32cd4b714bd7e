"""One thing that a person did: the unit of saving and of undo."""

from typing import Literal

from msgspec import Struct

from tracker.model.facts import Fact
from tracker.model.text import Msg

ActionKind = Literal["start", "pick", "ahead", "answer", "command", "run", "amend", "undo", "redo"]


class Order(Struct, frozen=True, omit_defaults=True):
    """A command as the GM gave it, kept so that fixing a die can give it again."""

    line: str
    during: bool = False
    """Given between a reveal and the close."""


class Action(Struct, frozen=True, omit_defaults=True):
    """An action's number is its place in the save, counting from 0."""

    kind: ActionKind
    label: Msg
    """What undo calls it. It never gives a pick away."""
    facts: tuple[Fact, ...] = ()
    drops: tuple[int, ...] = ()
    """The numbers of the earlier actions that it takes back."""
    orders: tuple[Order, ...] = ()
    time: int = 0
    """Seconds since 1970."""
