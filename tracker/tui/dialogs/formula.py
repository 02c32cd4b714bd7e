"""Building a test in parts: one digit for each column, with the value shown as it grows."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Label, OptionList, Static

from tracker.i18n import _, explain, render
from tracker.model.errors import BadInput
from tracker.model.text import msg
from tracker.tui.bindings import bind
from tracker.tui.dialogs.base import Dialog
from tracker.tui.dialogs.items import Item
from tracker.tui.keys import digit
from tracker.tui.matching import WORDS, score

MOST_MODIFIER = 20
_ROWS = 11
"""Of a column: "none", and the ten that have a digit."""
_WIDEST_LABEL = 14
"""With it, four columns fit a screen of 80."""
_AROUND_LABEL = 7
"""The digit, the value, and room for a scroll bar."""


class Part(Struct, frozen=True):
    word: str
    label: str
    value: int | None = None
    alone: bool = False
    """It is a whole answer, and the other columns are skipped."""


class Column(Struct, frozen=True):
    title: str
    parts: Sequence[Part]
    optional: bool = False


class Built(Struct, frozen=True):
    words: tuple[str, ...]
    modifier: int = 0
    wants_more: bool = False


class FormulaDialog(Dialog[Built]):
    """`outcome` words what a whole answer would give, and raises BadInput to refuse it.

    With `modifier_name`, the arrows set a modifier. With `more`, Tab asks for what it names.
    """

    DEFAULT_CSS = """
    FormulaDialog Horizontal { height: auto; }
    FormulaDialog .column { height: auto; }
    FormulaDialog .column Label { color: $muted; }
    FormulaDialog .column.-open Label { color: $accent; text-style: bold; }
    FormulaDialog #sum { height: 2; text-style: bold; }
    """
    BINDINGS = [
        bind("dialog.choose", "enter", msg("choose"), priority=True),
        bind("formula.harder", "left", msg("harder"), action="shift(-1)", priority=True),
        bind("formula.easier", "right", msg("easier"), action="shift(1)", priority=True),
        bind("formula.more", "tab", msg("more"), priority=True),
        bind("formula.back", "backspace", msg("back")),
        bind("formula.down", "down", msg("next"), action="move('cursor_down')", show=False),
        bind("formula.up", "up", msg("previous"), action="move('cursor_up')", show=False),
    ]

    def __init__(
        self,
        title: str,
        columns: Sequence[Column],
        outcome: Callable[[Built], str],
        *,
        modifier_name: Callable[[int], str] | None = None,
        more: str = "",
    ) -> None:
        super().__init__(title)
        self._columns, self._outcome = columns, outcome
        self._modifier_name, self._more = modifier_name, more
        self._chosen: list[Part] = []
        self._typed = ""
        """The letters that narrow the open column."""
        self._modifier = 0
        self._wants_more = False
        self._lists = [OptionList(compact=True, markup=False) for _column in columns]
        self._headings = [Label(markup=False) for _column in columns]
        self._sum = Static(id="sum", markup=False)

    def body(self) -> ComposeResult:
        yield self._sum
        with Horizontal():
            for place, options in enumerate(self._lists):
                column, heading = self._columns[place], self._headings[place]
                options.can_focus = False
                options.styles.max_height = _ROWS
                with Vertical(classes="column") as holder:
                    holder.styles.width = _label_width(self._parts_of(column)) + _AROUND_LABEL
                    yield heading
                    yield options

    def on_mount(self) -> None:
        self._show_columns()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"shift": bool(self._modifier_name), "more": bool(self._more)}.get(action, True)

    def on_key(self, event: events.Key) -> None:
        if (number := digit(event.character)) is not None:
            event.stop()
            listed, place = [e for e in self._open_parts() if e.word], (number - 1) % 10
            if place < len(listed):
                self._take(listed[place])
            else:
                self.app.warn(_("There is no {n} here.", n=number))
        elif event.character and event.character.isalpha():
            event.stop()
            self._typed += event.character
            self._show_columns()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        """A click in an earlier column goes back to it."""
        place = self._lists.index(event.option_list)
        if place < len(self._chosen):
            del self._chosen[place:]
            self._typed = ""
        if place == len(self._chosen):
            self._take(self._open_parts()[event.option_index])
        else:
            self._show_columns()

    def action_choose(self) -> None:
        if part := self._under_cursor():
            self._take(part)
        else:
            self.app.warn(_("Nothing matches."))

    async def action_move(self, action: str) -> None:
        await self._lists[len(self._chosen)].run_action(action)
        self._show_sum()

    def action_shift(self, step: int) -> None:
        self._modifier = max(-MOST_MODIFIER, min(MOST_MODIFIER, self._modifier + step))
        self._show_sum()

    def action_more(self) -> None:
        self._wants_more = not self._wants_more
        self._show_sum()

    def action_back(self) -> None:
        if self._typed:
            self._typed = self._typed[:-1]
        elif self._chosen:
            self._chosen.pop()
        else:
            return self.action_cancel()
        return self._show_columns()

    def _take(self, part: Part) -> None:
        self._typed = ""
        if not part.alone and len(self._chosen) + 1 < len(self._columns):
            self._chosen.append(part)
            return self._show_columns()
        try:
            self._outcome(built := self._built(part))
        except BadInput as error:
            self._show_columns()
            return self.app.warn(explain(error))
        self.dismiss(built)
        return None

    def _built(self, last: Part) -> Built:
        words = tuple(each.word for each in (*self._chosen, last) if each.word)
        return Built(words, self._modifier, self._wants_more)

    def _parts_of(self, column: Column) -> list[Part]:
        return [Part("", _("none"))] * column.optional + list(column.parts)

    def _open_parts(self) -> list[Part]:
        parts = self._parts_of(self._columns[len(self._chosen)])
        return [each for each in parts if score(self._typed, each.label) >= WORDS]

    def _under_cursor(self) -> Part | None:
        place = self._lists[len(self._chosen)].highlighted
        return None if place is None else self._open_parts()[place]

    def _show_columns(self) -> None:
        for place, (column, options) in enumerate(zip(self._columns, self._lists, strict=True)):
            is_open = place == len(self._chosen)
            parts = self._open_parts() if is_open else self._parts_of(column)
            options.set_options(_rows(parts, numbered=is_open))
            chosen = parts.index(self._chosen[place]) if place < len(self._chosen) else None
            options.highlighted = 0 if is_open and parts else chosen
            title = f"▸ {column.title} {self._typed}" if is_open else f"  {column.title}"
            self._headings[place].update(title)
            if options.parent:
                options.parent.set_class(is_open, "-open")
        self._show_sum()

    def _show_sum(self) -> None:
        last, rest = self._under_cursor(), self._columns[len(self._chosen) + 1 :]
        total = sum(each.value or 0 for each in self._chosen) + self._modifier
        terms = [f"{render(each.value or 0)} {each.label}" for each in self._chosen]
        if self._modifier and self._modifier_name:
            terms.append(f"{render(self._modifier)} {self._modifier_name(self._modifier)}".strip())
        text = " + ".join([*terms, "…"]).replace("+ −", "− ") + f" = {render(total)}" * bool(terms)
        text = text if terms else _("One digit for each column. Letters narrow a list.")
        if last and (last.alone or (not rest and self._chosen)):
            try:
                text = self._outcome(self._built(last)) or text
            except BadInput as error:
                text = f"✗ {explain(error)}"
        after = [(f"  → {self._more}", "$muted")] * self._wants_more
        self._sum.update(Content.assemble(text, *after))


def _label_width(parts: Sequence[Part]) -> int:
    return min(_WIDEST_LABEL, max((Content(e.label).cell_length for e in parts), default=0))


def _rows(parts: Sequence[Part], *, numbered: bool) -> list[Content]:
    """Only the open column shows digits, on its first ten parts."""
    width, rows, count = _label_width(parts), [], 0
    for part in parts:
        label = Content(part.label).truncate(width, ellipsis=True).plain
        item = Item(label, part.word, "" if part.value is None else render(part.value).rjust(2))
        count += bool(part.word)
        if numbered and part.word and count <= 10:
            rows.append(item.shown(count % 10, width))
        else:
            rows.append(Content("  ") + item.shown(None, width))
    return rows
