"""A game's cells as columns of bars, pips, numbers and words, and the badges beside a name."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from rich.cells import cell_len
from textual.content import Content

from tracker.session.views import Badge, CellView
from tracker.tui.widgets.pane import tagged
from tracker.tui.widgets.text import fit, health_colour, styled, to_right

_POOLS = ("$accent", "$primary", "$side-3", "$secondary")
_BADGES = {"effect": "$warning", "flag": "$primary", "counter": "$side-3"}


class Room(Struct, frozen=True):
    """The most that each style of cell may take."""

    bar: int
    pips: int


class Column(Struct, frozen=True):
    label: str
    width: int
    digits: int
    """The width of the widest number in it."""
    numeric: bool
    tip: str


def columns_for(rows: Iterable[Sequence[CellView]], room: Room) -> tuple[Column, ...]:
    """Cells with the same label line up."""
    by_label: dict[str, list[CellView]] = {}
    for row in rows:
        for cell in row:
            by_label.setdefault(cell.label, []).append(cell)
    columns = []
    for label, cells in by_label.items():
        digits = max(cell_len(_figure(each)) for each in cells)
        width = max(cell_len(label), *(_width(each, digits, room) for each in cells))
        numeric = all(each.style == "number" for each in cells)
        columns.append(Column(label, width, digits, numeric, cells[0].meaning))
    return tuple(columns)


def span_of(columns: Sequence[Column]) -> int:
    """Their width, with a space after each."""
    return sum(column.width + 1 for column in columns)


def headings(columns: Sequence[Column]) -> Content:
    def heading(column: Column) -> Content:
        label = tagged(styled(column.label, "$muted"), tip=column.tip)
        return fit(to_right(label, column.width) if column.numeric else label, column.width + 1)

    return Content().join(map(heading, columns))


def cells_row(cells: Sequence[CellView], columns: Sequence[Column]) -> Content:
    by_label, drawn = {cell.label: cell for cell in cells}, []
    for index, column in enumerate(columns):
        content = Content()
        if cell := by_label.get(column.label):
            content = _drawn(cell, column, _POOLS[index % len(_POOLS)])
            content = tagged(content, track=cell.track, tip=cell.arithmetic or cell.meaning)
        drawn.append(fit(content, column.width + 1))
    return Content().join(drawn)


def bar(left: int, full: int, length: int) -> Content:
    """Only the unhurt get a full bar, and only the fallen an empty one."""
    share = left / full if full > 0 else 0
    filled = length if share >= 1 else 0 if share <= 0 else 1 + int(share * (length - 1))
    filled = min(filled, length)
    return Content.assemble(
        ("■" * filled, health_colour(left, full)), ("□" * (length - filled), "$muted")
    )


def badge_text(badge: Badge) -> Content:
    timer = "" if badge.left is None else f"({badge.left})"
    content = Content.assemble((badge.label, _BADGES[badge.kind]), (timer, "$muted"))
    return tagged(content, rule=badge.rule, tip=badge.meaning)


def _figure(cell: CellView) -> str:
    return f"{cell.base}→{cell.text}" if cell.base else cell.text


def _width(cell: CellView, digits: int, room: Room) -> int:
    if cell.style == "bar":
        return room.bar + 1 + digits
    if cell.style == "pips":
        count = max(cell.full, cell.value)
        return count if count <= room.pips and cell.value >= 0 else digits + 1
    return digits


def _drawn(cell: CellView, column: Column, colour: str) -> Content:
    hurt = health_colour(cell.value, cell.full) if cell.value < cell.full else "$success"
    figure = styled(cell.text, "" if hurt == "$success" else f"bold {hurt}")
    match cell.style:
        case "bar":
            drawn = bar(cell.value, cell.full, column.width - column.digits - 1)
            return drawn + to_right(figure, column.digits + 1)
        case "pips" if cell.value >= 0 and max(cell.full, cell.value) <= column.width:
            spent = "○" * (cell.full - cell.value)
            return Content.assemble(("●" * cell.value, colour), (spent, "$muted"))
        case "pips":
            return Content.assemble(("●" if cell.value > 0 else "○", colour), cell.text)
        case "number" if cell.base:
            lower = cell.base.isdecimal() and cell.value < int(cell.base)
            now = (cell.text, "bold $warning" if lower else "bold $success")
            return to_right(Content.assemble((f"{cell.base}→", "$muted"), now), column.width)
        case "number":
            return to_right(figure, column.width)
        case "text":
            return Content(cell.text)
