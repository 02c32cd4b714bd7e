"""The yardstick: a Textual app with one label, which each key changes."""

from textual.app import App, ComposeResult
from textual.widgets import Label


class OneLabel(App[None]):
    presses = 0

    def compose(self) -> ComposeResult:
        self.label = Label("Presses: 0")
        yield self.label

    def on_key(self) -> None:
        self.presses += 1
        self.label.update(f"Presses: {self.presses}")


OneLabel().run()
