"""When no question is open: the result, picks that wait for their reveal, a fight that is over."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.i18n import _
from tracker.session.views import Line
from tracker.tui import theme
from tracker.tui.fight.modes.base import Mode, Panel
from tracker.tui.fight.pictures import first_blow
from tracker.tui.keys import digit
from tracker.tui.kit.boxes import Hint, hints
from tracker.tui.kit.rows import Row, line, width_of, wrap
from tracker.tui.kit.scroll import Scroll
from tracker.tui.panes.log import line_rows

if TYPE_CHECKING:
    from tracker.tui.fight.table import Table


def _tellings(lines: list[Line], width: int) -> list[list[Row]]:
    """From the fullest to the shortest. The rolls' arithmetic goes first, and the hits' last."""
    told = [each for each in lines if each.kind != "roll"] or lines

    def rows(shown: list[Line], detailed: set[str]) -> list[Row]:
        return [row for each in shown for row in line_rows(each, width, each.kind in detailed)]

    kinds: set[str] = {each.kind for each in lines}
    most = kinds - {"roll"}
    choices = ((lines, kinds), (lines, most), (told, most), (told, {"hit"}), (told, set[str]()))
    return [rows(*each) for each in choices]


class Result(Mode):
    """Hits first. The arithmetic shows where it fits, and is otherwise one key away."""

    covers = "log"

    def __init__(self, table: Table, lines: list[Line]) -> None:
        super().__init__(table)
        self.lines = lines
        self._scroll = Scroll()

    def press(self, key: str) -> bool:
        if key == "enter":
            self.table.dismiss_result()
        elif key == "tab":
            self.table.open(Arithmetic(self.table, self.lines))
        elif digit(key) is not None:
            # It may be a die typed ahead that was never asked for, and must not become a pick.
            self.table.warn(_("No die is asked for. Enter goes on."))
        else:
            return key in ("pageup", "pagedown") and self._scroll.press(key)
        return True

    def panel(self, width: int, height: int) -> Panel:
        heading, *lines = self.lines
        tellings = _tellings(lines, width)
        rows = next((each for each in tellings if len(each) <= height), tellings[-1])
        if chart := self._chart(width):
            fitting = (each for each in tellings if len(each) + len(chart) <= height)
            rows = next(([*each, *chart] for each in fitting), rows)
        keys = [("enter", _("go on")), ("x", _("fix a die or pick"))]
        if rows[: len(tellings[0])] != tellings[0]:
            keys.insert(1, ("tab", _("arithmetic")))
        rows = list(self._scroll.window(rows, height))
        title = _("{exchange}: the result", exchange=heading.text)
        return Panel(title, rows, self._scroll.more(), hints(keys, width))

    def _chart(self, width: int) -> list[Row]:
        table, (striker, _struck) = self.table, first_blow(self.lines)
        name = table.view.name(striker)
        chart = table.pictures.chart(striker, table.seat) if name else []
        fits = chart and max(map(width_of, chart)) <= width
        return [(), line(name, theme.MUTED), *chart] if fits else []


class Arithmetic(Mode):
    covers = "screen"

    def __init__(self, table: Table, lines: list[Line]) -> None:
        super().__init__(table)
        self._lines = lines
        self._scroll = Scroll()

    def press(self, key: str) -> bool:
        if key in ("tab", "enter"):
            self.table.close(self)
            if key == "enter":
                self.table.dismiss_result()
            return True
        return self._scroll.press(key)

    def panel(self, width: int, height: int) -> Panel:
        heading, *lines = self._lines
        whole = [row for each in lines for row in line_rows(each, width, details=True)]
        rows = self._scroll.window(whole, height)
        return Panel(_("{exchange}: the result", exchange=heading.text), rows, self._scroll.more())

    def hints(self) -> list[Hint]:
        return [("enter", _("go on")), ("escape", _("back"))]


class Ready(Mode):
    def press(self, key: str) -> bool:
        if key == "enter":
            self.table.attempt(self.table.play.reveal)
        return key == "enter"

    def panel(self, width: int, height: int) -> Panel:
        keys = [("enter", _("play them")), ("c", _("change the selected fighter's"))]
        return Panel(_("Every pick is in"), [hints(keys)])


class Halted(Mode):
    def press(self, key: str) -> bool:
        if key == "enter" and not self._foes_hidden:
            self.table.host.show_aftermath()
        return key == "enter"

    def panel(self, width: int, height: int) -> Panel:
        keys = [
            ("v", _("appear")) if self._foes_hidden else ("enter", _("rest, next fight, export"))
        ]
        keys += [("+", _("reinforcements")), ("b", _("home"))]
        rows = wrap(line(self.table.view.notice, theme.STRONG), width)
        return Panel(self.table.view.title, rows, foot=hints(keys))

    @property
    def _foes_hidden(self) -> bool:
        active = [each for each in self.table.view.fighters if each.status == "active"]
        seen = {each.side for each in active if not each.hidden}
        return len(seen) < 2 <= len({each.side for each in active})
