"""The base of the roster's two panes, which have one row for each of the same fighters."""

from collections.abc import Hashable, Sequence

from msgspec import Struct
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.reactive import var
from textual.strip import Strip

from tracker.tui.widgets.messages import Stepped
from tracker.tui.widgets.pane import LinePane
from tracker.tui.widgets.seating import Row, Widths


class Seated(Struct, frozen=True):
    """All that one row is drawn from, so that an equal one need not be drawn again."""

    row: Row
    widths: Widths
    selected: str = ""
    marked: frozenset[str] = frozenset()


class RowsPane(LinePane):
    """The first row holds the headings, and stays in place while the others scroll."""

    DEFAULT_CSS = """
    RowsPane {
        border: round $frame;
        border-title-color: $foreground;
        border-title-style: bold;
        background: $background;
    }
    """

    rows: var[Sequence[Seated]] = var((), init=False)

    def __init__(self) -> None:
        super().__init__()
        self._strips: dict[Hashable, Strip] = {}

    def draw(self, seated: Seated) -> Content:
        raise NotImplementedError

    def looks(self, seated: Seated) -> Hashable:
        """As much of the row as this pane shows."""
        return seated

    def watch_rows(self, old: Sequence[Seated], new: Sequence[Seated]) -> None:
        if len(old) != len(new) or self.scroll_y:
            self.virtual_size = Size(0, len(new))
            self.refresh()
            return
        for y, (before, now) in enumerate(zip(old, new, strict=True)):
            if before != now and self.looks(before) != self.looks(now):
                self.refresh(Region(0, y, self.size.width, 1))

    def render_line(self, y: int) -> Strip:
        top = self.scroll_offset.y
        if top + y >= len(self.rows):
            return self.strip_of(Content())
        seated = self.rows[top + y] if y else self._heading(top)
        key = self.looks(seated), self.size.width
        if key not in self._strips:
            if len(self._strips) > 500:
                self._strips.clear()
            self._strips[key] = self.strip_of(self.draw(seated))
        return self._strips[key]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips.clear()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._step(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._step(event, -1)

    def _step(self, event: events.MouseEvent, step: int) -> None:
        """With nothing to scroll, the wheel moves the selection."""
        if not self.max_scroll_y:
            event.stop()
            self.post_message(Stepped(step))

    def _heading(self, top: int) -> Seated:
        """It names the side of the rows under it, wherever they have scrolled to."""
        above = reversed(self.rows[: top + 1])
        side = next(each for each in above if each.row.kind in ("heading", "side"))
        return Seated(Row("heading", side.row.side, side.row.title), side.widths)
