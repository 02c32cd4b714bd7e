"""Each fighter's health over the whole fight, as bars, with a mark where the replay stands."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from msgspec import Struct
from textual import events
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive

from tracker.history.health import Curve
from tracker.i18n import _, render
from tracker.tui.widgets.pane import Pane, tagged
from tracker.tui.widgets.text import fit, health_colour, short_name, stacked, styled, widest

_WIDEST_NAME, _WIDEST_BAR, _TALLEST_BAR, _NUMBER = 24, 10, 6, 5


class Plot(Struct, frozen=True):
    fighter: str
    name: str
    left: int
    """The health at this very moment, which may lie between two points of the curve."""
    curve: Curve


class Axis(Struct, frozen=True):
    points: int
    bars: int
    bar_width: int

    def point(self, bar: int) -> int:
        """The first of those that the bar stands for."""
        return ceil(bar * self.points / self.bars)


class Chart(Pane):
    """Fighters who do not fit come into sight as they are selected."""

    plots: reactive[tuple[Plot, ...]] = reactive(())
    point = reactive(0)
    selected = reactive("")

    @dataclass
    class Clicked(Message):
        exchange: int

    def on_mount(self) -> None:
        self.border_title = Content(_("Health"))

    def on_click(self, event: events.Click) -> None:
        if "exchange" in event.style.meta:
            self.post_message(self.Clicked(event.style.meta["exchange"]))

    def render(self) -> Content:
        plots, room = self.plots, max(1, self.size.height - 1)
        if not plots:
            return styled(_("Nobody is here yet."), "$muted")
        label = 3 + min(_WIDEST_NAME, widest(Content(each.name) for each in plots)) + _NUMBER
        points, cells = len(plots[0].curve.points), max(1, self.size.width - label)
        axis = Axis(points, min(points, cells), max(1, min(_WIDEST_BAR, cells // points)))
        now = self.point * axis.bars // points
        tall = max(1, min(_TALLEST_BAR, room // len(plots)))
        top = next((n for n, e in enumerate(plots) if e.fighter == self.selected), 0) // room * room
        rows = []
        for plot in plots[top : top + room]:
            margins = [Content(" " * label)] * (tall - 1) + [self._label(plot, label)]
            rows += [
                a + b for a, b in zip(margins, _bars(plot.curve, axis, tall, now), strict=True)
            ]
        more = len(plots) - top - room
        corner = fit(styled(f"  ↓ {more}" if more > 0 else "", "$accent"), label)
        return stacked([*rows, corner + _ticks(axis, now)])

    def _label(self, plot: Plot, width: int) -> Content:
        room, selected = width - _NUMBER - 3, plot.fighter == self.selected
        name = styled(short_name(plot.name, room), "bold reverse" if selected else "")
        number = render(plot.left).rjust(_NUMBER)
        row = Content.assemble(
            ("▸ " if selected else "  ", "bold $accent"), fit(name, room), number
        )
        return tagged(fit(row, width), fighter=plot.fighter)


@lru_cache(maxsize=64)
def _bars(curve: Curve, axis: Axis, tall: int, now: int) -> list[Content]:
    """What is still to come is grey."""
    columns = []
    for bar, point in enumerate(_shrunk(curve, axis.bars)):
        style = health_colour(point or 0, curve.top) if bar <= now else "$frame"
        repeat = max(1, axis.bar_width - 1) if point and point > 0 else 1
        texts = ((each * repeat).ljust(axis.bar_width) for each in curve.bar(point, tall))
        columns.append([tagged(styled(text, style), exchange=axis.point(bar)) for text in texts])
    return [Content().join(row) for row in zip(*columns, strict=True)]


@lru_cache(maxsize=64)
def _shrunk(curve: Curve, bars: int) -> list[int | None]:
    return curve.shrunk(bars)


def _ticks(axis: Axis, now: int) -> Content:
    """The number of the exchange that each bar follows, and a mark under the present one."""
    every = ceil((len(str(axis.points)) + 1) / axis.bar_width)
    mark = now * axis.bar_width
    numbers = ""
    for bar in range(0, axis.bars, every):
        number, start = str(axis.point(bar)), bar * axis.bar_width
        fits = start + len(number) <= axis.bars * axis.bar_width
        if fits and not start <= mark <= start + len(number):
            numbers = numbers.ljust(start) + number
    before, after = numbers.ljust(mark)[:mark], numbers[mark + 1 :]
    return Content.assemble((before, "$muted"), ("▲", "bold $accent"), (after, "$muted"))
