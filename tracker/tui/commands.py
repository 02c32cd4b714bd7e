"""The command palette: every key of a screen by name, and whatever else the screen offers."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual.binding import Binding
from textual.command import Command, CommandList, CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.containers import Vertical
from textual.content import Content

from tracker.i18n import _
from tracker.tui.bindings import hints
from tracker.tui.matching import EXACT, score

if TYPE_CHECKING:
    from tracker.tui.app import PasseApp

_WIDTH = 72


class PaletteEntry(NamedTuple):
    label: str
    run: Callable[[], Any]
    aside: str = ""
    """Its key or its command. It shows at the right, and is searched too."""


class Actions(Provider):
    """It asks the screen for its `palette_entries`."""

    async def startup(self) -> None:
        self._entries: list[PaletteEntry] = list(self.screen.palette_entries())  # type: ignore[attr-defined]

    async def discover(self) -> Hits:
        for entry in self._entries:
            yield DiscoveryHit(_shown(entry), entry.run, entry.label)

    async def search(self, query: str) -> Hits:
        scored = [(score(query, entry.label, entry.aside), entry) for entry in self._entries]
        for found, entry in scored:
            if found:
                yield Hit(found / EXACT, _shown(entry), entry.run, entry.label)
        if not any(found for found, _entry in scored):  # Textual would say so in English
            yield Hit(0, Text(_("Nothing matches."), "dim"), self.app.bell)


class Palette(CommandPalette):
    """Textual's own, in the reader's language and in the place of the other dialogs."""

    app: PasseApp
    BINDINGS = [
        Binding("tab", "cursor_down", show=False),
        Binding("enter", "stay", show=False, priority=True),
    ]

    def __init__(self) -> None:
        super().__init__([Actions], placeholder=_("type a few letters"))

    def on_mount(self) -> None:
        box = self.query_one(Vertical)
        box.border_title = Content(_("Every action"))
        box.border_subtitle = hints([("enter", _("choose")), ("escape", _("cancel"))])
        self.app.place(box)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """With no match, Enter must not close it: the digits typed next would become picks."""
        if action != "stay":
            return True
        line = self.query_one(CommandList).highlighted_option
        return isinstance(line, Command) and line.hit.command == self.app.bell

    def action_stay(self) -> None:
        self.app.bell()


def _shown(entry: PaletteEntry) -> Text:
    # A Text, because the palette would read markup in a string.
    gap = " " * max(2, _WIDTH - cell_len(entry.label) - cell_len(entry.aside))
    return Text.assemble(entry.label, gap, (entry.aside, "dim"))
