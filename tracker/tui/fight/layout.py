"""Where each pane of the fight screen goes, at any size from 80×24 up."""

from tracker.i18n import _, language
from tracker.tui import theme
from tracker.tui.fight.modes.hot_seat import Curtain
from tracker.tui.fight.modes.pauses import Result
from tracker.tui.fight.pictures import FIGURE_WIDTH, first_blow
from tracker.tui.fight.shortcuts import shortcuts_footer
from tracker.tui.fight.table import Table
from tracker.tui.kit.boxes import FRAME, box, footer
from tracker.tui.kit.rows import Row, Span, beside, join, line, width_of, wrap
from tracker.tui.panes.header import header
from tracker.tui.panes.roster import RosterPane, full_height
from tracker.tui.panes.sheet import sheet_rows

WIDE = 120
"""From this width on, the log stands beside the rest."""
_LEAST_BOX = 3
_QUESTION_AND_LOG = 8
_QUESTION_ALONE = 5
_NOTICE_ROWS = 3
_ROOMY_LOG = 10
_FIGURE_BOX = FIGURE_WIDTH + FRAME


class Layout:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._roster = RosterPane()
        self._roster_size = (0, 0)

    def draw(self, width: int, height: int, phones: str) -> list[Row]:
        table = self._table
        heading = table.result[0].text if table.result else ""
        top, bottom = header(table.view, self._status(phones), width, heading), self._foot(width)
        room = height - 1 - len(bottom)
        if table.mode.covers == "screen":
            self._roster_size = (0, 0)
            body = self._panel(width, room, fill=True)
        elif width < WIDE:
            body = self._column(width, room, log_beside=False)
        else:
            main = max(80, min(width * 2 // 3, 110))
            log = self._log(width - main, room)
            body = beside(self._column(main, room, log_beside=True), log)
        return [top, *body, *bottom]

    def over_roster(self, x: int, y: int) -> bool:
        return x < self._roster_size[0] and y <= self._roster_size[1]

    def _column(self, width: int, height: int, log_beside: bool) -> list[Row]:
        """The roster, the open panel, and in the rows that are left the log or a sheet."""
        table = self._table
        all_fit = full_height(table.view) <= height - _QUESTION_ALONE
        most = height - (_QUESTION_ALONE if all_fit else max(_QUESTION_AND_LOG, height // 4))
        rows = self._roster.draw(table.view, width, most, table.selected)
        self._roster_size = (width, len(rows))
        if isinstance(table.mode, Result):
            struck = first_blow(table.mode.lines)[1]
            figure = self._figure(struck, height - len(rows))
            rest = width - _FIGURE_BOX if figure else width
            return rows + beside(self._panel(rest, height - len(rows), fill=True), figure)
        rows += self._panel(width, height - len(rows), fill=table.mode.covers == "log")
        left = height - len(rows)
        if left >= _LEAST_BOX and log_beside:
            rows += self._sheet(width, left)
        elif left >= _LEAST_BOX:
            figure = self._figure(table.selected, left)
            rows += beside(self._log(width - _FIGURE_BOX if figure else width, left), figure)
        return rows

    def _figure(self, fighter_id: str, height: int) -> list[Row]:
        """His figure in a box, if his game draws one and it fits."""
        table, name = self._table, self._table.view.name(fighter_id)
        figure = table.pictures.figure(fighter_id, table.seat) if name else []
        if not 0 < len(figure) <= height - 2:
            return []
        margin = Span(" " * ((FIGURE_WIDTH - max(map(width_of, figure))) // 2))
        return box(name, [(margin, *row) for row in figure], _FIGURE_BOX, height)

    def _panel(self, width: int, height: int, fill: bool) -> list[Row]:
        panel = self._table.mode.panel(width - FRAME, height - 2)
        own = len(panel.rows) + 2
        size = height if fill or height - own < _LEAST_BOX else own
        return box(
            panel.title, panel.rows, width, size, active=True, corner=panel.corner, foot=panel.foot
        )

    def _log(self, width: int, height: int) -> list[Row]:
        if len(self._table.log):
            return self._table.log_pane.draw(width, height, details=height > _ROOMY_LOG)
        welcome = _("One digit answers the question. ↑ ↓ select a fighter, and ? explains.")
        return box(_("Log"), wrap(line(welcome, theme.MUTED), width - FRAME), width, height)

    def _sheet(self, width: int, height: int) -> list[Row]:
        table, fighter = self._table, self._table.fighter
        if fighter is None:
            return box("", [], width, height)
        sheet = table.session.sheet(fighter.id, table.seat)
        rows = sheet_rows(table.view, fighter, sheet, width - FRAME)
        return box(fighter.name, rows, width, height)

    def _status(self, phones: str) -> Row:
        table = self._table
        parts = [line(_("hot seat"), theme.SECRET)] if table.hot_seat else []
        parts += [line(phones, theme.INFO, "p")] if phones else []
        saved = line(_("saved"), theme.MUTED) if table.saved else line(_("NOT SAVED"), theme.ALARM)
        return join([*parts, saved], Span(" · ", theme.MUTED))

    def _foot(self, width: int) -> list[Row]:
        table = self._table
        if table.notice:
            return [(Span(" "), *row) for row in wrap(table.notice, width - 2, 2)[:_NOTICE_ROWS]]
        if table.stack or isinstance(table.mode, Curtain):
            return [footer(table.mode.hints(), width)]
        return [shortcuts_footer(width, bool(table.holder), language())]
