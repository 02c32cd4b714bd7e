"""A grid of odds as rows of text: two lines a cell, one for each fighter."""

from fractions import Fraction

from rich.cells import cell_len
from rich.color import Color, blend_rgb
from rich.color_triplet import ColorTriplet
from rich.style import Style

from tracker.analysis.figures import decimal, percent
from tracker.analysis.grid import Grid
from tracker.engine.odds import Odds
from tracker.i18n import _, render
from tracker.model.questions import Choice
from tracker.tui import theme
from tracker.tui.kit.rows import Row, Span, centre, clip, clip_name, fit, join, line, wrap

# Blue and orange, which colour blindness keeps apart. A cell sets both of its colours, and so
# reads on any terminal.
_EVEN = ColorTriplet(62, 65, 72)
_FIRST = ColorTriplet(20, 100, 185)
_SECOND = ColorTriplet(175, 75, 10)
_INK = Color.from_rgb(255, 255, 255)

_LEAD = "▸"
_GAP = Span(" ")
_LABEL = 14
_NARROWEST_CELL, _EASY_CELL, _WIDEST_CELL = 9, 11, 13
_LONGEST_NAME = 12

HEADING = 3
"""The rows above the first option."""


def columns_within(width: int) -> int:
    """How many of the second fighter's options fit side by side."""
    return max(1, (width - _LABEL) // (_NARROWEST_CELL + 1))


def draw_grid(
    grid: Grid, width: int, rows: range, columns: range, *, spaced: bool = True
) -> list[Row]:
    """That part of the grid. `spaced` puts a blank line between two options."""
    room = width - _LABEL
    # Names beside each line are a luxury: the legend tells the two apart too.
    name_width = 1 + min(max(cell_len(grid.a), cell_len(grid.b)), _LONGEST_NAME)
    name_width *= room - name_width >= len(columns) * (_EASY_CELL + 1)
    cell_width = min(_WIDEST_CELL, (room - name_width) // len(columns) - 1)
    strongest = max(abs(_edge(odds)) for cells in grid.cells for odds in cells) or 1

    margin = _LABEL + name_width
    corner = (
        line(f"{clip_name(grid.b, margin - 2)} →", theme.SIDES[1]),
        (),
        line(f"{clip_name(grid.a, margin - 2)} ↓", theme.SIDES[0]),
    )
    headings = (_heading(grid.columns[column], cell_width) for column in columns)
    drawn = _side_by_side([fit(each, margin) for each in corner], *headings)
    names = [
        line(f" {clip_name(name, name_width - 1)}", theme.MUTED) if name_width else ()
        for name in (grid.a, grid.b)
    ]
    for row in rows:
        if spaced and row != rows[0]:
            drawn.append(())
        labels = [
            fit((*fit(label, _LABEL), *name), margin)
            for label, name in zip(_label(grid.rows[row]), names, strict=True)
        ]
        cells = (_cell(grid.cells[row][column], strongest, cell_width) for column in columns)
        drawn += _side_by_side(labels, *cells)
    return drawn


def draw_legend(grid: Grid, width: int) -> list[Row]:
    first, second = (
        Span(f" {clip_name(name, 14)} ", _shade(edge)) for name, edge in ((grid.a, 1), (grid.b, -1))
    )
    above, below = Span(_("Above:") + " ", theme.MUTED), Span("  " + _("Below:") + " ", theme.MUTED)
    rows = (
        line(_("Chance to hit and average damage, with no reaction and no spend."), theme.MUTED),
        (above, first, below, second, Span(f"  {_LEAD} " + _("deals more"), theme.MUTED)),
        line(" ".join(render(note) for note in grid.notes), theme.WARNING),
    )
    return [each for row in rows if row[0].text for each in wrap(row, width)]


def _side_by_side(*blocks: list[Row]) -> list[Row]:
    return [join(rows, _GAP) for rows in zip(*blocks, strict=True)]


def _heading(option: Choice, width: int) -> list[Row]:
    number = line(str(option.number or ""), theme.KEY)
    return [centre(row, width) for row in (number, *map(line, _two_lines(option, width)))]


def _label(option: Choice) -> tuple[Row, Row]:
    first, second = _two_lines(option, _LABEL - 2)
    return (Span(f"{option.number or ' '} ", theme.KEY), Span(first)), line(f"  {second}")


def _two_lines(option: Choice, width: int) -> tuple[str, str]:
    words = render(option.label).split()
    count = len(words)
    while count > 1 and cell_len(" ".join(words[:count])) > width:
        count -= 1
    return clip(" ".join(words[:count]), width), clip(" ".join(words[count:]), width)


def _cell(odds: Odds, strongest: float, width: int) -> list[Row]:
    edge = _edge(odds) / strongest
    shade = _shade(edge)
    return [
        line(_figures(hits, damage, leads).center(width), shade + Style(bold=leads))
        for hits, damage, leads in (
            (odds.a_hits, odds.a_damage, edge > 0),
            (odds.b_hits, odds.b_damage, edge < 0),
        )
    ]


def _figures(hits: Fraction, damage: Fraction, leads: bool) -> str:
    if not hits and not damage:
        return "·"
    chance = f"{_LEAD * leads + percent(hits):>4}"
    # As many decimals as the narrowest cell holds.
    written = [f"{chance} {decimal(damage, places)}" for places in (2, 1, 0)]
    return next((each for each in written if len(each) <= _NARROWEST_CELL), written[-1])


def _edge(odds: Odds) -> float:
    return float(odds.a_damage - odds.b_damage)


def _shade(edge: float) -> Style:
    colour = blend_rgb(_EVEN, _FIRST if edge > 0 else _SECOND, abs(edge) ** 0.7)
    return Style(color=_INK, bgcolor=Color.from_triplet(colour))
