"""Fields: a number that knows when it is complete, a number that waits for Enter, and a text."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tracker.i18n import _
from tracker.tui import theme
from tracker.tui.fight.modes.base import Mode, Panel
from tracker.tui.keys import digit
from tracker.tui.kit.boxes import Hint, hints
from tracker.tui.kit.buffer import Buffer
from tracker.tui.kit.rows import Row, Span, join, line, spread, width_of, wrap

if TYPE_CHECKING:
    from tracker.tui.fight.table import Table

PROMPT = Span("› ", theme.KEY)
CARET = Span(" ", theme.CURSOR)
_MOST_FACES_SHOWN = 20


class Digits(Mode):
    """It moves on by itself once no further digit could fit: on a d20, 7 is whole and 1 waits."""

    def __init__(self, table: Table, low: int, high: int) -> None:
        super().__init__(table)
        self.low, self.high = low, high
        self.typed = ""

    def entered(self, value: int) -> None:
        raise NotImplementedError

    @property
    def half_typed(self) -> bool:
        return bool(self.typed)

    def press(self, key: str) -> bool:
        if (number := digit(key)) is not None:
            self.typed += str(number)
            full = len(self.typed) >= len(str(self.high)) or int(self.typed) * 10 > self.high
            if full or (self.typed == "0" and self.low == 1 and self.high == 10):
                self._complete()
        elif key == "enter" and self.typed:
            self._complete()
        elif key in ("backspace", "escape") and self.typed:
            self.typed = self.typed[:-1]
        else:
            return False
        return True

    def click(self, target: object) -> bool:
        if isinstance(target, int):
            self.typed = ""
            self.entered(target)
        return isinstance(target, int)

    def field(self, before: Row, width: int) -> list[Row]:
        """What has been typed, then each value for the mouse where there are few."""
        values = range(self.low, self.high + 1)
        shown = values if len(values) <= _MOST_FACES_SHOWN else ()
        buttons = join((line(str(n), theme.BORDER, n) for n in shown), Span(" "))
        typed = (*before, PROMPT, Span(self.typed, theme.STRONG), CARET)
        if width_of(typed + buttons) + 4 <= width:
            return [spread(typed, buttons, width)]
        return wrap(typed, width) + (wrap(buttons, width) if buttons else [])

    def _complete(self) -> None:
        value, self.typed = int(self.typed), ""
        # A d10 shows 0 for ten, and percentile dice 00 for a hundred.
        self.entered(self.high if not value and self.low == 1 and self.high in (10, 100) else value)


class NumberField(Mode):
    """Digits, then Enter. With none, Enter gives `then` the starting value, which may be None."""

    def __init__(
        self,
        table: Table,
        title: str,
        then: Callable[[int | None], object],
        *,
        start: int | None = None,
        about: str = "",
        optional: bool = False,
        sign: str = "",
    ) -> None:
        super().__init__(table)
        self._title, self._about, self._then = title, about, then
        self._start, self._optional, self._sign = start, optional, sign
        self._typed = ""

    def press(self, key: str) -> bool:
        value = int(self._typed) if self._typed.strip("-") else self._start
        if (number := digit(key)) is not None:
            self._typed = (self._typed + str(number))[:6]
        elif key in ("up", "down"):
            self._typed = str((value or 0) + (1 if key == "up" else -1))
        elif key == "backspace" and self._typed:
            self._typed = self._typed[:-1]
        elif key in ("enter", "backspace"):
            self.table.close(self)
            if key == "enter" and (value is not None or self._optional):
                self._then(value)
        else:
            return False
        return True

    def panel(self, width: int, height: int) -> Panel:
        typed = Span(self._sign + self._typed.replace("-", "−"), theme.STRONG)
        row = (PROMPT, typed, CARET, Span(f"  {self._about}", theme.MUTED))
        return Panel(self._title, [row], foot=hints([("enter", _("done"))]))

    def hints(self) -> list[Hint]:
        return [("up", "+1"), ("down", "−1"), *super().hints()]


class TextField(Mode):
    def __init__(
        self,
        table: Table,
        title: str,
        then: Callable[[str], object],
        text: str = "",
        about: str = "",
    ) -> None:
        super().__init__(table)
        self._title, self._about, self._then = title, about, then
        self._buffer = Buffer(text)

    def press(self, key: str) -> bool:
        if key != "enter":
            return self._buffer.press(key)
        self.table.close(self)
        self._then(self._buffer.text.strip())
        return True

    def paste(self, text: str) -> None:
        self._buffer.paste(text)

    def panel(self, width: int, height: int) -> Panel:
        rows = [(PROMPT, *self._buffer.draw(width - 2))]
        rows += wrap(line(self._about, theme.MUTED), width) if self._about else []
        return Panel(self._title, rows, foot=hints([("enter", _("done"))]))
