"""Choosing several: a digit or Space ticks one, and Enter ends."""

from collections.abc import Sequence
from typing import TypeVar

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.strip import Strip
from textual.widgets import SelectionList, Static

from tracker.i18n import _
from tracker.model.text import msg
from tracker.tui.bindings import bind
from tracker.tui.dialogs.base import Dialog
from tracker.tui.dialogs.items import Item, label_width, paged
from tracker.tui.keys import digit

T = TypeVar("T")


class TickList(SelectionList[int]):
    """A SelectionList that draws `[x]`, since Textual's own shows a tick by colour alone."""

    def render_line(self, y: int) -> Strip:
        line, index = super().render_line(y), self.scroll_offset.y + y
        if index >= self.option_count:
            return line
        _left, button, _right, *rest = line
        ticked = self.get_option_at_index(index).value in self.selected
        return Strip([Segment("[x]" if ticked else "[ ]", button.style), *rest])


class SeveralDialog(Dialog[list[T]]):
    """It answers the ticked values in the order of the items. Only the first ten have digits."""

    BINDINGS = [
        bind("dialog.done", "enter", msg("done"), priority=True),
        bind("dialog.tick", "space", msg("tick"), priority=True),
        bind("dialog.all", "a", msg("all or none")),
    ]

    def __init__(self, title: str, items: Sequence[Item[T]], *, about: str = "") -> None:
        super().__init__(title, about=about)
        self._items = items
        self._by_digit = paged([(item.number, n) for n, item in enumerate(items)])[0]
        digits, width = {n: key for key, n in self._by_digit.items()}, label_width(items)
        rows = ((item.shown(digits.get(n), width), n, item.default) for n, item in enumerate(items))
        self._list = TickList(*rows, compact=True)

    def body(self) -> ComposeResult:
        if self.about:
            yield Static(self.about, markup=False, classes="about")
        yield self._list

    def on_key(self, event: events.Key) -> None:
        if (number := digit(event.character)) is not None:
            event.stop()
            if number in self._by_digit:
                self._list.highlighted = self._by_digit[number]
                self.action_tick()
            else:
                self.app.warn(_("There is no {n} here.", n=number))

    def action_tick(self) -> None:
        self._list.action_select()

    def action_all(self) -> None:
        everything = len(self._list.selected) == len(self._items)
        if everything:
            self._list.deselect_all()
        else:
            self._list.select_all()

    def action_done(self) -> None:
        ticked = [self._items[n] for n in sorted(self._list.selected)]
        if refused := next((item for item in ticked if item.refusal), None):
            self.app.warn(_("{who}: {what}", who=refused.label, what=refused.refusal))
        else:
            self.dismiss([item.value for item in ticked])
