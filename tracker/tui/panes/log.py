"""The log. It reads from the end, and only as many lines as show: its length costs nothing."""

from functools import lru_cache
from typing import Protocol

from tracker.i18n import _
from tracker.session.views import Line
from tracker.tui import theme
from tracker.tui.kit.boxes import FRAME, box
from tracker.tui.kit.rows import Row, Span, fit, line, wrap

_MARKS = {
    "hit": (Span("» ", theme.ALARM), theme.PLAIN),
    "miss": (Span("· ", theme.MUTED), theme.PLAIN),
    "fall": (Span("! ", theme.ALARM), theme.STRONG),
    "info": (Span("· ", theme.INFO), theme.PLAIN),
    "roll": (Span("· ", theme.MUTED), theme.MUTED),
    "ruling": (Span("§ ", theme.ACCENT), theme.ACCENT),
    "arrival": (Span("+ ", theme.INFO), theme.PLAIN),
    "departure": (Span("→ ", theme.INFO), theme.PLAIN),
    "note": (Span("¶ ", theme.INFO), theme.INFO),
}
_PRIVATE = Span("◊ ", theme.SECRET)


@lru_cache(maxsize=512)
def line_rows(said: Line, width: int, details: bool = False) -> tuple[Row, ...]:
    """One line of the log, wrapped, and with `details` its arithmetic under it."""
    if said.kind == "heading":
        return (
            (Span("── ", theme.BORDER), Span(said.text, theme.TITLE), Span(" ──", theme.BORDER)),
        )
    mark, style = _MARKS[said.kind]
    rows = wrap((_PRIVATE if said.private else mark, Span(said.text, style)), width, 2)
    if said.kind == "roll" and len(rows) > 2 and not details:  # such as everybody's picks
        rows = [fit((mark, Span(said.text, style)), width)]
    for detail in said.details if details else ():
        rows += wrap(line(f"    {detail}", theme.MUTED), width, 6)
    return tuple(rows)


class Lines(Protocol):
    """A session's Log, or an excerpt of one."""

    def __len__(self) -> int: ...
    def line(self, index: int) -> Line | None: ...


class LogPane:
    def __init__(self, log: Lines) -> None:
        self.log = log
        self.back = 0
        """How many lines it is scrolled back from the end."""
        self._at_top = False

    def scroll(self, lines: int) -> None:
        """Towards the start for a negative number."""
        if lines > 0 or not self._at_top:
            self.back = max(0, min(self.back - lines, len(self.log) - 1))

    def rows(self, width: int, height: int, details: bool = False) -> list[Row]:
        rows: list[Row] = []
        index = max(len(self.log) - self.back, min(1, len(self.log)))
        while index > 0 and len(rows) < height:
            index -= 1
            if said := self.log.line(index):
                rows[:0] = line_rows(said, width, details)
        self._at_top = index == 0 and len(rows) <= height
        shown = rows[max(0, len(rows) - height) :]
        # Scrolled to the start, it fills up with the lines that follow.
        for index in range(len(self.log) - self.back, len(self.log)):
            if len(shown) >= height:
                break
            if said := self.log.line(index):
                shown += line_rows(said, width, details)
        return shown[:height]

    def draw(self, width: int, height: int, *, details: bool = False) -> list[Row]:
        rows = self.rows(width - FRAME, height - 2, details)
        return box(_("Log"), rows, width, height, corner=self.position())

    def position(self) -> Row:
        return line(f"↓ {self.back}", theme.ACCENT) if self.back else ()
