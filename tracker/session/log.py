"""The log for one seat. Lines are rendered when they are read, so a long log costs nothing."""

from collections.abc import Iterator
from itertools import islice

from tracker.model.facts import Closed
from tracker.model.timeline import Entry, Timeline
from tracker.session.views import Line
from tracker.session.voice import Voice

_RESULT_ORDER = ("hit", "fall", "departure", "arrival", "ruling", "info", "note", "miss", "roll")


class Log:
    """It follows the timeline, through undo too."""

    def __init__(self, timeline: Timeline, voice: Voice) -> None:
        self._timeline = timeline
        self._voice = voice
        self._rendered: dict[int, tuple[Entry, Line | None]] = {}

    def __len__(self) -> int:
        return len(self._timeline.log)

    def line(self, index: int) -> Line | None:
        """None where the line is not for this seat, which is never so for the GM."""
        entry, kept = self._timeline.log[index], self._rendered.get(index)
        if kept is None or kept[0] is not entry:
            kept = self._rendered[index] = entry, self._voice.line(entry)
        return kept[1]

    def lines(self) -> Iterator[Line]:
        return filter(None, map(self._voice.line, self._timeline.log))

    def recent(self, count: int) -> list[Line]:
        return list(islice(self._backwards(), count))[::-1]

    def result(self) -> list[Line] | None:
        """If the last action closed an exchange: its heading, then its lines, hits first."""
        if not self._timeline.moments[-1].holds(Closed):
            return None
        lines: list[Line] = []
        for line in self._backwards():
            if line.kind == "heading":
                return [line, *sorted(lines, key=lambda each: _RESULT_ORDER.index(each.kind))]
            lines.insert(0, line)
        return None

    def _backwards(self) -> Iterator[Line]:
        return filter(None, map(self.line, reversed(range(len(self)))))
