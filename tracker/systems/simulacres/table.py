"""The damage table.

A column is a letter with what it adds to the total, such as `F` or `A-3`. A plain number stands
for damage that needs no roll.
"""

import re
from bisect import bisect_left
from functools import lru_cache

from tracker.model.names import plain_signs

LEAST_TOTAL = 3
ROW_ENDS = (3, 6, 9, 11, 14, 18, 22, 26)
FURTHER = 4
"""Past the last row, each further 4, or part of 4, adds a column's last number."""
COLUMNS = {
    "A": (0, 0, 0, 1, 1, 1, 2, 3, 1),
    "B": (0, 0, 1, 1, 1, 1, 2, 4, 1),
    "C": (1, 1, 1, 1, 2, 3, 4, 5, 2),
    "D": (1, 1, 1, 2, 3, 4, 5, 6, 2),
    "E": (1, 1, 2, 3, 3, 4, 6, 8, 2),
    "F": (1, 2, 2, 3, 4, 4, 6, 8, 2),
    "G": (1, 2, 3, 3, 4, 5, 7, 9, 3),
    "H": (1, 2, 3, 4, 5, 6, 8, 9, 3),
    "I": (1, 2, 4, 4, 5, 6, 8, 10, 4),
    "J": (1, 3, 4, 5, 6, 8, 10, 12, 4),
    "K": (1, 3, 5, 5, 6, 8, 10, 12, 6),
}
_COLUMN = re.compile(r"[A-K]([+-][0-9]{1,2})?")


def parse_column(text: str) -> str | None:
    """Such as `F` or `A-3`, however it was typed."""
    column = plain_signs(text).upper()
    return column if _COLUMN.fullmatch(column) else None


def is_fixed(column: str) -> bool:
    return column.isdigit()


def shifted(column: str, steps: int, past_last: int = 0) -> str:
    """The column so many steps to the right. Each step left of A takes 1 off the total, and
    each step right of K adds `past_last`."""
    if not column or not steps or is_fixed(column):
        return column
    letters = list(COLUMNS)
    wanted = letters.index(column[0]) + steps
    place = min(max(wanted, 0), len(letters) - 1)
    added = int(column[1:] or 0) + (wanted - place) * (1 if wanted < 0 else past_last)
    return letters[place] + (f"{added:+}" if added else "")


def row_of(column: str, total: int) -> int:
    """The row that a total reads: −1 above the first, and counting on below the last."""
    total += int(column[1:] or 0)
    if total > ROW_ENDS[-1]:
        return len(ROW_ENDS) + (total - ROW_ENDS[-1] - 1) // FURTHER
    return bisect_left(ROW_ENDS, total) if total >= LEAST_TOTAL else -1


def cell(column: str, row: int) -> int:
    *cells, further = COLUMNS[column[0]]
    if row >= len(cells):
        return cells[-1] + further * (row - len(cells) + 1)
    return cells[row] if row >= 0 else 0


@lru_cache(maxsize=8192)
def read(column: str, total: int) -> int:
    """A weapon with no column deals nothing in it."""
    if not column or is_fixed(column):
        return int(column or 0)
    return cell(column, row_of(column, total))


def row_name(row: int) -> str:
    if row <= 0:
        return f"<{LEAST_TOTAL}" if row else str(LEAST_TOTAL)
    return f"{_row_end(row - 1) + 1}–{_row_end(row)}"


def _row_end(row: int) -> int:
    beyond = max(0, row - len(ROW_ENDS) + 1)
    return ROW_ENDS[row - beyond] + FURTHER * beyond
