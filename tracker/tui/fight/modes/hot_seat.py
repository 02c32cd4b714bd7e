"""Hot seat: a curtain hides the fight while the keyboard changes hands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.i18n import _
from tracker.tui import theme
from tracker.tui.fight.modes.base import Mode, Panel
from tracker.tui.kit.boxes import Hint, hints
from tracker.tui.kit.rows import centre, line

if TYPE_CHECKING:
    from tracker.tui.fight.table import Table


class Curtain(Mode):
    """It takes every key, as nobody can tell whose hands they come from."""

    covers = "screen"

    def __init__(self, table: Table, taker: str) -> None:
        super().__init__(table)
        self.taker = taker

    def press(self, key: str) -> bool:
        if key == "enter":
            self.table.hand_to(self.taker)
        elif key.lower() == "z":
            self.table.toggle_hot_seat()
        return True

    def panel(self, width: int, height: int) -> Panel:
        if self.taker:
            words = _("Pass the keyboard to {who}.", who=self.table.view.name(self.taker))
        else:
            words = _("Pass the keyboard back to the GM.")
        rows = [line(words, theme.TITLE), (), hints([("enter", _("I have it"))])]
        blank = [()] * ((height - len(rows)) // 2)
        foot = hints([("z", _("leave hot seat"))])
        return Panel(_("Hot seat"), [*blank, *(centre(row, width) for row in rows)], foot=foot)

    def hints(self) -> list[Hint]:
        return []
