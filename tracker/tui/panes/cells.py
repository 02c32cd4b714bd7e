"""A game's cells as columns: bars, pips, numbers and words, each at a width it can afford."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from rich.cells import cell_len
from rich.style import Style

from tracker.session.views import CellView
from tracker.tui import theme
from tracker.tui.kit.rows import Row, Span, clickable, clip, fit, join, line

_MOST_PIPS = 8


class Column(Struct, frozen=True):
    label: str
    width: int
    digits: int
    """The width of the widest number in it."""
    numeric: bool


class TrackOf(Struct, frozen=True):
    """What a click on a cell sends."""

    fighter: str
    track: str


def columns_for(
    rows: Iterable[Sequence[CellView]], bar: int, pips: int, words: int
) -> tuple[Column, ...]:
    """Cells with one label line up. The three numbers are the most that each style may take."""
    by_label: dict[str, list[CellView]] = {}
    for row in rows:
        for cell in row:
            by_label.setdefault(cell.label, []).append(cell)
    columns = []
    for label, cells in by_label.items():
        digits = max((cell_len(e.text) for e in cells if e.style != "text"), default=0)
        widths = (_width(cell, digits, bar, pips, words) for cell in cells)
        numeric = all(cell.style == "number" for cell in cells)
        columns.append(Column(label, max(min(cell_len(label), words), *widths), digits, numeric))
    return tuple(columns)


def span_of(columns: Sequence[Column]) -> int:
    """Their width, with a space after each."""
    return sum(column.width + 1 for column in columns)


def headings(columns: Sequence[Column]) -> Row:
    labels = (e.label.rjust(e.width) if e.numeric else e.label for e in columns)
    cells = (fit(line(text, theme.MUTED), e.width) for text, e in zip(labels, columns, strict=True))
    return _spaced(cells)


def cells_row(fighter: str, cells: Sequence[CellView], columns: Sequence[Column]) -> Row:
    by_label = {cell.label: cell for cell in cells}
    drawn = []
    for index, column in enumerate(columns):
        cell = by_label.get(column.label)
        row = _draw(cell, column, theme.POOLS[index % len(theme.POOLS)]) if cell else ()
        if cell and cell.track:
            row = clickable(row, TrackOf(fighter, cell.track))
        drawn.append(fit(row, column.width))
    return _spaced(drawn)


def _spaced(cells: Iterable[Row]) -> Row:
    return join((*cells, ()), Span(" "))


def _width(cell: CellView, digits: int, bar: int, pips: int, words: int) -> int:
    match cell.style:
        case "bar":
            return bar + 1 + digits
        case "pips":
            return max(min(max(cell.full, cell.value), pips), digits + 1)
        case "number":
            return digits
        case "text":
            return min(cell_len(cell.text), words)


def _draw(cell: CellView, column: Column, colour: Style) -> Row:
    match cell.style:
        case "bar":
            return _bar(cell, column.width - column.digits - 1, column.digits)
        case "pips" if cell.value >= 0 and max(cell.full, cell.value) <= column.width <= _MOST_PIPS:
            return (
                Span("●" * cell.value, colour),
                Span("○" * (cell.full - cell.value), theme.MUTED),
            )
        case "pips":
            return (Span("●" if cell.value > 0 else "○", colour), Span(cell.text))
        case "number" if cell.value < cell.full:
            style = theme.health(cell.value, cell.full)
            style = theme.PLAIN if style is theme.GOOD else style
            return line(cell.text.rjust(column.width), style + theme.STRONG)
        case "number":
            return line(cell.text.rjust(column.width))
        case "text":
            return line(clip(cell.text, column.width))


def _bar(cell: CellView, length: int, digits: int) -> Row:
    # Only the unhurt get a full bar, and only the fallen an empty one.
    share = cell.value / cell.full if cell.full > 0 else 0
    filled = length if share >= 1 else 0 if share <= 0 else 1 + int(share * (length - 1))
    style = theme.health(cell.value, cell.full)
    return (
        Span("■" * filled, style),
        Span("□" * (length - filled), theme.MUTED),
        Span(" " + cell.text.rjust(digits), theme.PLAIN if style is theme.GOOD else style),
    )
