"""The odds screen. A thread works the grid out, so no key ever waits for it."""

import asyncio
from collections.abc import Sequence

from textual import work

from tracker.analysis.grid import Grid, odds_grid
from tracker.i18n import _, explain
from tracker.model.errors import BadInput
from tracker.session.session import Session
from tracker.session.views import FighterView
from tracker.tui import theme
from tracker.tui.kit.boxes import FRAME, box, footer
from tracker.tui.kit.page import Page
from tracker.tui.kit.rows import Row, Span, clip_name, line, wrap
from tracker.tui.odds.drawing import HEADING, columns_within, draw_grid, draw_legend
from tracker.tui.panes.header import header

_SCROLLS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class OddsScreen(Page):
    """It opens on a fighter and his target."""

    def __init__(self, session: Session, fighter_id: str) -> None:
        super().__init__()
        self._session = session
        self._first, self._second = fighter_id, ""
        self._grid: Grid | None = None
        self._notice = ""
        self._top = self._left = 0
        self._choose_pair()

    def on_mount(self) -> None:
        self._session.listeners.append(self._work_out)  # a phone can move the fight on
        self._work_out()

    def on_unmount(self) -> None:
        self._session.listeners.remove(self._work_out)

    def press(self, key: str) -> None:
        match key.lower():
            case "escape" | "enter" | "o" | "q":
                self.app.back()
            case "tab" | "shift+tab" if self._second:
                foes = [foe.id for foe in self._foes()]
                step = 1 if key == "tab" else -1
                self._second = foes[(foes.index(self._second) + step) % len(foes)]
                self._work_out()
            case "s" if self._second:
                self._first, self._second = self._second, self._first
                self._work_out()
            case arrow if arrow in _SCROLLS:
                self._top += _SCROLLS[arrow][0]
                self._left += _SCROLLS[arrow][1]

    def draw(self, width: int, height: int) -> Sequence[Row]:
        inner, grid, view = width - FRAME, self._grid, self._session.view()
        names = {each.id: clip_name(each.name, 26) for each in view.fighters}
        title, keys = _("Odds"), [("escape", _("back"))]
        if self._second:
            title = _("Odds: {a} against {b}", a=names[self._first], b=names[self._second])
            keys += [("s", _("swap")), *[("tab", _("next foe"))] * (len(self._foes()) > 1)]
        if grid:
            legend = draw_legend(grid, inner)[:4]
            body, more = self._window(grid, inner, height - 4 - len(legend))
            body += legend
        else:
            body, more = wrap(line(self._notice, theme.MUTED), inner), ()
        return [
            header(view, (), width),
            *box(title, body, width, height - 2, active=True, foot=more),
            footer(keys, width),
        ]

    def _window(self, grid: Grid, width: int, height: int) -> tuple[list[Row], Row]:
        """What fits of the grid, and the arrows that lead to the rest."""
        tall = min(len(grid.rows), (height - HEADING) // 2)
        wide = min(len(grid.columns), columns_within(width))
        self._top = top = max(0, min(self._top, len(grid.rows) - tall))
        self._left = left = max(0, min(self._left, len(grid.columns) - wide))
        spaced = HEADING + 3 * len(grid.rows) - 1 <= height
        rows = draw_grid(
            grid, width, range(top, top + tall), range(left, left + wide), spaced=spaced
        )
        ways = (
            ("←", "left", left),
            ("↑", "up", top),
            ("↓", "down", len(grid.rows) - top - tall),
            ("→", "right", len(grid.columns) - left - wide),
        )
        arrows = [Span(f"{arrow} ", theme.KEY, key) for arrow, key, hidden in ways if hidden]
        more = (*arrows, Span(_("more options"), theme.MUTED)) if arrows else ()
        return rows + [()] * (height - len(rows)), more

    def _standing(self) -> list[FighterView]:
        return [each for each in self._session.view().fighters if each.status == "active"]

    def _foes(self) -> list[FighterView]:
        """Foes who are still hidden are left out, as others can glance at the screen."""
        standing = self._standing()
        side = next((each.side for each in standing if each.id == self._first), None)
        return [each for each in standing if each.side != side and not each.hidden]

    def _choose_pair(self) -> None:
        """Keep the pair if it can still fight. Otherwise take the nearest that can."""
        standing = {each.id: each for each in self._standing()}
        first = standing.get(self._first) or next(iter(standing.values()), None)
        self._first = first.id if first else ""
        foes = [foe.id for foe in self._foes()]
        wanted = (self._second, first.target if first else "", *foes)
        self._second = next((each for each in wanted if each in foes), "")

    def _work_out(self) -> None:
        self._choose_pair()
        self._grid = None
        self._notice = _("Working out the odds…") if self._second else _("There is no foe to face.")
        if self.is_attached:  # otherwise on_mount is still to come
            self._fill()
            self.repaint()

    @work(exclusive=True)
    async def _fill(self) -> None:
        if not self._second:
            return
        game, seen = self._session.game, self._session.seen()
        try:
            self._grid = await asyncio.to_thread(odds_grid, game, seen, self._first, self._second)
        except BadInput as error:
            self._notice = explain(error)
        self.repaint()
