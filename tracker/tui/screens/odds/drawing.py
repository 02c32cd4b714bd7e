"""A grid of odds as rows of text, with two lines in each cell: one for each fighter."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct
from rich.cells import cell_len
from textual.color import Color
from textual.content import Content

from tracker.analysis.figures import decimal, percent
from tracker.analysis.grid import Grid
from tracker.engine.odds import Odds
from tracker.i18n import _, render
from tracker.model.questions import Choice
from tracker.tui.widgets.text import fit, separated, short_name, styled, wrap

# Blue and orange, which colour blindness keeps apart. A cell sets both of its colours, and so
# reads on any terminal.
_EVEN, _FIRST, _SECOND = Color(62, 65, 72), Color(20, 100, 185), Color(175, 75, 10)

_LEAD, _WORKS = "▸", "✓"
_GAP = Content(" ")
_LABEL = 14
_NARROWEST_CELL, _EASY_CELL, _WIDEST_CELL = 9, 11, 22
_LONGEST_NAME = 12

HEADING = 3
"""The rows above the first option."""


class Inks(Struct, frozen=True):
    """The theme's colours, which a command that prints the grid replaces with its own."""

    key: str = "$accent"
    muted: str = "$muted"
    warning: str = "$warning"
    first: str = "$side-1"
    second: str = "$side-2"


def columns_within(width: int) -> int:
    """How many of the second fighter's options fit side by side."""
    return max(1, (width - _LABEL) // (_NARROWEST_CELL + 1))


def draw_grid(
    grid: Grid, width: int, rows: range, columns: range, inks: Inks, *, pitch: int = 3
) -> list[Content]:
    """That part of the grid. Each option takes `pitch` lines: from 3 on, one of them is blank."""
    room = width - _LABEL
    # Names beside each line are a luxury: the legend tells the two apart too.
    name_width = 1 + min(max(cell_len(grid.a), cell_len(grid.b)), _LONGEST_NAME)
    name_width *= room - name_width >= len(columns) * (_EASY_CELL + 1)
    cell_width = min(_WIDEST_CELL, (room - name_width) // len(columns) - 1)
    strongest = max(abs(_edge(odds)) for cells in grid.cells for odds in cells) or 1
    margin, padding = _LABEL + name_width, [Content()] * (pitch >= 5)
    corner = (
        styled(f"{short_name(grid.b, margin - 2)} →", f"bold {inks.second}"),
        Content(),
        styled(f"{short_name(grid.a, margin - 2)} ↓", f"bold {inks.first}"),
    )
    headings = (_heading(grid.columns[n], _share(grid.b_mix, n), cell_width, inks) for n in columns)
    drawn = _side_by_side([fit(each, margin) for each in corner], *headings)
    names = [styled(f" {short_name(e, name_width - 1)}", inks.muted) for e in (grid.a, grid.b)]
    for row in rows:
        drawn += [Content()] * (pitch > 2 and row != rows[0])
        label = _label(grid.rows[row], _share(grid.a_mix, row), inks)
        labels = [a + fit(b, name_width) for a, b in zip(label, names, strict=True)]
        cells = (_cell(grid.cells[row][n], strongest, cell_width, len(padding)) for n in columns)
        drawn += _side_by_side([fit(e, margin) for e in (*padding, *labels, *padding)], *cells)
    return drawn


def draw_legend(grid: Grid, width: int, inks: Inks) -> list[Content]:
    a, b = (styled(f" {short_name(e, 14)} ", _shade(n)) for e, n in ((grid.a, 1), (grid.b, -1)))
    signs = [f"{_LEAD} " + _("deals more")]
    if any(odds.a_works is not None or odds.b_works is not None for e in grid.cells for odds in e):
        signs.append(f"{_WORKS} " + _("works, with no damage"))
    above, below = (_("Above:") + " ", inks.muted), ("  " + _("Below:") + " ", inks.muted)
    figures = _("Chance to hit and average damage, with no reaction and no spend.")
    advice = _("Beside each option: how often to pick it.") if grid.a_mix or grid.b_mix else ""
    rows = (
        styled(figures, inks.muted),
        Content.assemble(above, a, below, b, ("  " + "  ".join(signs), inks.muted)),
        Content(" ").join(
            filter(
                None,
                (styled(advice, inks.key), styled(" ".join(map(render, grid.notes)), inks.warning)),
            )
        ),
    )
    return [each for row in rows if row for each in wrap(row, width, hang=0)]


def _side_by_side(*blocks: list[Content]) -> list[Content]:
    return [separated(_GAP, rows) for rows in zip(*blocks, strict=True)]


def _share(mix: Sequence[float], index: int) -> str:
    return percent(mix[index]) if mix and mix[index] >= 0.005 else ""


def _heading(option: Choice, share: str, width: int, inks: Inks) -> list[Content]:
    top = filter(
        None, (styled(str(option.number or ""), f"bold {inks.key}"), styled(share, inks.key))
    )
    rows = (styled(" · ", inks.muted).join(top), *map(Content, _two_lines(option, width, width)))
    return [fit(row.pad_left(max(0, width - row.cell_length) // 2), width) for row in rows]


def _label(option: Choice, share: str, inks: Inks) -> tuple[Content, Content]:
    under = _LABEL - 2 - len(share) - bool(share)
    first, second = _two_lines(option, _LABEL - 2, under)
    number = (f"{option.number or ' '} ", f"bold {inks.key}")
    rest = (f"{second} " if second else "", (share, inks.key))
    return fit(Content.assemble(number, first), _LABEL), fit(Content.assemble("  ", *rest), _LABEL)


def _two_lines(option: Choice, first: int, second: int) -> tuple[str, str]:
    words = render(option.label).split()
    count = len(words)
    while count > 1 and cell_len(" ".join(words[:count])) > first:
        count -= 1
    return short_name(" ".join(words[:count]), first), short_name(" ".join(words[count:]), second)


def _cell(odds: Odds, strongest: float, width: int, padding: int) -> list[Content]:
    edge = _edge(odds) / strongest
    blank = [styled(" " * width, _shade(edge))] * padding
    figures = (
        styled(_figures(*own, leads).center(width), _shade(edge) + " bold" * leads)
        for own, leads in (
            ((odds.a_hits, odds.a_damage, odds.a_works), edge > 0),
            ((odds.b_hits, odds.b_damage, odds.b_works), edge < 0),
        )
    )
    return [*blank, *figures, *blank]


def _figures(hits: Fraction, damage: Fraction, works: Fraction | None, leads: bool) -> str:
    if not hits and not damage:
        return "·" if works is None else f"{percent(works)} {_WORKS}"
    chance = f"{_LEAD * leads + percent(hits):>4}"
    # As many decimals as the narrowest cell holds.
    written = [f"{chance} {decimal(damage, places)}" for places in (2, 1, 0)]
    return next((each for each in written if len(each) <= _NARROWEST_CELL), written[-1])


def _edge(odds: Odds) -> float:
    return float(odds.a_damage - odds.b_damage)


def _shade(edge: float) -> str:
    colour = _EVEN.blend(_FIRST if edge > 0 else _SECOND, abs(edge) ** 0.7)
    return f"#ffffff on {colour.hex}"
