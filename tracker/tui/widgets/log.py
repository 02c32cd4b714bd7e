"""The log. Only the lines that show are worded and wrapped, so its length costs nothing.

It scrolls by the log's lines and not by rows of the screen, since counting the rows would mean
wrapping every line.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.reactive import var
from textual.selection import Selection
from textual.strip import Strip
from textual.style import Style

from tracker.i18n import _
from tracker.session.views import Line
from tracker.tui.widgets.messages import LineClicked
from tracker.tui.widgets.pane import LinePane
from tracker.tui.widgets.text import fit, styled, wrap

_LOOKS = {
    "hit": ("»", "bold $error", ""),
    "fall": ("!", "bold $error", "bold"),
    "miss": ("·", "$muted", ""),
    "info": ("·", "$primary", ""),
    "roll": ("·", "$muted", "$muted"),
    "ruling": ("§", "$accent", "$accent"),
    "note": ("¶", "$primary", "$primary"),
    "arrival": ("+", "bold $success", ""),
    "departure": ("→", "bold $primary", ""),
}
"""For each kind of line: its mark, the style of the mark, and that of the text."""
_ROWS_OF_A_LINE = 1000
"""A selection names a row as its line's number times this, plus its place within the line."""


class Lines(Protocol):
    """A session's Log, or an excerpt of one."""

    def __len__(self) -> int: ...
    def line(self, index: int) -> Line | None: ...


@lru_cache(maxsize=512)
def line_rows(said: Line, width: int, details: bool = False) -> tuple[Content, ...]:
    """One line of the log, wrapped, and with `details` its arithmetic under it."""
    if said.kind == "heading":
        rule = styled(" " + "─" * max(0, width - len(said.text) - 4), "$frame")
        return (Content.assemble(("── ", "$frame"), (said.text, "bold $accent"), rule),)
    mark, mark_style, style = _LOOKS[said.kind]
    lead = styled("◊ ", "$secondary") if said.private else styled(f"{mark} ", mark_style)
    text = styled(said.text, style)
    if said.kind in ("hit", "miss") and (dice := said.text.find(" · ")) > 0:
        text = text.stylize("$muted", dice)
    rows = wrap(text, width, lead=lead)
    if said.kind == "roll" and len(rows) > 2 and not details:  # such as everybody's picks
        rows = [fit(lead + text, width)]
    for detail in said.details if details else ():
        rows += wrap(styled(detail, "$muted"), width, lead=Content("    "))
    return tuple(rows)


class LogPane(LinePane):
    ALLOW_SELECT = True
    COMPONENT_CLASSES = {"log--found"}
    DEFAULT_CSS = """
    LogPane { scrollbar-gutter: stable; padding: 0 1 0 2; background: $background; }
    LogPane > .log--found { text-style: reverse; }
    """

    lines: var[Lines | None] = var(None, init=False)
    details = var(False, init=False)
    """Whether each line shows its arithmetic."""
    hits_in_full = var(False, init=False)
    """The same, for hits alone."""
    framed = var(True, init=False)
    found: var[int | None] = var(None, init=False)
    """The index of a line to point out."""
    placeholder: Sequence[Content] = ()
    """The paragraphs that show while the log is empty."""

    def __init__(self, *, id: str | None = None, classes: str = "pane") -> None:
        super().__init__(id=id, classes=classes)
        self._shown: list[tuple[int, Content]] | None = None
        self._last_top = 0
        self.ending: object = None
        """Its length and its last line, by which it knows that the log has changed."""

    def on_mount(self) -> None:
        self.border_title = Content(_("Log"))

    @property
    def max_scroll_y(self) -> int:
        """Textual's own limit goes by heights, which lag while the pane is being resized."""
        return self._last_top

    def follow(self) -> None:
        """Go to the end, if the log has changed."""
        count = len(self.lines or ())
        now = count, self.lines.line(count - 1) if self.lines else None
        if now != self.ending:
            self.ending = now
            self._measure(to_end=True)

    def height_of(self, said: Line | None) -> int:
        return len(self._wrapped(said))

    def watch_lines(self) -> None:
        self.ending = None
        self.follow()

    def watch_details(self) -> None:
        self._measure()

    def watch_hits_in_full(self) -> None:
        self._measure()

    def watch_framed(self, framed: bool) -> None:
        self.set_class(framed, "pane")
        self._measure()  # the frame takes rows from the text, and Textual sends no Resize for that

    def watch_found(self, index: int | None) -> None:
        self._measure()
        if index is not None and index <= self._last_top:
            self._go(index - 1)

    def on_resize(self) -> None:
        self._measure()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        self._shown = None
        super().watch_scroll_y(old_value, new_value)

    def on_click(self, event: events.Click) -> None:
        place = event.style.meta.get("offset")
        if event.chain == 2 and place and self.lines:
            event.prevent_default()  # Textual would select the whole log
            self.post_message(LineClicked(place[1] // _ROWS_OF_A_LINE))

    def scroll_page_up(self, **_options: object) -> None:
        top = self.scroll_offset.y
        self._go(min(top - 1, self._top_of_page(ending_at=top) + 1))

    def scroll_page_down(self, **_options: object) -> None:
        last = self._rows()[-1][0] // _ROWS_OF_A_LINE if self._rows() else 0
        self._go(max(self.scroll_offset.y + 1, last))

    def render_line(self, y: int) -> Strip:
        rows = self._rows()
        if y >= len(rows):
            return self.strip_of(Content())
        place, row = rows[y]
        if place // _ROWS_OF_A_LINE == self.found:
            row = row.stylize(".log--found")
        if self.text_selection and (span := self.text_selection.get_span(place)):
            start, end = span
            row = row.stylize(self._selection_look, start, None if end < 0 else end)
        return self.strip_of(row).apply_offsets(0, place)

    def get_selection(self, selection: Selection) -> tuple[str, str] | None:
        if not (shown := self._rows()):
            return None
        first = selection.start.y if selection.start else shown[0][0]
        last = selection.end.y if selection.end else shown[-1][0]
        texts = []
        for index in range(first // _ROWS_OF_A_LINE, last // _ROWS_OF_A_LINE + 1):
            for place, row in self._rows_of(index):
                if first <= place <= last and (span := selection.get_span(place)):
                    texts.append(row.plain[span[0] : None if span[1] < 0 else span[1]].rstrip())
        return "\n".join(texts), "\n"

    @property
    def _selection_look(self) -> Style:
        return Style.from_styles(self.screen.get_component_styles("screen--selection"))

    def _go(self, index: int) -> None:
        self.scroll_target_y = self.scroll_y = max(0, min(index, self._last_top))

    def _measure(self, *, to_end: bool = False) -> None:
        """Tell Textual how far it can scroll: to the line that the last page starts with."""
        at_end = to_end or self.scroll_offset.y >= self._last_top
        if self.size.area:
            count = len(self.lines or ())
            top = self._top_of_page(ending_at=count)
            cut = sum(len(self._rows_of(n)) for n in range(top, count)) > self.size.height
            self._last_top = top + cut  # the last page may start in the middle of a line
            self.virtual_size = Size(0, self._last_top + self.size.height)
            self._go(self._last_top if at_end else self.scroll_offset.y)
        self._shown = None
        self.refresh()

    def _top_of_page(self, ending_at: int) -> int:
        index, rows = ending_at, 0
        while index > 0 and rows < self.size.height:
            index -= 1
            rows += len(self._rows_of(index))
        return index

    def _rows(self) -> list[tuple[int, Content]]:
        """The rows that show, each with the number by which a selection names it."""
        if self._shown is None:
            count, height = len(self.lines or ()), self.size.height
            at_end = self.scroll_offset.y >= self._last_top
            index = self._top_of_page(ending_at=count) if at_end else self.scroll_offset.y
            rows: list[tuple[int, Content]] = []
            while index < count and (at_end or len(rows) < height):
                rows += self._rows_of(index)
                index += 1
            welcome = (
                row for each in self.placeholder for row in wrap(each, self.size.width - 1, hang=0)
            )
            self._shown = (rows[-height:] if at_end else rows[:height]) or list(enumerate(welcome))
        return self._shown

    def _rows_of(self, index: int) -> list[tuple[int, Content]]:
        said = self.lines.line(index) if self.lines and index < len(self.lines) else None
        return list(enumerate(self._wrapped(said)[:_ROWS_OF_A_LINE], index * _ROWS_OF_A_LINE))

    def _wrapped(self, said: Line | None) -> tuple[Content, ...]:
        if said is None:
            return ()
        details = self.details or (self.hits_in_full and said.kind == "hit")
        return line_rows(said, self.size.width - 2, details)
