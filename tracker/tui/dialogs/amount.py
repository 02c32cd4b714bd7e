"""Amounts and numbers. No key is dropped or changed unseen: what cannot be read is refused."""

import re
from collections.abc import Callable

from textual import events, on
from textual.binding import Binding
from textual.widgets import Input

from tracker.i18n import _
from tracker.model import limits
from tracker.model.dice import parse_dice
from tracker.model.errors import BadInput
from tracker.model.names import plain_signs, whole_number
from tracker.model.text import msg
from tracker.reading.typed_numbers import face_of, is_complete, whole_sum
from tracker.tui.bindings import bind
from tracker.tui.dialogs.choose import ChooseDialog
from tracker.tui.dialogs.items import Item
from tracker.tui.dialogs.text import FieldDialog, LineInput
from tracker.tui.keys import digit, french_keyboard

_MINUS = "−"


class AmountInput(LineInput):
    """An Input in which the top row of a French keyboard gives digits. Read its `amount`.

    There, `-` is the 6 and `)` is the minus. If the amount is `signed`, a leading `-` with more
    digits after it is still a sign.
    """

    BINDINGS = [
        bind("amount.more", "up", msg("one more"), action="step(1)", show=False),
        bind("amount.less", "down", msg("one less"), action="step(-1)", show=False),
    ]

    def __init__(self, value: str = "", *, signed: bool = False, start: int = 0) -> None:
        super().__init__(value, select_on_focus=False)
        self._signed, self._start = signed, start

    @property
    def amount(self) -> str:
        text = self.value.strip()
        if re.match(r"-(?![0-9dD])", text) and french_keyboard():
            text = "6" + text[1:]
        return plain_signs(text)

    def on_key(self, event: events.Key) -> None:
        if event.character == ")":
            event.character = _MINUS
        elif event.character != "-" and (number := digit(event.character)) is not None:
            event.character = str(number)

    def validate_value(self, value: str) -> str:
        """Each `-` turns into a 6 as soon as the keyboard is known to be French."""
        if "-" not in value or not french_keyboard():
            return value
        kept = 1 if self._signed else 0
        return value[:kept] + value[kept:].replace("-", "6")

    def action_step(self, step: int) -> None:
        """A number typed without a sign never gains one, since a sign may change its meaning."""
        amount = self.amount
        number = whole_number(amount) if amount.strip("+-") else self._start
        if number is None:
            return
        if self._signed and (amount.startswith(("+", "-")) or not (amount or self._start)):
            self.value = f"{number + step:+}".replace("-", _MINUS)
        else:
            self.value = str(max(0, number + step))
        self.action_end()

    def action_delete_left(self) -> None:
        """In an empty field, Backspace leaves the dialog."""
        if self.value:
            super().action_delete_left()
        else:
            self.screen.dismiss(None)


class DiceInput(AmountInput):
    """For loose dice, where a `-` after a digit is a minus on any keyboard: `2d6-1`."""

    def validate_value(self, value: str) -> str:
        return re.sub(r"(?<![0-9])-", "6", value) if french_keyboard() else value


class SignDialog(ChooseDialog[str]):
    """It answers "+" or "−", and "" if an `optional` amount is left out.

    The sign is asked apart, because in a number `-` may be the 6 of a French keyboard.
    """

    BINDINGS = [
        Binding("plus", "dismiss('+')"),
        Binding("minus,right_parenthesis", f"dismiss('{_MINUS}')", priority=True),
    ]

    def __init__(self, title: str, *, optional: bool) -> None:
        items = [Item(_("+ more"), "+"), Item(_("− less"), _MINUS)]
        items += [Item(_("default"), "", default=True)] if optional else []
        super().__init__(title, items, cursor=False)


class AmountDialog(FieldDialog[str]):
    """A number, a sum or dice, answered as it was typed. An `optional` one may be "".

    `outcome` is called at each change. It returns what to show, or raises BadInput to refuse.
    """

    field: AmountInput

    def __init__(
        self,
        title: str,
        text: str = "",
        *,
        about: str = "",
        signed: bool = False,
        optional: bool = False,
        start: int = 0,
        outcome: Callable[[str], str] | None = None,
        kind: type[AmountInput] = AmountInput,
    ) -> None:
        super().__init__(title, kind(text, signed=signed, start=start), about)
        self._optional, self._outcome_of = optional, outcome

    def read(self, text: str) -> tuple[str, str]:
        if not (amount := self.field.amount):
            if self._optional:
                return "", ""
            raise BadInput(msg("type a number, a sum or dice, such as 5, 3+2 or 2d6"))
        if self._outcome_of:
            return amount, self._outcome_of(amount)
        return amount, f"= {parse_dice(amount)}"


class NumberDialog(FieldDialog[int]):
    """A whole number or a sum, within bounds. Enter alone answers `default`, if there is one."""

    field: AmountInput

    def __init__(
        self,
        title: str,
        *,
        low: int = 0,
        high: int = limits.NUMBER,
        default: int | None = None,
        about: str = "",
        quick: bool = False,
    ) -> None:
        """A `quick` one is for a die: it needs no Enter once no further digit could fit."""
        self._quick = quick
        super().__init__(title, AmountInput(signed=low < 0, start=default or 0), about)
        self._low, self._high, self._default = low, high, default
        self.field.placeholder = "" if default is None else str(default)

    @on(Input.Changed)
    def _end_if_whole(self) -> None:
        typed = self.field.amount
        if self._quick and self.is_active and is_complete(typed, self._low, self._high):
            self.action_done()

    def read(self, text: str) -> tuple[int, str]:
        if not (amount := self.field.amount) and self._default is not None:
            return self._default, ""
        if self._quick and amount and not amount.strip("0"):
            amount = str(face_of(amount, self._low, self._high))
        number = whole_sum(amount, self._low, self._high)
        return number, "" if text == str(number) else f"= {number}"
