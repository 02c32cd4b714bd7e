"""One line of text, and one key."""

from collections.abc import Callable
from typing import Any, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input, Static

from tracker.i18n import _, explain
from tracker.model import limits
from tracker.model.errors import BadInput
from tracker.model.names import clean
from tracker.model.text import msg
from tracker.tui.bindings import Hint, bind
from tracker.tui.dialogs.base import Dialog
from tracker.tui.notice import Notice

T = TypeVar("T")


class LineInput(Input):
    """Textual's Input on one row. It keeps every line of a paste, and says when it is full."""

    def __init__(self, value: str = "", **options: Any) -> None:
        super().__init__(value, compact=True, max_length=limits.LINE_LENGTH, **options)
        self.cursor_blink = False

    def on_paste(self, event: events.Paste) -> None:
        event.text = clean(" ".join(event.text.splitlines()))

    def restricted(self) -> None:
        full = _("too long: the limit is {most} characters", most=self.max_length or 0)
        self.post_message(Notice.Posted(full, warning=True))


class FieldDialog(Dialog[T]):
    """One Input, with what will come of it under it. Enter is refused while that is a fault."""

    BINDINGS = [
        bind("dialog.done", "enter", msg("done"), priority=True),
        bind("dialog.further", "tab", msg("more"), action="done(True)", show=False),
    ]

    more = ""
    """What else could be asked. Tab then answers as Enter does, and sets `wants_more`."""
    wants_more = False

    def __init__(self, title: str, field: Input, about: str) -> None:
        super().__init__(title, about=about)
        self.field = field
        self._outcome = Static(id="outcome")

    def read(self, text: str) -> tuple[T, str]:
        """The answer, and its outcome in words. Raises BadInput."""
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield self.field
        yield self._outcome

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        text = self.field.value.strip()
        try:
            said = Content.styled(self.read(text)[1], "bold $primary")
        except BadInput as error:
            said = Content.styled(f"✗ {explain(error)}" if text else "", "$warning")
        self._outcome.update(said or Content.styled(self.about, "$muted"))

    def key_hints(self) -> list[Hint]:
        done, *others = super().key_hints()
        return [done, *[("tab", self.more)] * bool(self.more), *others]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.more) or not parameters

    def action_done(self, wants_more: bool = False) -> None:
        self.wants_more = wants_more
        try:
            answer = self.read(self.field.value.strip())[0]
        except BadInput as error:
            self._outcome.update(Content.styled(f"✗ {explain(error)}", "bold $error"))
        else:
            self.dismiss(answer)


class TextDialog(FieldDialog[str]):
    """The first letter typed replaces `text`, unless `replace` is false.

    `outcome` is called at each change. It returns what to show, or raises BadInput to refuse.
    """

    def __init__(
        self,
        title: str,
        text: str = "",
        *,
        about: str = "",
        optional: bool = False,
        replace: bool = True,
        outcome: Callable[[str], str] = lambda text: "",
    ) -> None:
        super().__init__(title, LineInput(text, select_on_focus=replace), about)
        self._optional, self._outcome_of = optional, outcome

    def read(self, text: str) -> tuple[str, str]:
        if not text and not self._optional:
            raise BadInput(msg("this cannot be empty"))
        return text, self._outcome_of(text)


class KeyDialog(Dialog[str]):
    """It answers the name of the next key, as a Binding takes it."""

    def on_key(self, event: events.Key) -> None:
        if event.key != "escape":
            event.stop()
            self.dismiss(event.key)
