"""`l`: the whole log, with its arithmetic."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.i18n import _
from tracker.tui.fight.modes.base import Mode, Panel
from tracker.tui.kit.boxes import Hint
from tracker.tui.panes.log import LogPane

if TYPE_CHECKING:
    from tracker.tui.fight.table import Table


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
