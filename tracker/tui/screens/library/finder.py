"""The searchable list of what the library and the bestiary hold."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from tracker.i18n import _
from tracker.library.entries import LibraryEntry
from tracker.library.search import counted_search, matching, resembling
from tracker.library.shelf import Shelf
from tracker.model import limits
from tracker.tui.bindings import list_keys
from tracker.tui.keys import DIGITS, digit
from tracker.tui.screens.library.parts import SearchInput, TwoClickList
from tracker.tui.widgets.text import fit

_MOST_LISTED = 200
"""An OptionList lays out every row at each change, so a big library is narrowed by typing."""


class NewSheet(NamedTuple):
    """The offer of an empty sheet, under the name that was searched for."""

    player: bool
    name: str

    @property
    def title(self) -> str:
        return _("New character") if self.player else _("New NPC")


Found = LibraryEntry | NewSheet


class Finder(Vertical):
    """With `counts`, a number before the name asks for that many."""

    DEFAULT_CSS = """
    Finder OptionList { height: 1fr; max-height: 100%; text-wrap: nowrap; text-overflow: ellipsis; }
    Finder:focus-within OptionList > .option-list--option-highlighted {
        background: $cursor;
        color: $cursor-text;
    }
    """
    BINDINGS = [*list_keys("finder")]

    class Moved(Message):
        """The cursor is on something else."""

    class Chosen(Message):
        """The cursor's row was clicked."""

    def __init__(self, shelf: Shelf, title: str, *, counts: bool) -> None:
        super().__init__(classes="pane")
        self.border_title = Content(title)
        self.count = 1
        """The 3 of "3 guards"."""
        self._shelf, self._counts = shelf, counts
        self._found: list[Found] = []
        advice = _("a name, or 3 and a name") if counts else _("a name")
        self.search = SearchInput(placeholder=f"› {advice}", select_on_focus=False)
        self._list = TwoClickList(compact=True, markup=False)
        self._list.can_focus = False

    @property
    def current(self) -> Found | None:
        index = self._list.highlighted
        return self._found[index] if index is not None and index < len(self._found) else None

    def compose(self) -> ComposeResult:
        yield self.search
        yield self._list

    def on_mount(self) -> None:
        self._narrow()

    def on_resize(self) -> None:
        self._narrow(self.current)

    def on_click(self) -> None:
        self.search.focus()

    def on_input_changed(self, event: Input.Changed) -> None:
        if self._counts and (counted := _with_digits(event.value)) != event.value:
            with self.prevent(Input.Changed):
                self.search.value = counted
        self._narrow()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        event.stop()
        self.post_message(self.Moved())

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.post_message(self.Chosen())

    async def action_move(self, action: str) -> None:
        await self._list.run_action(action)

    def show(self, shelf: Shelf) -> None:
        """The library has been read again. The cursor stays on the same entry."""
        current, self._shelf = self.current, shelf
        self._narrow(current)

    def clear(self, point_at: LibraryEntry | None = None) -> None:
        """Empty the search. The cursor goes to `point_at`, or stays on what had been found."""
        current = point_at or self.current
        with self.prevent(Input.Changed):
            self.search.value = ""
        self._narrow(current if isinstance(current, LibraryEntry) else None)

    def _narrow(self, point_at: Found | None = None) -> None:
        found = self._matches()
        at = next((n for n, each in enumerate(found) if _same(each, point_at)), 0)
        if at >= _MOST_LISTED:
            found, at = [found.pop(at), *found], 0
        blanks = [each for each in found[_MOST_LISTED:] if isinstance(each, NewSheet)]
        self._found = found[:_MOST_LISTED] + blanks
        width = (self.content_size.width or 32) - 3
        options = [
            Option(Content(TwoClickList.GUTTER) + self._row(each, width)) for each in self._found
        ]
        if more := len(found) - len(self._found):
            options.append(Option(_("{n} more: type a few letters", n=more), disabled=True))
        self._list.set_options(options)
        self._list.highlighted = at
        self.post_message(self.Moved())

    def _matches(self) -> list[Found]:
        """The blank sheets come after the GM's own entries, and after what a search finds."""
        entries, name = self._shelf.entries, self.search.value.strip()
        self.count, name = counted_search(entries, name) if self._counts else (1, name)
        found = matching(entries, name)
        if self.count > 1:
            found = [each for each in found if _comes_in_numbers(each)]
        name = name[: limits.NAME_LENGTH]
        blanks = [NewSheet(self.count == 1, name), NewSheet(self.count > 1, name)]
        before = len(found) if name else sum(each.kind != "bestiary" for each in found)
        found = found or resembling(entries, name)
        return [*found[:before], *blanks, *found[before:]]

    def _row(self, item: Found, width: int) -> Content:
        if isinstance(item, NewSheet):
            return Content.assemble((f"+ {item.title} ", "$accent"), item.name)
        many = self.count > 1 and _comes_in_numbers(item)
        name = Content(f"{self.count} × {item.name}" if many else item.name)
        kind = Content.styled(
            " " + kind_name(item), "$muted" if item.kind == "bestiary" else "$primary"
        )
        return fit(name, max(1, width - kind.cell_length)) + kind


def kind_name(entry: LibraryEntry) -> str:
    return {
        "party": _("party"),
        "character": _("PC"),
        "npc": _("remembered NPC") if entry.followed else _("NPC"),
        "encounter": _("encounter"),
        "bestiary": _("bestiary"),
    }[entry.kind]


def _comes_in_numbers(entry: LibraryEntry) -> bool:
    return entry.kind in ("npc", "bestiary") and not entry.followed


def _same(item: Found, other: Found | None) -> bool:
    if isinstance(item, LibraryEntry) and isinstance(other, LibraryEntry):
        return (item.system, item.path, item.name) == (other.system, other.path, other.name)
    return isinstance(item, NewSheet) and item == other


def _with_digits(typed: str) -> str:
    """The count as a French keyboard gives it. `é` may start a name, so it waits for a space."""
    first, space, rest = typed.partition(" ")
    if not first or not set(first) <= DIGITS.keys() or DIGITS[first[0]] == 0:
        return typed
    if not space and any(key.isalpha() for key in first):
        return typed
    return "".join(str(digit(key)) for key in first) + space + rest
