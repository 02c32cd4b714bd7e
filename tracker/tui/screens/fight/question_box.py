"""The box with the brass border, which always holds one question."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.reactive import var
from textual.widgets import Static

from tracker.i18n import _
from tracker.tui.bindings import hints
from tracker.tui.screens.fight.prompts import Look
from tracker.tui.widgets.picker import Picker
from tracker.tui.widgets.result import Result

if TYPE_CHECKING:
    from tracker.tui.app import PasseApp


class QuestionBox(Vertical):
    DEFAULT_CSS = "QuestionBox { height: auto; }"

    app: PasseApp
    look: var[Look] = var(Look(""))

    class NumberClicked(Message):
        def __init__(self, value: int) -> None:
            super().__init__()
            self.value = value

    def __init__(self) -> None:
        super().__init__(id="question", classes="pane -active")
        self.text, self.picker, self.result = Static(), Picker(), Result()

    def compose(self) -> ComposeResult:
        yield from (self.text, self.picker, self.result)

    def watch_look(self, old: Look, look: Look) -> None:
        aside = Content.styled(f" · {look.aside}" * bool(look.aside), "not bold $muted")
        self.border_title = Content(look.title) + aside
        self.border_subtitle = hints((self.app.key_of(key), word) for key, word in look.hints)
        self.text.display = bool(look.text)
        if look.text:
            self.text.update(look.text)
        self.picker.display = bool(look.choices)
        self.picker.choices, self.picker.default = look.choices, look.default
        self.result.display = bool(look.result)
        self.result.lines = look.result

    def on_click(self, event: events.Click) -> None:
        if (value := event.style.meta.get("value")) is not None:
            self.post_message(self.NumberClicked(value))


class Curtain(Static):
    """It hides the whole screen while the keyboard changes hands."""

    DEFAULT_CSS = """
    Curtain { display: none; height: 100%; content-align: center middle; text-align: center; }
    """

    app: PasseApp

    def draw_for(self, name: str) -> None:
        words = _("Pass the keyboard to {who}.", who=name)
        words = words if name else _("Pass the keyboard back to the GM.")
        self.border_title = Content(_("Hot seat"))
        leave = self.app.key_of("fight.hot_seat"), _("leave hot seat")
        self.border_subtitle = hints([leave])
        taken = hints([("enter", _("I have it"))])
        self.update(Content.assemble((words, "bold $accent"), "\n\n", taken))
