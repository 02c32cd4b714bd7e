"""The replay's log, read one page at a time when a step says more than fits."""

from bisect import bisect_left

from tracker.history.replay import Replay
from tracker.session.views import Line
from tracker.tui.widgets.log import LogPane


class Reader:
    """It gives the pane the lines that have been read so far."""

    def __init__(self, replay: Replay, pane: LogPane) -> None:
        self._replay, self._pane = replay, pane
        self.unread = 0
        self.fresh = 0
        """How many lines the last turn of the page brought."""

    def __len__(self) -> int:
        return len(self._replay.log) - self.unread

    def line(self, index: int) -> Line | None:
        return self._replay.log.line(index)

    @property
    def found(self) -> int | None:
        """The index of the line that a search has stopped at."""
        replay = self._replay
        return None if replay.found is None else bisect_left(replay.log.numbers, replay.found)

    def read_on(self) -> bool:
        """Turn the page, or else step forward. False at the end of the fight."""
        start = end = len(self)
        if not self.unread and not self._replay.forward():
            return False
        count, room = len(self._replay.log), self._pane.size.height
        while end < count and (
            (room := room - self._pane.height_of(self.line(end))) >= 0 or end == start
        ):
            end += 1
        self.unread, self.fresh = count - end, end - start
        return True
