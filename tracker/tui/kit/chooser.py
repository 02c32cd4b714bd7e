"""A cursor in a list that may be longer than its box."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from tracker.tui import theme
from tracker.tui.kit.rows import Row, Span, clickable, fit

T = TypeVar("T")


class Chosen(NamedTuple):
    """What a click on a row sends."""

    position: int


class Chooser(Generic[T]):
    def __init__(self, items: Sequence[T] = ()) -> None:
        self.items = items
        self.index = 0
        self._top = 0
        self._height = 1

    @property
    def current(self) -> T | None:
        return self.items[self.index] if self.items else None

    def show(self, items: Sequence[T], index: int = 0) -> None:
        self.items = items
        self.move_to(index)

    def move_to(self, index: int) -> None:
        self.index = max(0, min(index, len(self.items) - 1))

    def press(self, key: str) -> bool:
        """Whether it was a key that moves."""
        step = {"up": -1, "down": 1, "pageup": -self._height, "pagedown": self._height}.get(key)
        if step:
            self.move_to(self.index + step)
        return bool(step)

    def draw(self, row_of: Callable[[T], Row], width: int, height: int) -> list[Row]:
        """The rows that show. Only those are drawn, however long the list."""
        self._height = height = max(1, height)
        self._top = max(min(self._top, self.index, len(self.items) - height), 0)
        self._top = max(self._top, self.index - height + 1)
        rows = []
        for index in range(self._top, min(self._top + height, len(self.items))):
            row = row_of(self.items[index])
            if index == self.index:
                bold = (span._replace(style=span.style + theme.STRONG) for span in row)
                row = (Span("▸ ", theme.KEY), *bold)
            else:
                row = (Span("  "), *row)
            rows.append(clickable(fit(row, width), Chosen(index)))
        return rows

    def position(self) -> Row:
        """Such as "3/40", for a box's border, when not all of the list shows."""
        if len(self.items) <= self._height:
            return ()
        return (Span(f"{self.index + 1}/{len(self.items)}", theme.MUTED),)
