"""A screen that is one widget on the Line API: it draws rows, and repaints those that changed."""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from tracker.i18n import _
from tracker.tui import theme
from tracker.tui.kit.rows import Row, centre, fit, line, wrap

if TYPE_CHECKING:
    from tracker.tui.app import PasseApp


class Page(Screen[None], inherit_bindings=False, inherit_css=False):
    """A subclass writes `draw` and `press`. The app calls `press` itself, one key after another,
    so a key that opens another page has done so before the next key is read."""

    app: "PasseApp"
    DEFAULT_CSS = f"Page {theme.OWN_COLOURS}"
    ALLOW_SELECT = False
    AUTO_FOCUS = ""
    SMALLEST = (80, 24)

    def __init__(self) -> None:
        super().__init__()
        self._rows: Sequence[Row] = ()
        self._strips: dict[int, tuple[Row, Strip]] = {}

    def draw(self, width: int, height: int) -> Sequence[Row]:
        return ()

    def press(self, key: str) -> None:
        """A key, as tracker.tui.keys names it."""

    def interrupt(self) -> None:
        """Ctrl+C or Ctrl+Q. Only a page with unsaved work has a reason to ask first."""
        self.app.exit()

    def paste(self, text: str) -> None:
        """Pasted text is never taken for keys."""

    def click(self, target: Hashable) -> None:
        """A click on a span whose `click` is not a key."""

    def wheel(self, step: int, x: int, y: int) -> None:
        self.press("down" if step > 0 else "up")

    def repaint(self) -> None:
        """Done after each key and click. Call it when anything else changes what is drawn."""
        if not self.is_attached:
            return
        width, height = self.app.size
        small = width < self.SMALLEST[0] or height < self.SMALLEST[1]
        old = self._rows
        self._rows = new = self._too_small(width, height) if small else self.draw(width, height)
        changed = [y for y in range(height) if old[y : y + 1] != new[y : y + 1]]
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        # A page has no CSS border, padding or background to add to its lines.
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        row, width = self._rows[y] if y < len(self._rows) else (), self.app.size.width
        kept = self._strips.get(y)
        if kept is None or kept[0] != row or kept[1].cell_length != width:
            kept = self._strips[y] = row, _strip(row, width, self.app.no_color)
        return kept[1]

    def on_mount(self) -> None:
        self.call_next(self.repaint)  # after the subclass's own on_mount

    def on_resize(self) -> None:
        self.repaint()

    def on_screen_resume(self) -> None:
        self.repaint()

    def on_paste(self, event: events.Paste) -> None:
        self.paste(event.text)
        self.repaint()

    def on_click(self, event: events.Click) -> None:
        target = self._target_at(event.screen_x, event.screen_y)
        if isinstance(target, str):
            self.press(target)
        elif target is not None:
            self.click(target)
        self.repaint()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.wheel(1, event.screen_x, event.screen_y)
        self.repaint()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.wheel(-1, event.screen_x, event.screen_y)
        self.repaint()

    def _target_at(self, x: int, y: int) -> Hashable:
        for span in self._rows[y] if y < len(self._rows) else ():
            if (x := x - cell_len(span.text)) < 0:
                return span.click
        return None

    def _too_small(self, width: int, height: int) -> list[Row]:
        sizes = _(
            "It is {size}, and this screen needs {needed}. Nothing is lost.",
            size=f"{width}×{height}",
            needed="{}×{}".format(*self.SMALLEST),
        )
        rows = wrap(line(_("The terminal is too small."), theme.TITLE), width)
        rows += wrap(line(sizes), width)
        return [()] * ((height - len(rows)) // 2) + [centre(row, width) for row in rows]


def _strip(row: Row, width: int, no_colour: bool) -> Strip:
    spans = (span for span in fit(row, width) if span.text)
    if no_colour:
        return Strip([Segment(span.text, span.style.without_color) for span in spans], width)
    return Strip([Segment(span.text, span.style) for span in spans], width)
