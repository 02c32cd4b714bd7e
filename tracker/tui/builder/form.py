"""A form on the screen: one field a row, with its default, its completions and its fault."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from rich.cells import cell_len

from tracker.i18n import _, render
from tracker.library.forms import Form
from tracker.model.errors import BadInput
from tracker.model.fighter import Data
from tracker.reading.fields import Field
from tracker.tui import theme
from tracker.tui.keys import digit, is_text
from tracker.tui.kit.boxes import FRAME, Hint, box
from tracker.tui.kit.buffer import Buffer
from tracker.tui.kit.dialogs import At, DialogPage
from tracker.tui.kit.rows import Row, Span, clickable, fit, flow, line, wrap

_HELP_ROWS = 2
_VALUE_WIDTH = 16
"""What a long label leaves to its value."""


class Suggested(NamedTuple):
    """What a click on a completion sends."""

    word: str


class FormScreen(DialogPage):
    """`accept` gets the table. If it raises BadInput, the form stays open."""

    def __init__(self, title: str, game: str, form: Form, accept: Callable[[Data], object]) -> None:
        super().__init__()
        self._title, self._game, self._form, self._accept = title, game, form, accept
        self._index = self._top = 0
        self._buffer: Buffer | None = None
        """None until he types in the field, so that the first letter replaces what is there."""
        self._changed = self._leaving = False

    @property
    def _field(self) -> Field:
        return self._form.fields[self._index]

    def heading(self) -> tuple[str, str, str]:
        return self._title, "", self._game

    def keys(self) -> list[Hint]:
        keys = [("enter", _("confirm")), ("tab", _("next field"))]
        if self._steps():
            keys.append(("right", _("change")))
        return [*keys, ("delete", _("default")), ("escape", _("cancel"))]

    def body(self, width: int, height: int) -> list[Row]:
        inner, room = width - FRAME, height - _HELP_ROWS - 4
        longest = max(cell_len(render(each.label)) for each in self._form.fields)
        labels = min(inner * 2 // 3, longest)
        rows: list[Row] = []
        group, cursor = None, 0
        for index, field in enumerate(self._form.fields):
            if field.group and field.group != group:
                rows.append(line(render(field.group), theme.TITLE))
            group = field.group
            cursor = len(rows) if index == self._index else cursor
            rows.append(clickable(fit(self._row(field, labels, inner), inner), At("form", index)))
        self._top = max(0, min(self._top, cursor - 1, len(rows) - room), cursor - room + 1)
        place = line(f"{self._index + 1}/{len(self._form.fields)}", theme.MUTED)
        more = line("↓", theme.ACCENT) if self._top + room < len(rows) else ()
        title, key = render(self._field.label), line(self._field.key, theme.MUTED)
        custom = _("a name, or key = value with commas between them")
        syntax = line(custom, theme.MUTED) if self._field.kind == "custom" else ()
        return [
            *box("", rows[self._top :], width, room + 2, active=True, corner=place, foot=more),
            *box(title, self._help(inner), width, _HELP_ROWS + 2, corner=key, foot=syntax),
        ]

    def act(self, key: str) -> None:
        field, leaving, self._leaving = self._field, self._leaving, False
        steps = {"tab": 1, "down": 1, "shift+tab": -1, "up": -1, "pagedown": 10, "pageup": -10}
        if key in steps:
            self._move_to(self._index + steps[key])
        elif key == "enter":
            self._submit()
        elif key == "escape" and self._changed and not leaving:
            self._leaving = True
            self.tell(_("Esc again drops these changes, and Enter keeps them."), theme.WARNING)
        elif key == "escape":
            self.app.back()
        elif self._steps() and (key in ("left", "right") or (key, field.kind) == (" ", "bool")):
            self._form.cycle(field, -1 if key == "left" else 1)
            self._buffer, self._changed = None, True
        elif key == "delete" and not self._buffer:
            self._type("")
        else:
            self._edit(key)

    def point(self, target: Hashable) -> None:
        if isinstance(target, Suggested):
            self._form.complete(self._field, target.word)
            self._buffer, self._changed = None, True
        elif isinstance(target, At):
            self._move_to(target.position)
            if self._field.kind == "bool":
                self.act("right")

    def paste(self, text: str) -> None:
        self._buffer = self._buffer or Buffer()
        self._buffer.paste(text)
        self._type(self._buffer.text)

    def _steps(self) -> bool:
        """Whether the side arrows change the value, and not the place of the cursor."""
        field = self._field
        listed = bool(field.choices) and field.kind != "ids" and not self._buffer
        return field.kind in ("int", "bool") or (listed and "=" not in self._form.text(field))

    def _edit(self, key: str) -> None:
        field = self._field
        if field.kind == "bool":
            if (truth := {"y": "true", "o": "true", "n": "false"}.get(key.lower())) is not None:
                self._type(truth)
            return
        buffer = self._buffer or Buffer("" if is_text(key) else self._form.text(field))
        # On a French keyboard the 6 is a hyphen, which leads only a number that can be negative.
        minus = key == "-" and field.low < 0 and not buffer.text
        if field.kind == "int" and not minus and (number := digit(key)) is not None:
            key = str(number)
        if buffer.press(key):
            self._buffer = buffer
            self._type(buffer.text)

    def _type(self, text: str) -> None:
        self._form.type(self._field, text)
        self._changed = True

    def _move_to(self, index: int) -> None:
        if self._buffer:
            self._form.complete(self._field)
        self._index, self._buffer = max(0, min(index, len(self._form.fields) - 1)), None

    def _submit(self) -> None:
        self._move_to(self._index)
        faults = self._form.faults
        if faulty := [n for n, each in enumerate(self._form.fields) if each.key in faults]:
            self._move_to(faulty[0])
        if not faults:
            self._accept(self._form.table)
            self.app.back()
        elif faulty and not self._form.text(self._field):
            self.tell(_("Still to fill in: {field}", field=self._field.label), theme.INFO)
        else:
            raise BadInput(faults.get(self._field.key) or faults[""])

    def _row(self, field: Field, labels: int, width: int) -> Row:
        here = field is self._field
        mark = Span("▸ " if here else "  ", theme.KEY)
        words = render(field.label)
        labels = max(labels, min(cell_len(words), width - 4 - _VALUE_WIDTH))
        label = fit(line(words, theme.STRONG if here else theme.PLAIN), labels)
        text = self._form.text(field)
        shown = _labelled(field, text or self._form.default(field))
        if field.kind == "bool":
            shown = f"● {_('yes')}" if self._form.is_on(field) else f"○ {_('no')}"
        value = line(shown, theme.INFO if text else theme.MUTED)
        if here:
            room = width - labels - 4
            value = self._buffer.draw(room) if self._buffer else line(shown or " ", theme.CURSOR)
        if not text and field.key in self._form.faults:
            value += line(" " * here + "← " + _("to fill in"), theme.WARNING)
        elif fault := self._fault(field):
            value += line(f"  ✗ {fault}", theme.BAD)
        return (mark, *label, Span("  "), *value)

    def _fault(self, field: Field) -> str:
        """A word that is on its way to a completion is not wrong yet, nor is an empty field."""
        unfinished = field is self._field and self._buffer and self._form.suggestions(field)
        fault = self._form.faults.get(field.key)
        return render(fault) if fault and self._form.text(field) and not unfinished else ""

    def _help(self, width: int) -> list[Row]:
        field, loose = self._field, self._form.faults.get("")
        if fault := self._fault(field) or (render(loose) if loose else ""):
            return wrap(line(f"✗ {fault}", theme.BAD), width)
        if words := self._form.suggestions(field) if self._buffer else list(field.choices):
            return self._choices(words, width)
        hints = {
            "int": _("a number from {low} to {high}", low=field.low, high=field.high),
            "dice": _("a number, or dice such as 1d6+1"),
            "ids": _("words, with commas between them"),
        }
        return [line(hints.get(field.kind, ""), theme.MUTED)]

    def _choices(self, words: list[str], width: int) -> list[Row]:
        """From the row of the word that Tab would take, or that the field holds."""
        field = self._field
        marked = self._form.text(field) or self._form.default(field)
        if self._buffer and field.kind != "name":
            marked = words[0]
        items = [
            line(
                _labelled(field, word),
                theme.KEY if word == marked else theme.MUTED,
                Suggested(word),
            )
            for word in words
        ]
        rows = flow(items, width, 3 if field.labels else 2)
        holding = (
            n for n, row in enumerate(rows) for span in row if span.click == Suggested(marked)
        )
        return rows[max(0, min(next(holding, 0), len(rows) - _HELP_ROWS)) :]


def _labelled(field: Field, text: str) -> str:
    """With each id under its name in the reader's language."""
    return ", ".join(render(field.labels.get(each, each)) for each in text.split(", "))
