"""A fighter's whole sheet, and the log with its arithmetic: two pages to read."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.tui.fight.modes.base import Mode, Panel, Scroll
from tracker.tui.kit.boxes import Hint
from tracker.tui.panes.log import LogPane
from tracker.tui.panes.sheet import sheet_rows
from tracker.words import _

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


class WholeLog(Mode):
    covers = "screen"

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._pane = LogPane(table.log)

    def press(self, key: str) -> bool:
        whole = len(self._pane.log)
        steps = {"up": -1, "down": 1, "pageup": -6, "pagedown": 6, "home": -whole, "end": whole}
        if key.lower() in ("l", "q", "enter"):
            self.table.close(self)
        elif key in steps:
            self._pane.scroll(steps[key])
        else:
            return False
        return True

    def panel(self, width: int, height: int) -> Panel:
        return Panel(_("Log"), self._pane.rows(width, height, details=True), self._pane.position())

    def hints(self) -> list[Hint]:
        return [("pageup", _("earlier")), ("pagedown", _("later")), ("escape", _("back"))]
