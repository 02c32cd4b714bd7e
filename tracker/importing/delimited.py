"""CSV as French and English programs save it, and rows pasted from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator

from tracker.importing.grid import Cell, Worksheet, check_size
from tracker.model.errors import BadInput, Place
from tracker.model.text import msg

_DELIMITERS = "\t;,|"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)


def readings(text: str, source: str) -> Iterator[Worksheet]:
    """The text cut at each delimiter that it holds. The caller keeps the best reading.

    Counting delimiters, as `csv.Sniffer` does, is misled by decimal commas and by lists in cells.
    """
    check_size(text.rstrip().count("\n") + 1, 1, source)
    if hint := _EXCEL_HINT.match(text):
        text, delimiters = text[hint.end() :], hint[1]
    else:
        delimiters = "".join(each for each in _DELIMITERS if each in text) or ","
    for delimiter in delimiters:
        yield Worksheet(source, _rows(text, delimiter, source))


def check_quotes(grid: Worksheet, text: str) -> None:
    """A quote that is never closed swallows the rows below it, which would go missing."""
    last = next((cell for row in reversed(grid.rows) for cell in reversed(row)), "")
    swallowed = str(last).strip()
    if "\n" in swallowed and not text.rstrip().endswith('"'):
        place = grid.place(len(grid.rows) - 1, len(grid.rows[-1]) - 1)
        raise BadInput(msg("a double quote is never closed"), place)


def _rows(text: str, delimiter: str, source: str) -> list[list[Cell]]:
    try:
        return [
            [*row]
            for row in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        ]
    except (csv.Error, TypeError, ValueError):
        raise BadInput(msg("this cannot be read as rows and columns"), Place(source)) from None
