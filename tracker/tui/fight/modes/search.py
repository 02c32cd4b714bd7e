"""A list that narrows as one types: the palette, and any choice among many names."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from tracker.i18n import _
from tracker.model.names import fold_name
from tracker.tui import theme
from tracker.tui.fight.modes.base import Mode, Panel
from tracker.tui.fight.modes.fields import PROMPT
from tracker.tui.kit.boxes import hints
from tracker.tui.kit.buffer import Buffer
from tracker.tui.kit.chooser import Chooser, Chosen
from tracker.tui.kit.rows import Row, line, spread

if TYPE_CHECKING:
    from tracker.tui.fight.table import Table


class Entry(Struct, frozen=True):
    label: str
    take: Callable[[], object]
    aside: str = ""
    """Shown at the right, and searched too."""


def closeness(text: str, label: str, aside: str = "") -> int | None:
    """0 for the best match of what was typed, and None for no match."""
    wanted, label, aside = fold_name(text), fold_name(label), fold_name(aside).lstrip(":")
    if not wanted or wanted in (label, aside):
        return 0
    if label.startswith(wanted) or aside.startswith(wanted):
        return 1
    return 2 if all(word in f"{label} {aside}" for word in wanted.split()) else None


class Search(Mode):
    """With `own`, what was typed is an entry too, after those that match it."""

    covers = "log"

    def __init__(
        self,
        table: Table,
        title: str,
        entries: Sequence[Entry],
        own: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(table)
        self._title, self._entries, self._own = title, entries, own
        self._buffer = Buffer()
        self._chooser = Chooser(entries)

    def press(self, key: str) -> bool:
        if key == "enter":
            if entry := self._chooser.current:
                self.table.close(self)
                entry.take()
        elif self._buffer.press(key):
            self._narrow()
        else:
            return self._chooser.press("down" if key == "tab" else key)
        return True

    def click(self, target: Hashable) -> bool:
        if not isinstance(target, Chosen):
            return False
        self._chooser.move_to(target.position)
        return self.press("enter")

    def paste(self, text: str) -> None:
        self._buffer.paste(text)
        self._narrow()

    def panel(self, width: int, height: int) -> Panel:
        def row_of(entry: Entry) -> Row:
            return spread(line(entry.label), line(f" {entry.aside}", theme.MUTED), width - 2)

        rows = self._chooser.draw(row_of, width, height - 1)
        if not rows and not self._own:
            rows = [line("  " + _("Nothing matches."), theme.MUTED)]
        field = (PROMPT, *self._buffer.draw(width - 2))
        foot = hints([("down", _("next")), ("enter", _("choose"))])
        return Panel(self._title, [field, *rows], self._chooser.position(), foot)

    def _narrow(self) -> None:
        text, own = self._buffer.text.strip(), self._own
        ranks = [closeness(text, entry.label, entry.aside) for entry in self._entries]
        ranked = sorted((rank, index) for index, rank in enumerate(ranks) if rank is not None)
        found = [self._entries[index] for _rank, index in ranked]
        if own and text and 0 not in ranks:
            found.append(Entry(text, lambda: own(text), _("as typed")))
        self._chooser.show(found)
