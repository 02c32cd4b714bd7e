"""A mode is whatever has the keys: it reads them, and fills the box with the brass border."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, ClassVar, Literal

from msgspec import Struct

from tracker.i18n import _
from tracker.tui.kit.boxes import Hint
from tracker.tui.kit.rows import Row

if TYPE_CHECKING:
    from tracker.tui.fight.table import Table


class Panel(Struct, frozen=True):
    """What goes in the active box. `corner` and `foot` sit in its borders."""

    title: str
    rows: Sequence[Row]
    corner: Row = ()
    foot: Row = ()


class Mode:
    """The one at the bottom of the stack answers the open question; others open on top of it."""

    covers: ClassVar[Literal["question", "log", "screen"]] = "question"
    """How far its panel reaches: its own rows, the log's too, or all that is under the header."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def press(self, key: str) -> bool:
        """Whether it took the key. What the bottom mode leaves goes to the shortcuts."""
        return False

    def click(self, target: Hashable) -> bool:
        return False

    def paste(self, text: str) -> None:
        """Only a text field takes pasted text."""

    def panel(self, width: int, height: int) -> Panel:
        """It may have up to `height` rows."""
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        """For the footer, while it is open on top of the question."""
        return [("escape", _("cancel"))]

    @property
    def half_typed(self) -> bool:
        """Whether it holds digits that mean nothing to any other mode."""
        return False
