"""A form: one field a row, with its default, its help, its choices and its fault.

A sheet can have a hundred fields, so each row is plain text, and one Input moves between them.
"""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from tracker.i18n import _, explain, render
from tracker.library.forms import Form
from tracker.model.errors import BadInput
from tracker.model.fighter import Data
from tracker.model.text import Msg, msg
from tracker.reading.fields import Field
from tracker.tui.bindings import bind
from tracker.tui.dialogs.base import Dialog
from tracker.tui.dialogs.form_parts import FieldInput, FieldRow, choice_label, help_for, shown

_VALUE_WIDTH = 18
"""What the longest label leaves to its value."""
_PAGE = 10


def _move(id: str, keys: str, word: Msg, rows: int) -> Binding:
    return bind(id, keys, word, action=f"move({rows})", show=False, priority=True)


class FormDialog(Dialog[Data]):
    """It answers with the values, by key. If `accept` raises BadInput, the form stays open."""

    CSS_PATH = "form.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]
    AUTO_FOCUS = "FieldInput"
    BINDINGS = [
        bind("form.done", "enter", msg("confirm"), priority=True),
        bind("form.next", "tab", msg("next"), action="move(1)", priority=True),
        _move("form.down", "down", msg("next"), 1),
        _move("form.previous", "shift+tab,up", msg("previous"), -1),
        _move("form.page_down", "pagedown", msg("next"), _PAGE),
        _move("form.page_up", "pageup", msg("previous"), -_PAGE),
        bind("form.more", "right", msg("change"), action="step(1)", priority=True),
        bind("form.less", "left", msg("change"), action="step(-1)", show=False, priority=True),
        bind("form.default", "delete", msg("default"), priority=True),
    ]

    def __init__(
        self,
        title: str,
        form: Form,
        accept: Callable[[Data], object] | None = None,
        start_at: str = "",
    ) -> None:
        super().__init__(title)
        self.add_class("-tall")
        self.form, self._accept = form, accept
        self._index = next((n for n, each in enumerate(form.fields) if each.key == start_at), 0)
        self._typing = False
        """Whether the GM has typed in this field since coming to it."""
        self._warned_at: Data | None = None
        self._rows = [FieldRow(index) for index in range(len(form.fields))]
        self._fields = VerticalScroll(id="fields", can_focus=False)
        self._label, self._input, self._remark = (
            Static(id="label"),
            FieldInput(),
            Static(id="remark"),
        )
        self._editor = Horizontal(self._label, self._input, self._remark, id="editor")
        self._help, self._choices = Static(id="help"), OptionList(compact=True, markup=False)
        self._choices.can_focus = False
        self._offered: list[str] = []

    @property
    def field(self) -> Field:
        return self.form.fields[self._index]

    def body(self) -> ComposeResult:
        with Container(id="form"):
            with self._fields:
                yield self._editor
                group = None
                for field, row in zip(self.form.fields, self._rows, strict=True):
                    if field.group and field.group != group:
                        yield Static(render(field.group), markup=False, classes="group")
                    group = field.group
                    yield row
            yield Vertical(self._help, self._choices, id="advice")

    def on_mount(self) -> None:
        self._go_to(self._index)

    def on_resize(self) -> None:
        self.call_after_refresh(self._draw)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """While the GM types, the side arrows and Del edit the text."""
        field = self.field
        if action == "step":
            listed = (
                bool(field.choices) and field.kind != "ids" and "=" not in self.form.text(field)
            )
            return field.kind in ("int", "bool") or (listed and not self._typing)
        return action != "default" or not self._typing

    def on_key(self, event: events.Key) -> None:
        """Letters reach the form only on a yes-or-no field. Elsewhere the Input takes them."""
        if self.field.kind != "bool" or not event.is_printable:
            return
        truth = {"y": "true", "o": "true", "n": "false"}.get((event.character or "").lower())
        if event.key == "space":
            self.action_step(1)
        elif truth:
            self.form.type(self.field, truth)
            self._go_to(self._index)
        else:
            self.app.warn(_("Space changes this switch."))

    def on_input_changed(self, event: Input.Changed) -> None:
        self._typing = True
        self.form.type(self.field, event.value)
        self._draw()

    def on_field_row_clicked(self, message: FieldRow.Clicked) -> None:
        self.action_move(message.index - self._index)
        if self.field.kind == "bool":
            self.action_step(1)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.form.complete(self.field, self._offered[event.option_index])
        self._go_to(self._index)

    def action_move(self, step: int) -> None:
        if self._typing:
            self.form.complete(self.field)
        self._go_to(max(0, min(self._index + step, len(self._rows) - 1)))

    def action_step(self, step: int) -> None:
        self.form.cycle(self.field, step)
        self._go_to(self._index)

    def action_default(self) -> None:
        self.form.type(self.field, "")
        self._go_to(self._index)

    def action_done(self) -> None:
        self.action_move(0)
        faults = self.form.faults
        if faulty := [n for n, each in enumerate(self.form.fields) if each.key in faults]:
            self._go_to(faulty[0])
            if not self.form.text(self.field):
                self.app.tell(_("Still to fill in: {field}", field=self.field.label))
            return
        try:
            if faults:
                raise BadInput(next(iter(faults.values())))
            if self._accept:
                self._accept(self.form.table)
        except BadInput as error:
            self.app.warn(explain(error))
        else:
            self.dismiss(self.form.table)

    def action_cancel(self) -> None:
        if self.form.changed and self._warned_at is not self.form.table:
            self._warned_at = self.form.table
            self.app.warn(_("Esc again drops these changes, and Enter keeps them."))
        else:
            self.dismiss(None)

    def _go_to(self, index: int) -> None:
        """Put the Input in the place of this row, holding its value."""
        self._rows[self._index].display = True
        self._index, self._typing = index, False
        self._rows[index].display = False
        self._fields.move_child(self._editor, after=self._rows[index])
        self._input.hold(self.field, shown(self.form, self.field, editing=True))
        self._draw()
        self.call_after_refresh(self._reveal)

    def _reveal(self) -> None:
        """With a row to spare on each side, so that a group's heading shows."""
        self._fields.scroll_to_region(self._editor.virtual_region.grow((1, 0, 1, 0)), animate=False)

    def _draw(self) -> None:
        form, field = self.form, self.field
        room = (self._fields.size.width or 74) - _VALUE_WIDTH
        width = min(room * 4 // 5, max(Content(render(e.label)).cell_length for e in form.fields))
        for each, row in zip(form.fields, self._rows, strict=True):
            row.show(self._label_of(each, width, room), self._value_of(each), self._remark_on(each))
        self._label.update(Content("▸") + self._label_of(field, width, room)[1:])
        self._input.placeholder = "" if form.text(field) else shown(form, field)
        self._remark.update(self._remark_on(field))
        self._advise()
        self.show_hints()

    def _label_of(self, field: Field, width: int, room: int) -> Content:
        label = Content("  " + render(field.label))
        return (
            label.truncate(min(room, max(width + 2, label.cell_length)), ellipsis=True, pad=True)
            + "  "
        )

    def _value_of(self, field: Field) -> Content:
        style = "$primary" if self.form.text(field) else "$muted"
        return Content.styled(shown(self.form, field), style)

    def _remark_on(self, field: Field) -> Content:
        if field.key in self.form.faults and not self.form.text(field):
            return Content.styled("← " + _("to fill in"), "$warning")
        fault = self._fault_of(field)
        return Content.styled(f"✗ {fault}", "$error") if fault else Content()

    def _fault_of(self, field: Field) -> str:
        """A word on its way to a completion is not wrong yet, nor is an empty field."""
        unfinished = field is self.field and self._typing and self.form.suggestions(field)
        fault = self.form.faults.get(field.key)
        return render(fault) if fault and self.form.text(field) and not unfinished else ""

    def _advise(self) -> None:
        form, field = self.form, self.field
        fault = self._fault_of(field) or render(form.faults.get("", ""))
        self._help.update(Content.styled(f"✗ {fault}", "$error") if fault else help_for(field))
        self.query_one("#advice").border_title = Content.assemble(
            " ", render(field.label), (f"  {field.key} ", "not bold $muted")
        )
        offered = form.suggestions(field) if self._typing else list(field.choices)
        if offered != self._offered:
            self._offered = offered
            self._choices.set_options(Content(choice_label(field, each)) for each in offered)
        held = form.text(field) or form.default(field)
        # While the GM types, the mark is on the word that Tab would take.
        completes = self._typing and held and offered and field.kind != "name"
        self._choices.highlighted = (
            0 if completes else offered.index(held) if held in offered else None
        )
