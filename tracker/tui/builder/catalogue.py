"""The searchable list of what the library and the bestiary hold."""

from typing import NamedTuple

from tracker.i18n import _
from tracker.library.entries import LibraryEntry
from tracker.library.search import counted_search, matching, resembling
from tracker.library.shelf import Shelf
from tracker.model import limits
from tracker.tui import theme
from tracker.tui.keys import digit
from tracker.tui.kit.boxes import FRAME, box
from tracker.tui.kit.buffer import Buffer
from tracker.tui.kit.chooser import Chooser
from tracker.tui.kit.dialogs import At, in_pane
from tracker.tui.kit.rows import Row, Span, clickable, fit, line, spread


class New(NamedTuple):
    """The offer of a blank form, under the name that was searched for."""

    player: bool
    name: str


class Catalogue:
    PANE = "catalogue"

    def __init__(self, shelf: Shelf, *, counts: bool = True) -> None:
        self._counts = counts
        self.search = Buffer()
        self.chooser: Chooser[LibraryEntry | New] = Chooser()
        self.count = 1
        """The 3 of "3 guards"."""
        self.restock(shelf)

    def restock(self, shelf: Shelf) -> None:
        self._shelf, found = shelf, self.chooser.current
        self._filter(self.chooser.index)
        self._point_at(found)

    def clear(self, show: LibraryEntry | None = None) -> None:
        """Empty the search. The cursor goes to `show`, or stays on what had been found."""
        found = show or self.chooser.current
        self.search.set("")
        self._filter(0)
        self._point_at(found)

    def press(self, key: str) -> None:
        if not self.chooser.press(key) and self.search.press(key):
            if self._counts and (counted := _with_digits(self.search.text)) != self.search.text:
                self.search.set(counted)
            self._filter(0)

    def paste(self, text: str) -> None:
        self.search.paste(text)
        self._filter(0)

    def draw(self, title: str, width: int, height: int, active: bool) -> list[Row]:
        inner = width - FRAME
        typed = self.search.draw(inner - 2) if active else line(self.search.text)
        if not self.search.text:
            advice = _("a name, or 3 and a name") if self._counts else _("a name")
            typed += line(advice, theme.MUTED)
        field = clickable(fit((Span("› ", theme.KEY), *typed), inner), At(self.PANE, -1))
        listed = self.chooser.draw(lambda item: self._row(item, inner - 2), inner, height - 3)
        rows = [field, *in_pane(self.PANE, listed, active)]
        return box(title, rows, width, height, active=active, corner=self.chooser.position())

    def _point_at(self, item: LibraryEntry | New | None) -> None:
        if isinstance(item, LibraryEntry) and item in self.chooser.items:
            self.chooser.move_to(self.chooser.items.index(item))

    def _filter(self, index: int) -> None:
        entries, name = self._shelf.entries, self.search.text.strip()
        self.count, name = counted_search(entries, name) if self._counts else (1, name)
        found = matching(entries, name)
        if self.count > 1:
            found = [each for each in found if each.kind in ("npc", "bestiary")]
        name = name[: limits.NAME_LENGTH]
        blanks = [New(self.count == 1, name), New(self.count > 1, name)]
        own = len(found) if name else sum(each.kind != "bestiary" for each in found)
        found = found or resembling(entries, name)
        self.chooser.show([*found[:own], *blanks, *found[own:]], index)

    def _row(self, item: LibraryEntry | New, width: int) -> Row:
        if isinstance(item, New):
            label = _("New character") if item.player else _("New NPC")
            return (Span(f"+ {label} ", theme.ACCENT), Span(item.name))
        many = self.count > 1 and item.kind in ("npc", "bestiary")
        name = line(f"{self.count} × {item.name}" if many else item.name)
        style = theme.MUTED if item.kind == "bestiary" else theme.INFO
        return spread(name, line(" " + kind_name(item), style), width)


def _with_digits(typed: str) -> str:
    """The count as a French keyboard gives it. `é` may start a name, so it waits for a space."""
    first, space, rest = typed.partition(" ")
    digits = [digit(key) for key in first]
    if not digits or None in digits or digits[0] == 0:
        return typed
    if not space and any(key.isalpha() for key in first):
        return typed
    return "".join(map(str, digits)) + space + rest


def kind_name(entry: LibraryEntry) -> str:
    return {
        "party": _("party"),
        "character": _("PC"),
        "npc": _("NPC"),
        "encounter": _("encounter"),
        "bestiary": _("bestiary"),
    }[entry.kind]
