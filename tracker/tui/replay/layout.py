"""Which panes the replay shows, and where."""

from typing import Literal

from tracker.history.replay import Replay
from tracker.i18n import _
from tracker.session.views import View
from tracker.tui import theme
from tracker.tui.kit.rows import Row, beside, fit, line
from tracker.tui.panes.roster import RosterPane, in_order
from tracker.tui.replay.chart import chart
from tracker.tui.replay.help import all_keys
from tracker.tui.replay.paged_log import PagedLog

_LEAST_LOG = 7
_LOG_BESIDE_FROM = 120

Showing = Literal["fighters", "chart", "log", "help"]


class Layout:
    def __init__(self, replay: Replay, pages: PagedLog) -> None:
        self._replay = replay
        self._pages = pages
        self._roster = RosterPane()
        self.showing: Showing = "fighters"
        self.selected = ""

    def toggle(self, wanted: Showing) -> None:
        self.showing = "fighters" if self.showing == wanted else wanted

    def select(self, step: int) -> None:
        if ids := [fighter.id for fighter in in_order(self._replay.view())]:
            index = ids.index(self.selected) + step if self.selected in ids else min(step, 0)
            self.selected = ids[index % len(ids)]

    def draw(self, view: View, width: int, height: int) -> list[Row]:
        if self.showing == "help":
            return all_keys(width, height)
        if self.showing == "log":
            return self._log(view, width, height)
        if width < _LOG_BESIDE_FROM:
            upper = self._fighters(view, width, height - _LEAST_LOG)
            return upper + self._log(view, width, height - len(upper))
        left_width = max(80, min(width * 5 // 8, 110))
        left = self._fighters(view, left_width, height)
        if self.showing == "fighters" and height - len(left) >= len(view.fighters) + 3:
            left += chart(self._replay, view, left_width, height - len(left), self.selected)
        left += [fit((), left_width)] * (height - len(left))
        return beside(left, self._log(view, width - left_width, height))

    def _fighters(self, view: View, width: int, height: int) -> list[Row]:
        if self.showing == "chart":
            return chart(self._replay, view, width, height, self.selected)
        return self._roster.draw(view, width, height, self.selected)

    def _log(self, view: View, width: int, height: int) -> list[Row]:
        title = " · ".join(filter(None, (_("Log"), self._replay.followed_name)))
        waiting = view.addressed(view.question) if view.question else view.notice
        foot = line(waiting, theme.MUTED) if waiting else ()
        return self._pages.draw(title, width, height, foot)
