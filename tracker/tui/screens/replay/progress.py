"""The line that shows how far the replay has come. A click on it goes there."""

from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget


class Progress(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "Progress { height: 1; padding: 0 1; }"

    position = reactive(0)
    last = reactive(0)

    @dataclass
    class Clicked(Message):
        position: int

    def render(self) -> Content:
        cells = self.size.width
        here = self.position * (cells - 1) // max(self.last, 1)
        return Content.assemble(("━" * here + "●", "$accent"), ("─" * (cells - here - 1), "$frame"))

    def on_click(self, event: events.Click) -> None:
        share = event.get_content_offset_capture(self).x / max(1, self.size.width - 1)
        self.post_message(self.Clicked(round(share * self.last)))
