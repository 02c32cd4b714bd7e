"""Each fighter's health over the whole fight, as bars, with a mark where the replay stands."""

from functools import lru_cache
from math import ceil

from msgspec import Struct
from rich.cells import cell_len

from tracker.history.health import Curve
from tracker.history.replay import Replay
from tracker.i18n import _, render
from tracker.session.views import FighterView, View
from tracker.tui import theme
from tracker.tui.kit.boxes import FRAME, box
from tracker.tui.kit.rows import Row, Span, clickable, clip_name, fit, line
from tracker.tui.panes.roster import FighterAt, in_order

_WIDEST_NAME, _WIDEST_BAR, _TALLEST_BAR, _NUMBER = 16, 6, 4, 5


class After(Struct, frozen=True):
    """What a click on a bar sends."""

    exchange: int


class Axis(Struct, frozen=True):
    points: int
    bars: int
    bar_width: int

    def point(self, bar: int) -> int:
        """The first of those that the bar stands for."""
        return ceil(bar * self.points / self.bars)


def chart(replay: Replay, view: View, width: int, height: int, selected: str) -> list[Row]:
    """At most `height` rows. Those who do not fit come into sight as they are selected."""
    fighters, room = in_order(view), max(1, height - 3)
    if not fighters:
        return box(_("Health"), [line(_("Nobody is here yet."), theme.MUTED)], width)
    health, left = replay.health, replay.health_left()
    label = 2 + min(_WIDEST_NAME, max(cell_len(each.name) for each in fighters)) + _NUMBER + 1
    points, cells = len(health[fighters[0].id].points), width - FRAME - label
    axis = Axis(points, min(points, cells), max(1, min(_WIDEST_BAR, cells // points)))
    now = replay.health_point * axis.bars // points
    tall = max(1, min(_TALLEST_BAR, room // len(fighters)))
    top = next((n for n, e in enumerate(fighters) if e.id == selected), 0) // room * room
    rows = []
    for fighter in fighters[top : top + room]:
        curve = health[fighter.id]
        name = _label(fighter, left[fighter.id], label, fighter.id == selected)
        margins = [line(" " * label)] * (tall - 1) + [name]
        rows += [a + b for a, b in zip(margins, _bars(curve, axis, tall, now), strict=True)]
    rows.append((Span(" " * label), *_ticks(axis, now)))
    more = len(fighters) - top - room
    foot = line(f"↓ {more}", theme.ACCENT, "down") if more > 0 else ()
    return box(_("Health"), rows, width, foot=foot)


def _label(fighter: FighterView, left: int, width: int, selected: bool) -> Row:
    room = width - _NUMBER - 3
    name = line(clip_name(fighter.name, room), theme.CURSOR if selected else theme.PLAIN)
    number = render(left).rjust(_NUMBER)
    row = (Span("▸ " if selected else "  ", theme.KEY), *fit(name, room), Span(f"{number} "))
    return clickable(fit(row, width), FighterAt(fighter.id))


def _bars(curve: Curve, axis: Axis, tall: int, now: int) -> list[Row]:
    """What is still to come is grey."""
    columns = []
    for bar, point in enumerate(_shrunk(curve, axis.bars)):
        style = theme.health(point or 0, curve.top) if bar <= now else theme.MUTED
        repeat = max(1, axis.bar_width - 1) if point and point > 0 else 1
        texts = ((each * repeat).ljust(axis.bar_width) for each in curve.bar(point, tall))
        columns.append([Span(text, style, After(axis.point(bar))) for text in texts])
    return list(zip(*columns, strict=True))


@lru_cache(maxsize=64)
def _shrunk(curve: Curve, bars: int) -> list[int | None]:
    return curve.shrunk(bars)


def _ticks(axis: Axis, now: int) -> Row:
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
    return (Span(before, theme.MUTED), Span("▲", theme.KEY), Span(after, theme.MUTED))
