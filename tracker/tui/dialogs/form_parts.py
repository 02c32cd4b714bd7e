"""The rows and the Input of a form, and the words that go with a field."""

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widgets import Input, Static

from tracker.i18n import _, render
from tracker.library.forms import Form
from tracker.reading.fields import Field
from tracker.tui.dialogs.text import LineInput
from tracker.tui.keys import digit, french_keyboard


class FieldRow(Static):
    """A field that is not being edited."""

    ALLOW_SELECT = False

    class Clicked(Message):
        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def __init__(self, index: int) -> None:
        super().__init__()
        self._index = index
        self._shown = Content()

    def show(self, label: Content, value: Content, remark: Content) -> None:
        line = Content.assemble(label, value, "  " if value else "", remark)
        if not line.is_same(self._shown):
            self._shown = line
            self.update(line, layout=False)

    def on_click(self) -> None:
        self.post_message(self.Clicked(self._index))


class FieldInput(LineInput):
    """Typing replaces the value that it holds, and Backspace edits it."""

    _field: Field | None = None

    def hold(self, field: Field, text: str) -> None:
        self._field = field
        with self.prevent(Input.Changed):
            self.value = text
        self.select_all()

    def on_key(self, event: events.Key) -> None:
        if not self._field or not event.is_printable:
            return
        if self._field.kind == "bool":
            event.prevent_default()  # the form takes it
        elif self._field.kind == "int":
            event.character = self._in_a_number(self._field, event.character)

    def on_paste(self, event: events.Paste) -> None:
        if self._field and self._field.kind == "bool":
            event.prevent_default()

    def action_delete_left(self) -> None:
        if self._field and self._field.kind == "bool":
            return
        if self.selected_text == self.value:
            self.action_end()
        super().action_delete_left()

    def _in_a_number(self, field: Field, character: str | None) -> str | None:
        """A French keyboard's top row gives digits. Its 6 is a hyphen, and `)` its minus."""
        if character == ")" and "(" not in self.value:
            return "-"
        if character == "-":
            sign = field.low < 0 and min(self.selection) == 0
            return "6" if french_keyboard() and not sign else "-"
        number = digit(character)
        return character if number is None else str(number)


def shown(form: Form, field: Field, *, editing: bool = False) -> str:
    """A field's value or its default, with each id under its name in the reader's language."""
    if field.kind == "bool":
        return f"● {_('yes')}" if form.is_on(field) else f"○ {_('no')}"
    text = form.text(field) or ("" if editing else form.default(field))
    if editing and field.kind == "custom":
        return text
    return ", ".join(choice_label(field, each) for each in text.split(", "))


def choice_label(field: Field, choice: str) -> str:
    return render(field.labels.get(choice, choice))


def help_for(field: Field) -> Content:
    """The field's own sentence, then what it takes."""
    takes = {
        "int": _("A number from {low} to {high}.", low=field.low, high=field.high),
        "bool": _("Space changes this switch."),
        "dice": _("A number, or dice such as 1d6+1."),
        "ids": _("Words, with commas between them."),
        "id": _("Type a few letters, or use ← and →.") if field.choices else _("One word."),
        "custom": "" if field.help else _("A name, or key = value with commas between them."),
    }.get(field.kind, "" if field.help else _("Any text."))
    own = render(field.help) + " " if field.help else ""
    return Content.assemble(own, (takes, "$muted"))
