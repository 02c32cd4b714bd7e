"""What the lists of the home screen have in common."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tracker.session.session import Session
from tracker.tui.widgets.text import fit, styled, wrap

if TYPE_CHECKING:
    from tracker.tui.app import PasseApp

T = TypeVar("T")


class Listing(OptionList, Generic[T]):
    """An OptionList of things, drawn in columns. A first click selects, and a second opens."""

    @dataclass
    class RanOff(Message):
        """An arrow has gone past the last row (1) or the first (−1)."""

        step: int

    class Emptied(Message):
        """It has no row left, and so cannot keep the focus."""

    app: PasseApp

    def __init__(self) -> None:
        super().__init__(classes="pane", markup=False)
        self.items: Sequence[T] = ()
        self._placeholder = ""
        self._clicked_once: int | None = None

    @property
    def current(self) -> T | None:
        return self.items[self.highlighted] if self.items and self.highlighted is not None else None

    def row(self, item: T, width: int) -> Content:
        raise NotImplementedError

    def session_of(self, item: T) -> Session:
        """The fight to preview. It is called in a thread, and may raise BadInput."""
        raise NotImplementedError

    def show(self, items: Sequence[T], placeholder: str = "") -> None:
        self.items, self._placeholder = items, placeholder
        self.can_focus = bool(items)
        self.on_resize()
        if not items:
            self.post_message(self.Emptied())

    def on_resize(self) -> None:
        index, width = self.highlighted or 0, (self.size.width or self.app.size.width - 4) - 1
        rows = [Option(self.row(each, width)) for each in self.items]
        nothing = wrap(styled(self._placeholder, "$muted"), width, hang=0)
        self.set_options(rows or [Option(each, disabled=True) for each in nothing])
        self.highlighted = min(index, len(rows) - 1) if rows else None

    def on_focus(self) -> None:
        self._clicked_once = None

    def on_mouse_down(self) -> None:
        self._clicked_once = self.highlighted if self.has_focus else None

    def on_click(self, event: events.Click) -> None:
        clicked = event.style.meta.get("option")
        if self.items and clicked is not None and clicked != self._clicked_once:
            event.prevent_default()
            self.highlighted = clicked

    def action_cursor_down(self) -> None:
        if self.highlighted == len(self.items) - 1:
            self.post_message(self.RanOff(1))
        else:
            super().action_cursor_down()

    def action_cursor_up(self) -> None:
        if self.highlighted == 0:
            self.post_message(self.RanOff(-1))
        else:
            super().action_cursor_up()


def title_cell(title: str, width: int) -> Content:
    return fit(Content(title), min(40, (width - 24) * 11 // 20))
