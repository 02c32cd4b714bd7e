"""One fighter's health as a small SVG chart. The page's style sheet colours it."""

from collections.abc import Iterator
from html import escape
from itertools import groupby
from math import ceil

from tracker.history.health import Curve

_WIDTH, _HEIGHT = 220, 104
_LEFT, _RIGHT, _TOP, _BOTTOM = 30, 208, 12, 82
_TICKS = 6
_MOST_DOTS = 25

Point = tuple[float, float]


def chart(curve: Curve, exchanges: int, description: str) -> str:
    """The horizontal axis numbers the `exchanges` that have closed."""
    last = max(len(curve.points) - 1, 1)

    def place(index: int, left: int) -> Point:
        x = _LEFT + (_RIGHT - _LEFT) * index / last
        return round(x, 1), round(_BOTTOM - (_BOTTOM - _TOP) * max(left, 0) / curve.top, 1)

    shapes = []
    for level in (0, curve.top):
        y = place(0, level)[1]
        shapes.append(f'<path class="grid" d="M{_LEFT} {y}H{_RIGHT}"/>')
        shapes.append(f'<text x="{_LEFT - 8}" y="{y + 4}" text-anchor="end">{level}</text>')
    for tick in range(0, exchanges + 1, ceil(last / _TICKS)):
        x = place(tick, 0)[0]
        shapes.append(f'<text x="{x}" y="{_HEIGHT - 4}" text-anchor="middle">{tick}</text>')
    for stretch in _stretches(curve):
        shapes += _line([place(*each) for each in stretch])
        for n, (index, left) in enumerate(stretch):
            x, y = place(index, left)
            if left <= 0 and (n == 0 or stretch[n - 1][1] > 0):
                shapes.append(f'<path class="fall" d="M{x - 4:g} {y - 4:g}l8 8m0-8l-8 8"/>')
            elif left > 0 and (last < _MOST_DOTS or len(stretch) == 1):
                shapes.append(f'<circle cx="{x}" cy="{y}" r="2.5"/>')
    frame = f'viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{escape(description)}"'
    return f"<svg {frame}>{''.join(shapes)}</svg>"


def _stretches(curve: Curve) -> Iterator[list[tuple[int, int]]]:
    """The runs of points during which he is there."""
    for there, run in groupby(enumerate(curve.points), key=lambda each: each[1] is not None):
        if there:
            yield [(index, left or 0) for index, left in run]


def _line(points: list[Point]) -> list[str]:
    path = "M" + "L".join(f"{x:g} {y:g}" for x, y in points)
    area = f"{path}V{_BOTTOM}H{points[0][0]:g}Z"
    return [f'<path class="area" d="{area}"/>', f'<path class="line" d="{path}"/>']
