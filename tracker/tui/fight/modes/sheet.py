"""`i`: a fighter's whole sheet."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.i18n import _
from tracker.tui.fight.modes.base import Mode, Panel
from tracker.tui.kit.boxes import Hint
from tracker.tui.kit.scroll import Scroll
from tracker.tui.panes.sheet import sheet_rows

if TYPE_CHECKING:
    from tracker.tui.fight.table import Table


class Sheet(Mode):
    covers = "screen"

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._scroll = Scroll()

    def press(self, key: str) -> bool:
        if key in ("up", "down"):
            self.table.move(1 if key == "down" else -1)
        elif key.lower() in ("i", "q", "enter"):
            self.table.close(self)
        else:
            return self._scroll.press(key)
        return True

    def panel(self, width: int, height: int) -> Panel:
        table, fighter = self.table, self.table.fighter
        if fighter is None:
            return Panel(_("Nobody is here yet."), [])
        sheet = table.session.sheet(fighter.id, table.seat)
        rows = sheet_rows(table.view, fighter, sheet, width, note=True)
        return Panel(fighter.name, self._scroll.window(rows, height), self._scroll.more())

    def hints(self) -> list[Hint]:
        return [("up", _("previous")), ("down", _("next")), ("escape", _("back"))]
