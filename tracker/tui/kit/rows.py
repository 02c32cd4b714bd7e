"""Rows of styled text, measured in terminal cells. Nothing here ever parses markup."""

import re
from collections.abc import Hashable, Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.style import Style

from tracker.tui import theme


class Span(NamedTuple):
    text: str
    style: Style = theme.PLAIN
    click: Hashable = None
    """What a click on it sends to the page. A string is pressed as a key."""


Row = tuple[Span, ...]

_WORDS = re.compile(r" +|[^ ]+")
# Anything but Latin letters and the screen's own signs, which all take one cell.
_MAYBE_WIDE = re.compile(r"[^ -~¡-¬®-ſ–-…›←-↓−≤≥⌫─-◿✗]|[◽◾]")
_NUMBERED = re.compile(r"(.+) ([0-9]+)")


def line(text: str, style: Style = theme.PLAIN, click: Hashable = None) -> Row:
    return (Span(text, style, click),)


def width_of(row: Row) -> int:
    return _cells("".join([span.text for span in row]))


def clip(text: str, width: int) -> str:
    if _cells(text) <= width:
        return text
    return set_cell_size(text, width - 1).rstrip() + "…" if width > 0 else ""


def split_number(name: str) -> tuple[str, str]:
    """What "Guard 3" shares with his fellows, and the number that tells him from them, if any."""
    found = _NUMBERED.fullmatch(name)
    return (found[1], found[2]) if found else (name, "")


def clip_name(name: str, width: int) -> str:
    """Shorten a name, but keep its number."""
    kind, number = split_number(name)
    if cell_len(name) <= width or not number or width < len(number) + 2:
        return clip(name, width)
    return clip(kind, width - len(number)) + number


def fit(row: Row, width: int) -> Row:
    """Exactly `width` cells: padded, or cut with an ellipsis."""
    spare = width - width_of(row)
    if spare >= 0:
        return (*row, Span(" " * spare)) if spare else row
    kept: list[Span] = []
    for span in row:
        size = _cells(span.text)
        if size >= width:
            cut = set_cell_size(clip(span.text + "  ", width), max(width, 0))
            return (*kept, span._replace(text=cut))
        kept.append(span)
        width -= size
    return tuple(kept)


def spread(left: Row, right: Row, width: int) -> Row:
    """One at each end. The left one gives way."""
    return fit((*fit(left, max(0, width - width_of(right))), *right), width)


def centre(row: Row, width: int) -> Row:
    return fit((Span(" " * max(0, (width - width_of(row)) // 2)), *row), width)


def join(rows: Iterable[Row], separator: Span) -> Row:
    return tuple(span for row in rows for span in (separator, *row))[1:]


def clickable(row: Row, click: Hashable) -> Row:
    """The row, with `click` on each span that has none of its own."""
    return tuple(s if s.click is not None else Span(s.text, s.style, click) for s in row)


def wrap(row: Row, width: int, indent: int = 0) -> list[Row]:
    """Break at spaces. Rows after the first start with `indent` spaces."""
    if width_of(row) <= width:
        return [row]
    rows: list[list[Span]] = [[]]
    used = 0
    for span in row:
        for word in _WORDS.findall(span.text):
            for piece in chop_cells(word, max(2, width - indent)):
                size = _cells(piece)
                if used + size > width:
                    if piece.isspace():
                        used = width
                        continue
                    rows.append([Span(" " * indent)])
                    used = indent
                _extend(rows[-1], span._replace(text=piece))
                used += size
    return [tuple(each) for each in rows]


def flow(items: Sequence[Row], width: int, gap: int = 3) -> list[Row]:
    """Items from left to right, on as many rows as they need."""
    rows: list[Row] = []
    used = width
    for item in items:
        size = width_of(item)
        if used + gap + size <= width:
            rows[-1] += (Span(" " * gap), *item)
            used += gap + size
        else:
            rows += wrap(item, width, 2)
            used = width_of(rows[-1])
    return rows


def grid(items: Sequence[Row], width: int, gap: int = 3) -> list[Row]:
    """Items from left to right, in as many straight columns as will fit."""
    sizes = [width_of(item) for item in items]
    for count in range(len(items), 1, -1):
        columns = [max(sizes[column::count]) for column in range(count)]
        if sum(columns) + gap * (count - 1) <= width:
            lines = (items[start : start + count] for start in range(0, len(items), count))
            return [join(map(fit, each, columns), Span(" " * gap)) for each in lines]
    return [row for item in items for row in wrap(item, width, 2)]


def beside(*blocks: Sequence[Row]) -> list[Row]:
    """Blocks side by side. Each must have rows of one width, as a box has."""
    return [sum(rows, ()) for rows in zip_longest(*blocks, fillvalue=())]


def _cells(text: str) -> int:
    return cell_len(text) if _MAYBE_WIDE.search(text) else len(text)


def _extend(row: list[Span], span: Span) -> None:
    if row and row[-1][1:] == span[1:]:
        row[-1] = span._replace(text=row[-1].text + span.text)
    else:
        row.append(span)
