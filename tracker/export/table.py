"""The summary as rows of text with straight columns, for the text and Markdown exports."""

from collections.abc import Sequence

from rich.cells import cell_len

from tracker.export.account import Account
from tracker.history.health import Curve
from tracker.model.text import msg

_SPARKLINE = 24
_WORDS = 3
"""How many columns hold words. The figures follow them."""


def summary(account: Account) -> list[list[str]]:
    """The headings, then a row for each fighter."""
    words = map(account.say, (msg("Fighter"), msg("Side"), msg("State")))
    table = [[*words, *(column.title for column in account.columns)]]
    for row in account.rows:
        figures = [str(each) for each in row.figures] or [""] * (len(table[0]) - _WORDS)
        table.append([row.name, row.side, row.condition, *figures])
    return table


def health(account: Account) -> list[list[str]]:
    """The same for the chart. It has only its headings if the reader may see nobody's health."""
    headings = (msg("Fighter"), msg("Over the fight"), msg("First → last"))
    table = [list(map(account.say, headings))]
    for row in account.rows:
        if row.curve and row.curve.known:
            table.append([row.name, row.curve.sparkline(_SPARKLINE), first_and_last(row.curve)])
    return table


def first_and_last(curve: Curve) -> str:
    return f"{curve.known[0]} → {curve.known[-1]}".replace("-", "−")


def is_figure(column: int) -> bool:
    return column >= _WORDS


def aligned(table: Sequence[Sequence[str]]) -> list[list[str]]:
    """Each cell padded to its column's width on a terminal, words left and figures right."""
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]

    def padded(column: int, cell: str) -> str:
        gap = " " * (widths[column] - cell_len(cell))
        return gap + cell if is_figure(column) else cell + gap

    return [[padded(*each) for each in enumerate(row)] for row in table]
