"""The grid of odds with its legend. Its headings stay in place while the arrows move over it."""

from textual.content import Content
from textual.geometry import Offset, clamp
from textual.reactive import reactive

from tracker.analysis.grid import Grid
from tracker.i18n import _
from tracker.tui.bindings import pressing
from tracker.tui.screens.odds.drawing import HEADING, Inks, columns_within, draw_grid, draw_legend
from tracker.tui.widgets.pane import Pane
from tracker.tui.widgets.text import stacked, styled, widest, wrap


class OddsPane(Pane):
    DEFAULT_CSS = "OddsPane { height: 1fr; }"

    grid: reactive[Grid | None] = reactive(None)
    notice = reactive("")
    """What shows while there is no grid."""
    corner = reactive(Offset())
    """The first column and the first row that show."""

    def validate_corner(self, corner: Offset) -> Offset:
        hidden = self._hidden()
        return Offset(clamp(corner.x, 0, hidden.x), clamp(corner.y, 0, hidden.y))

    def watch_grid(self) -> None:
        self.on_resize()

    def on_resize(self) -> None:
        self.corner = self.corner
        self.watch_corner()

    def watch_corner(self) -> None:
        (left, top), (right, bottom) = self.corner, self._hidden() - self.corner
        ways = (("←", "left", left), ("↑", "up", top), ("↓", "down", bottom), ("→", "right", right))
        arrows = [pressing(key, styled(f"{sign} ", "bold $accent")) for sign, key, n in ways if n]
        self.border_subtitle = Content.assemble(*arrows, _("more options")) if arrows else None

    def render(self) -> Content:
        width, grid = self.size.width, self.grid
        if grid is None:
            return stacked(wrap(styled(self.notice, "$muted"), width, hang=0))
        (left, top), hidden, legend = self.corner, self._hidden(), self._legend(grid)
        rows = range(top, top + len(grid.rows) - hidden.y)
        columns = range(left, left + len(grid.columns) - hidden.x)
        room = self.size.height - len(legend)
        pitch = next((n for n in (5, 3) if HEADING + n * len(rows) - 1 <= room), 2)
        drawn = draw_grid(grid, width, rows, columns, Inks(), pitch=pitch)
        indent, blank = (width - widest(drawn)) // 2, [Content()] * max(0, room - len(drawn))
        centred = (row.pad_left(max(0, indent)) for row in drawn)
        half = len(blank) // 2
        return stacked([*blank[:half], *centred, *blank[half:], *legend])

    def _legend(self, grid: Grid) -> list[Content]:
        """It takes the room that the grid leaves, and four lines at least."""
        spare = self.size.height - HEADING - 2 * len(grid.rows)
        most = max(spare, 4 if self.size.height < 24 else 8)
        return draw_legend(grid, self.size.width, Inks())[:most]

    def _hidden(self) -> Offset:
        """How many columns and rows do not fit."""
        if (grid := self.grid) is None or not self.size.area:
            return Offset()
        tall = max(1, (self.size.height - len(self._legend(grid)) - HEADING) // 2)
        wide = columns_within(self.size.width)
        return Offset(max(0, len(grid.columns) - wide), max(0, len(grid.rows) - tall))
