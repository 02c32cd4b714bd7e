"""Asking which exchange to go to."""

from tracker.i18n import _
from tracker.model import limits
from tracker.reading.typed_numbers import whole_sum
from tracker.tui.dialogs import AmountInput
from tracker.tui.dialogs.text import FieldDialog


class GoToDialog(FieldDialog[int]):
    """It opens on the first digit, and closes as soon as no further one could fit."""

    field: AmountInput

    def __init__(self, first: int, last: int) -> None:
        field = AmountInput(str(first))
        field.select_on_focus = False
        super().__init__(_("Go to exchange (1 to {last}):", last=last), field, "")
        self._last = last

    def read(self, text: str) -> tuple[int, str]:
        return whole_sum(self.field.amount, 0, limits.NUMBER), ""

    def on_input_changed(self) -> None:
        typed = self.field.amount
        if typed.isdecimal() and len(typed) < 9 and 10 * int(typed) > self._last and self.is_active:
            self.dismiss(int(typed))
