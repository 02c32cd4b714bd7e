"""The line that shows how far the replay has come. A click on it goes there."""

from msgspec import Struct

from tracker.tui import theme
from tracker.tui.kit.rows import Row, Span


class Position(Struct, frozen=True):
    position: int


def progress(position: int, last: int, width: int) -> Row:
    cells = width - 2
    here = position * (cells - 1) // max(last, 1)

    def cell(index: int) -> Span:
        sign = "━" if index < here else "●" if index == here else "─"
        style = theme.ACCENT if index <= here else theme.BORDER
        return Span(sign, style, Position(round(index * last / (cells - 1))))

    return (Span(" "), *map(cell, range(cells)))
