"""The result of an exchange. Its arithmetic shows where there is room for it."""

from collections.abc import Sequence
from itertools import product

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.reactive import var
from textual.widget import Widget

from tracker.session.views import Line
from tracker.tui.widgets.log import line_rows
from tracker.tui.widgets.text import stacked, styled, widest


class Result(VerticalScroll, can_focus=False):
    DEFAULT_CSS = """
    Result { height: auto; }
    Result > _Telling { height: auto; text-wrap: nowrap; text-overflow: clip; }
    """

    lines: var[Sequence[Line]] = var((), init=False)
    """Those of `Log.result`, with the heading first."""
    full = var(False, init=False)
    """Show all the arithmetic, even if that means scrolling."""
    most_rows = var(6, init=False)
    easy_rows = var(0, init=False)
    """It keeps within these, if it can do so by leaving arithmetic out."""
    chart: var[tuple[str, ...]] = var((), init=False)
    """The table that a blow was read on, if the game has one."""

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._telling = _Telling(self)

    def compose(self) -> ComposeResult:
        yield self._telling

    def on_mount(self) -> None:
        for name in ("lines", "full", "most_rows", "easy_rows", "chart"):
            self.watch(self, name, self._tell_again)

    def rows(self, width: int) -> list[Content]:
        """The fullest telling that fits, or else the shortest."""
        tellings = _tellings(self.lines[1:], width)
        if self.full:
            return tellings[0]
        chart = [styled(each, "$accent") for each in self.chart]
        extras = (chart, []) if chart and widest(chart) <= width else ([],)
        easy, most = self.easy_rows, self.most_rows
        # The arithmetic of the hits, which the last telling drops, is worth more than easy room.
        for room, choices in ((easy, tellings[:-1]), (most, tellings)):
            for extra, telling in product(extras, choices):
                if len(telling) + len(extra) <= room:
                    return [*telling, *extra]
        return tellings[-1]

    def _tell_again(self) -> None:
        self.styles.max_height = self.most_rows
        self.scroll_y = self.scroll_target_y = 0
        self._telling.refresh(layout=True)


class _Telling(Widget):
    def __init__(self, result: Result) -> None:
        super().__init__()
        self._result = result

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._result.rows(width))

    def render(self) -> Content:
        return stacked(self._result.rows(self.size.width))


def _tellings(lines: Sequence[Line], width: int) -> list[list[Content]]:
    """From the fullest to the shortest. The rolls' arithmetic goes first, and the hits' last."""
    told = [each for each in lines if each.kind != "roll"] or lines

    def rows(shown: Sequence[Line], detailed: set[str]) -> list[Content]:
        return [row for each in shown for row in line_rows(each, width, each.kind in detailed)]

    kinds: set[str] = {each.kind for each in lines}
    most = kinds - {"roll"}
    choices = ((lines, kinds), (lines, most), (told, most), (told, {"hit"}), (told, set[str]()))
    return [rows(*each) for each in choices]
