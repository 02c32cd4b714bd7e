"""What has just happened, in a line or two that stay until the next key."""

from textual.content import Content
from textual.message import Message
from textual.widgets import Static


class Notice(Static):
    """It shows the app's `notice`, and takes no room while there is none."""

    class Posted(Message):
        """Asks the app to show a notice."""

        def __init__(self, text: str, *, warning: bool = False) -> None:
            super().__init__()
            self.text, self.warning = text, warning

    def on_mount(self) -> None:
        self.watch(self.app, "notice", self._show)
        self.app.screen_change_signal.subscribe(self, lambda screen: self._show())

    def _show(self) -> None:
        notice: Content = self.app.notice  # type: ignore[attr-defined]
        self.display = bool(notice) and self.screen.is_active
        if self.display:
            self.update(notice)
