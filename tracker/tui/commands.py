"""The command palette: every key of a screen by name, and whatever else the screen offers."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider

from tracker.i18n import _
from tracker.tui.matching import EXACT, score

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
        for entry in self._entries:
            if found := score(query, entry.label, entry.aside):
                yield Hit(found / EXACT, _shown(entry), entry.run, entry.label)


def palette() -> CommandPalette:
    return CommandPalette([Actions], placeholder=_("Every action: type a few letters"))


def _shown(entry: PaletteEntry) -> Text:
    # A Text, because the palette would read markup in a string.
    gap = " " * max(2, _WIDTH - cell_len(entry.label) - cell_len(entry.aside))
    return Text.assemble(entry.label, gap, (entry.aside, "dim"))
