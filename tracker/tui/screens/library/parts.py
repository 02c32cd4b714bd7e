"""Small parts that the library and the builder share."""

from collections.abc import Iterable, Mapping

from rich.segment import Segment
from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.strip import Strip
from textual.widgets import OptionList

from tracker.tui.bindings import hints
from tracker.tui.dialogs import LineInput


class TwoClickList(OptionList):
    """One click moves the cursor, and a click on the cursor's row chooses it."""

    GUTTER = "  "
    """Each row starts with it, to leave room for the cursor."""
    _just_focused = False

    def render_line(self, y: int) -> Strip:
        """With a sign on the cursor's row, which still shows when the list has no focus."""
        line = super().render_line(y)
        if self.scroll_offset.y + y != self.highlighted:
            return line
        sign = Strip([Segment("▸", next(iter(line)).style)])
        return sign + line.crop(1)

    def action_cursor_down(self) -> None:
        """The cursor stops at the ends, so that keys typed ahead cannot go round."""
        if (self.highlighted or 0) < sum(not each.disabled for each in self.options) - 1:
            super().action_cursor_down()

    def action_cursor_up(self) -> None:
        if self.highlighted:
            super().action_cursor_up()

    def on_click(self, event: events.Click) -> None:
        index = event.style.meta.get("option")
        if index is not None and (index != self.highlighted or self._just_focused):
            event.prevent_default()
            self.highlighted = index
        self._just_focused = False

    def on_focus(self) -> None:
        self._just_focused = True


class SearchInput(LineInput):
    class RowsPasted(Message):
        """Several lines were pasted, as from a spreadsheet."""

        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    def on_paste(self, event: events.Paste) -> None:
        if len(event.text.strip().splitlines()) > 1:
            event.prevent_default()
            event.stop()
            self.post_message(self.RowsPasted(event.text))


def hints_for(keys: Mapping[str, list[Binding]], ids: Iterable[str]) -> Content:
    """Hints for those of a screen's keys that its footer has no room for."""
    found = (keys[each][0] for each in ids if each in keys)
    return hints((each.key, each.description) for each in found)
