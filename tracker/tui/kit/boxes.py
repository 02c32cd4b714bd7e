"""The frame round a pane, and the line of key hints under a screen."""

from collections.abc import Iterable, Sequence

from rich.style import Style

from tracker.tui import theme
from tracker.tui.keys import key_name
from tracker.tui.kit.rows import Row, Span, fit, join, line, width_of

FRAME = 4
"""The columns that a box takes: a border and a space on each side."""

Hint = tuple[str, str]
"""A key, and a word or two for what it does."""


def box(
    title: str,
    rows: Sequence[Row],
    width: int,
    height: int | None = None,
    *,
    active: bool = False,
    corner: Row = (),
    foot: Row = (),
) -> list[Row]:
    """`active` marks the box that the keys go to. `corner` and `foot` sit in its borders."""
    border = theme.ACCENT if active else theme.BORDER
    inner = len(rows) if height is None else max(0, height - 2)
    left, right = Span("│ ", border), Span(" │", border)
    body = [(left, *fit(row, width - FRAME), right) for row in rows[:inner]]
    body += [(left, Span(" " * (width - FRAME)), right)] * (inner - len(body))
    heading = line(title, theme.TITLE if active else theme.STRONG) if title else ()
    return [
        _edge("╭╮", heading, corner, width, border),
        *body,
        _edge("╰╯", (), foot, width, border),
    ]


def hints(pairs: Iterable[Hint], width: int | None = None) -> Row:
    """Each hint can be clicked. Those that do not fit in `width` are left out, from the end."""
    items = [
        (Span(key_name(key), theme.KEY, key), Span(f" {label}", theme.MUTED, key))
        for key, label in pairs
    ]
    while width is not None and items and sum(width_of(each) + 2 for each in items) - 2 > width:
        items.pop()
    return join(items, Span("  "))


def footer(pairs: Iterable[Hint], width: int) -> Row:
    return (Span(" "), *hints(pairs, width - 1))


def _edge(corners: str, left: Row, right: Row, width: int, border: Style) -> Row:
    room = width - 2
    left = _label(left, room)
    right = _label(right, room - width_of(left) - 1)
    rule = "─" * (room - width_of(left) - width_of(right))
    return (Span(corners[0], border), *left, Span(rule, border), *right, Span(corners[1], border))


def _label(row: Row, room: int) -> Row:
    if not row or room < 4:
        return ()
    return (Span(" "), *fit(row, min(width_of(row), room - 2)), Span(" "))
