"""The combatants and the initiative, side by side. They share their rows and scroll as one."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Size
from textual.reactive import var

from tracker.session.views import View
from tracker.tui.widgets.combatants import Combatants
from tracker.tui.widgets.initiative import Initiative
from tracker.tui.widgets.rows_pane import Seated
from tracker.tui.widgets.seating import Row, Widths, rows_for, widths_for


class Roster(Horizontal):
    """It takes the height that its rows need, up to that of `room`."""

    DEFAULT_CSS = "Roster > Combatants { width: 1fr; }"

    view: var[View | None] = var(None, init=False)
    selected = var("", init=False)
    marked: var[frozenset[str]] = var(frozenset(), init=False)
    room = var(Size(80, 14), init=False)
    spare = var(0, init=False)
    """How many rows of `room` the other panes would rather keep."""

    def __init__(self) -> None:
        super().__init__()
        self.combatants, self.initiative = Combatants(), Initiative()
        self.height = 3
        self.combatants.styles.scrollbar_size_vertical = 0  # one scrollbar serves both
        self._rows: list[Row] = []
        self._widths: Widths | None = None

    def compose(self) -> ComposeResult:
        yield self.combatants
        yield self.initiative

    def on_mount(self) -> None:
        self.watch(self.combatants, "scroll_y", self._scroll_both)
        self.watch(self.initiative, "scroll_y", self._scroll_both)

    def watch_view(self) -> None:
        self._seat()

    def watch_room(self) -> None:
        self._seat()

    def watch_spare(self) -> None:
        self._seat()

    def watch_selected(self) -> None:
        self._show()
        self._keep_in_sight()

    def watch_marked(self) -> None:
        self._show()

    def on_resize(self) -> None:
        self.call_after_refresh(self._keep_in_sight)

    def _seat(self) -> None:
        if (view := self.view) is None:
            return
        width, most = self.room.width, self.room.height - 2
        scrolls = sum(each.status == "active" for each in view.fighters) > most
        if not scrolls:
            widths = widths_for(view, width)
            rows = rows_for(view, widths, most - self.spare, most)
            scrolls = len(rows) > most
        if scrolls:
            widths, most = widths_for(view, width - 1), max(3, most - self.spare)
            rows = rows_for(view, widths, most, most)
        self._rows, self._widths = rows, widths
        self.styles.height = self.height = 2 + max(1, min(len(rows), most))
        self.initiative.styles.width = widths.right + scrolls
        if self.initiative.border_title != Content(view.initiative_title).markup:
            self.initiative.border_title = Content(view.initiative_title)
        self._show()

    def _show(self) -> None:
        widths, selected, marked = self._widths, self.selected, self.marked
        if widths:
            ids = ((row, {each.id for each in row.fighters}) for row in self._rows)
            self.combatants.rows = self.initiative.rows = [
                Seated(row, widths, selected if selected in own else "", marked & own)
                for row, own in ids
            ]

    def _keep_in_sight(self) -> None:
        """With a row to spare on each side, so that the next fighter is seen coming."""
        rows, pane = self.combatants.rows, self.combatants
        at = next((y for y, each in enumerate(rows) if each.selected), None)
        if at is not None and pane.max_scroll_y:
            top = max(min(pane.scroll_offset.y, at - 2), min(at - 1, at - pane.size.height + 2))
            pane.scroll_to(y=max(0, top), animate=False, immediate=True, force=True)

    def _scroll_both(self, y: float) -> None:
        for pane in (self.combatants, self.initiative):
            pane.scroll_y = pane.scroll_target_y = y
