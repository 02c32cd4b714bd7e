"""The log for one seat. Lines are rendered when they are read, so a long log costs nothing."""

from collections.abc import Iterator
from itertools import islice

from tracker.engine.who import shown_aliases
from tracker.model.facts import Closed
from tracker.model.timeline import LogEntry, Timeline
from tracker.session.early_picks import before_early_picks
from tracker.session.result import result_lines
from tracker.session.views import Line
from tracker.session.voice import Voice


class Log:
    """It follows the timeline, through undo too."""

    def __init__(self, timeline: Timeline, voice: Voice) -> None:
        self._timeline = timeline
        self._voice = voice.follow(timeline)
        self._roster: object = None
        self._aliases: dict[str, str] = {}
        self._rendered: dict[int, tuple[LogEntry, Line | None]] = {}

    def __len__(self) -> int:
        return len(self._timeline.log)

    def line(self, index: int) -> Line | None:
        """None where the line is not for this seat, which is never so for the GM."""
        if not self._voice.seat.gm and self._roster is not self._timeline.state.fighters:
            self._forget_if_masked()
        entry, kept = self._timeline.log[index], self._rendered.get(index)
        if kept is None or kept[0] is not entry:
            kept = self._rendered[index] = entry, self._voice.line(entry)
        return kept[1]

    def lines(self) -> Iterator[Line]:
        return filter(None, map(self._voice.line, self._timeline.log))

    def recent(self, count: int) -> list[Line]:
        return list(islice(self._backwards(), count))[::-1]

    def result(self) -> list[Line] | None:
        """If the last action closed an exchange: its heading, then its lines, hits first.

        A player who picks early for the next exchange does not take the result away.
        """
        moments = self._timeline.moments
        if not moments[before_early_picks(moments)].holds(Closed):
            return None
        told: list[tuple[LogEntry, Line]] = []
        for index in reversed(range(len(self))):
            if (line := self.line(index)) and line.kind == "heading":
                return [line, *result_lines(told[::-1], self._voice)]
            if line:
                told.append((self._timeline.log[index], line))
        return None

    def _forget_if_masked(self) -> None:
        """A new alias changes how the past reads."""
        self._roster = fighters = self._timeline.state.fighters
        aliases = shown_aliases(fighters)
        if aliases != self._aliases:
            self._aliases, self._rendered = aliases, {}

    def _backwards(self) -> Iterator[Line]:
        return filter(None, map(self.line, reversed(range(len(self)))))
