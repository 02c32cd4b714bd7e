"""A grid of odds drawn with Rich, the same in the app and on the command line."""

from fractions import Fraction

from rich.color import Color, blend_rgb
from rich.color_triplet import ColorTriplet
from rich.style import Style
from rich.table import Table
from rich.text import Text

from tracker.analysis.grid import Grid
from tracker.engine.odds import Odds
from tracker.model.questions import Choice
from tracker.words import _, language, render

# Blue and orange, which colour blindness keeps apart. Cells set both of their colours, and so
# read on any terminal.
_EVEN = ColorTriplet(52, 55, 62)
_FIRST = ColorTriplet(20, 100, 180)
_SECOND = ColorTriplet(170, 75, 10)
_INK = Color.from_rgb(255, 255, 255)

_LEAD = "▸"
_LABEL_WIDTH = 13
_CELL_WIDTH = 11
_NAME_WIDTHS = range(3, 13)


def grid_table(grid: Grid, width: int, *, spaced: bool = True) -> Table:
    """Two lines a cell, one for each fighter. `spaced` puts a blank line between rows."""
    strongest = max((abs(_edge(odds)) for line in grid.cells for odds in line), default=0) or 1
    cells = [[_cell(odds, _edge(odds) / strongest) for odds in line] for line in grid.cells]
    narrowest = max(len(line) for row in cells for cell in row for line in cell.split())
    room = width - _LABEL_WIDTH
    cell_width = max(narrowest, min(_CELL_WIDTH, (room - 5) // len(grid.columns) - 1))
    room -= len(grid.columns) * (cell_width + 1) + 1
    name_width = min(room, _NAME_WIDTHS[-1], max(Text(each).cell_len for each in (grid.a, grid.b)))
    named = room >= _NAME_WIDTHS[0]

    table = Table(box=None, padding=(0, 1, 0, 0), pad_edge=False, header_style="")
    corner = Text("\n").join(
        _clipped(name, _LABEL_WIDTH - 2) + arrow for name, arrow in ((grid.b, " →"), (grid.a, " ↓"))
    )
    table.add_column(corner, width=_LABEL_WIDTH)
    if named:
        table.add_column(width=name_width, no_wrap=True)
    for option in grid.columns:
        table.add_column(_heading(option, cell_width), width=cell_width, justify="center")
    names = Text("\n", "dim").join(_clipped(name, name_width) for name in (grid.a, grid.b))
    for index, (option, row) in enumerate(zip(grid.rows, cells, strict=True)):
        if spaced and index:
            table.add_row()
        table.add_row(_label(option), *[names] * named, *row)
    return table


def legend(grid: Grid) -> Text:
    first, second = (
        Text(f" {_LEAD}{name} ", _shade(edge)) for name, edge in ((grid.a, 1), (grid.b, -1))
    )
    lines = (
        Text(_("Each one's chance to hit and average damage, with no reaction or spend.")),
        Text.assemble(_("Who deals more:"), " ", first, " ", second),
        *(Text(render(note)) for note in grid.notes),
    )
    return Text("\n").join(lines)


def percent(chance: Fraction | float) -> str:
    """Never 0% or 100% for what is not certain."""
    if 0 < chance < 0.005:
        return "<1%"
    return f"{min(99, int(100 * chance + Fraction(1, 2))) if chance < 1 else 100}%"


def decimal(number: Fraction | float) -> str:
    """With one decimal, in the reader's language."""
    text = f"{float(number):.1f}"
    return text.replace(".", ",") if language() == "fr" else text


def _edge(odds: Odds) -> float:
    return float(odds.a_damage - odds.b_damage)


def _shade(edge: float) -> Style:
    colour = blend_rgb(_EVEN, _FIRST if edge > 0 else _SECOND, abs(edge) ** 0.7)
    return Style(color=_INK, bgcolor=Color.from_triplet(colour))


def _cell(odds: Odds, edge: float) -> Text:
    lines = (
        _figures(odds.a_hits, odds.a_damage, leads=edge > 0),
        _figures(odds.b_hits, odds.b_damage, leads=edge < 0),
    )
    return Text("\n", _shade(edge), no_wrap=True).join(lines)


def _figures(hits: Fraction, damage: Fraction, *, leads: bool) -> Text:
    if not hits and not damage:
        return Text("·")
    chance = f"{_LEAD * leads}{percent(hits)}"
    amount = decimal(damage) if damage < 9.95 else str(round(damage))
    return Text(f"{chance:>4} {amount:>3}", "bold" if leads else "")


def _heading(option: Choice, width: int) -> Text:
    first, _space, rest = render(option.label).partition(" ")
    words = (_clipped(each, width) for each in (first, rest) if each)
    return Text("\n").join((Text(str(option.number or ""), "bold"), *words))


def _label(option: Choice) -> Text:
    name, width = render(option.label), _LABEL_WIDTH - 2
    first, _space, rest = name.partition(" ") if len(name) > width else (name, "", "")
    number = (f"{option.number or ' '} ", "bold")
    return Text.assemble(number, _clipped(first, width), "\n  ", _clipped(rest, width))


def _clipped(words: str, width: int) -> Text:
    text = Text(words)
    text.truncate(width, overflow="ellipsis")
    return text
