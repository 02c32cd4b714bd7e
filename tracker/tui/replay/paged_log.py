"""The replay's log. When a step says more than fits, it shows the rest one page at a time."""

from bisect import bisect_left

from tracker.history.replay import Replay
from tracker.tui import theme
from tracker.tui.kit.boxes import FRAME, box
from tracker.tui.kit.rows import Row, line
from tracker.tui.panes.log import LogPane, line_rows


class PagedLog:
    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self._pane = LogPane(replay.log)
        self._width, self._height = 76, 5
        self.details = False
        self.fresh = 0
        """How many lines the last turn of the page brought."""

    @property
    def unread(self) -> int:
        return self._pane.back

    def scroll(self, lines: int) -> None:
        self._pane.scroll(lines)

    def show_end(self) -> None:
        """Or the line that a search has found."""
        log, found = self._replay.log, self._replay.found
        self._pane = LogPane(log)
        if found is not None:
            self._pane.back = len(log) - 1 - bisect_left(log.numbers, found)

    def read_on(self) -> bool:
        """Turn the page, or else step forward. False at the end of the fight."""
        log = self._replay.log
        start = end = len(log) - self.unread
        if not self.unread and not self._replay.forward():
            return False
        room = self._height
        while end < len(log) and ((room := room - len(self._rows_of(end))) >= 0 or end == start):
            end += 1
        self._pane.back, self.fresh = len(log) - end, end - start
        return True

    def draw(self, title: str, width: int, height: int, foot: Row) -> list[Row]:
        self._width, self._height = width - FRAME, height - 2
        rows = self._pane.rows(self._width, self._height, self._shows_details)
        if (found := self._replay.found) is not None:
            marked = self._rows_of(bisect_left(self._replay.log.numbers, found))
            rows = [_reversed(row) if any(row is e for e in marked) else row for row in rows]
        corner = line(f"↓ {self.unread}", theme.KEY, "right") if self.unread else ()
        return box(title, rows, width, height, active=True, corner=corner, foot=foot)

    @property
    def _shows_details(self) -> bool:
        return self.details or self._replay.found is not None

    def _rows_of(self, index: int) -> tuple[Row, ...]:
        said = self._replay.log.line(index)
        return line_rows(said, self._width, self._shows_details) if said else ()


def _reversed(row: Row) -> Row:
    return tuple(span._replace(style=theme.CURSOR) for span in row)
