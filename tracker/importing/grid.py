"""The cells of one sheet, whichever kind of file they came from."""

from datetime import date, time, timedelta
from string import ascii_uppercase

from msgspec import Struct

from tracker.i18n import _
from tracker.model import limits
from tracker.model.errors import BadInput, Place
from tracker.model.text import msg

Cell = str | int | float | bool | date | time | timedelta
"""A workbook knows the type of its cells. In CSV they are all text."""


class Worksheet(Struct, frozen=True):
    source: str
    """The file, and the sheet if it has several."""
    rows: list[list[Cell]]
    """From the first row, empty ones included, so that numbers are those of the spreadsheet."""
    turned: bool = False
    """The rows here are the columns of the file."""

    def transposed(self, most_rows: int | None = None) -> "Worksheet":
        width = max(map(len, self.rows), default=0)
        width = min(width, most_rows or width)
        check_size(width, len(self.rows), self.source)
        columns = [[row[n] if n < len(row) else "" for row in self.rows] for n in range(width)]
        return Worksheet(self.source, columns, not self.turned)

    def place(self, row: int | None = None, column: int | None = None, header: str = "") -> Place:
        """As a spreadsheet names it, such as "row 3, column B (Life)". Both count from 0."""
        if self.turned:
            row, column = column, row
        parts = []
        if row is not None:
            parts.append(_("row {n}", n=row + 1))
        if column is not None:
            parts.append(_("column {letters}", letters=_letters(column)))
        return Place(self.source, key=", ".join(parts) + (f" ({header[:80]})" if header else ""))


def check_size(rows: int, columns: int, source: str) -> None:
    if rows > limits.SHEET_ROWS or rows * columns > limits.SHEET_CELLS:
        cause = msg(
            "this sheet is too big: the limit is {rows} rows and {cells} cells",
            rows=limits.SHEET_ROWS,
            cells=limits.SHEET_CELLS,
        )
        raise BadInput(cause, Place(source))


def _letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]
