"""How a game describes its fighters to any front end."""

from typing import Literal

from msgspec import Struct

from tracker.model.text import Arg, Msg, Sum


class Track(Struct, frozen=True):
    label: Msg
    vital: bool = False
    """At 0 the fighter falls, and healing stops at full. Rest refills the other tracks."""
    floor: int | None = 0
    counts_up: bool = False
    """It starts at 0 and has no maximum, as wounds do."""


class Cell(Struct, frozen=True):
    """One column of a fighter's row. Cells with the same label line up."""

    label: Msg
    """A heading of a few letters."""
    style: Literal["bar", "pips", "number", "text"]
    value: Arg
    full: int = 0
    track: str = ""
    public: bool = False
    """Whether players see it on an NPC."""
    rule: str = ""
    meaning: Msg | None = None
    """Its heading in full, and what the number is. The default is its track's label."""
    arithmetic: Sum | None = None
    """How a number comes about. Where it differs from the first term, the row shows both."""


class Card(Struct, frozen=True):
    vitals: tuple[Cell, ...]
    """For the combatants' pane: about 24 columns in all."""
    initiative: tuple[Cell, ...]
    """For the initiative pane: about 26 columns in all."""
    flags: tuple[Msg, ...] = ()
    """Public words beside the effects, such as "out of reach"."""
    details: tuple[Msg, ...] = ()
    """The lines of the sheet."""
    diagram: tuple[str, ...] = ()
    """A small fixed-width picture, shown with the sheet."""
    acting: bool = False
    """It is this fighter's turn."""
