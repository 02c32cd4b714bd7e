"""What every screen of the app shares: translated keys, the footer, the help and the palette."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.containers import VerticalGroup
from textual.geometry import Region
from textual.screen import Screen
from textual.widgets import Footer, Static

from tracker.i18n import _
from tracker.model.text import msg
from tracker.tui import preferences
from tracker.tui.bindings import bind, declared, translated
from tracker.tui.commands import Palette, PaletteEntry
from tracker.tui.dialogs.help import HelpDialog
from tracker.tui.flows import start_flow
from tracker.tui.keys import key_name
from tracker.tui.notice import Notice

if TYPE_CHECKING:
    from tracker.tui.app import PasseApp

SMALLEST = (80, 24)


class SteadyFooter(Footer):
    """Textual's Footer, built with the first frame and then only when its keys have changed.

    Left alone, it is built after the first frame, and again each time that a dialog closes.
    """

    def __init__(self) -> None:
        super().__init__(compact=True, show_command_palette=False)
        self._built_for: object = None
        super().bindings_changed(self.app.screen)  # until it has heard this, it composes nothing

    def compose(self) -> ComposeResult:
        self._built_for = self._keys()
        yield from super().compose()

    def bindings_changed(self, screen: Screen[object]) -> None:
        if self._keys() != self._built_for:
            super().bindings_changed(screen)

    def _keys(self) -> object:
        active = self.screen.active_bindings.values()
        return [(each.binding, each.enabled) for each in active if each.binding.show]


class Foot(VerticalGroup):
    """The last row of a screen: its keys, or a notice while there is one."""

    def compose(self) -> ComposeResult:
        yield SteadyFooter()
        yield Notice()


class AppScreen(Screen[None]):
    """A subclass writes BINDINGS with `bind`, and a `compose` that ends with a `Foot`."""

    app: PasseApp
    BINDINGS = [
        bind("screen.help", "question_mark,f1", msg("help"), msg("Help and keys")),
        bind("screen.palette", "ctrl+p", msg("actions"), show=False),
    ]

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """Translated, with no more shown than the footer has room for."""
        active, room = {}, self.app.size.width
        fits: dict[str, bool] = {}
        for key, each in super().active_bindings.items():
            binding = each.binding
            word, about = translated(binding.description), translated(binding.tooltip)
            if binding.show and binding.action not in fits:
                room -= cell_len(f"{key_name(key)} {word}") + 2
                fits[binding.action] = room >= -1
            show = binding.show and fits[binding.action]
            binding = replace(binding, description=word, tooltip=about, show=show)
            active[key] = each._replace(binding=binding, tooltip=about)
        return active

    def keys_by_id(self) -> dict[str, list[Binding]]:
        return declared(self.active_bindings.values())

    def palette_entries(self) -> Iterator[PaletteEntry]:
        """The keys that have a tooltip, then the preferences. A screen may add its own."""
        active = self.active_bindings
        for binding, *_others in declared(active.values()).values():
            if binding.tooltip:
                run = partial(self.app.run_action, binding.action, active[binding.key].node)
                yield PaletteEntry(binding.tooltip, run, key_name(binding.key))
        for label, change in preferences.choices(self.app, self.keys_by_id()):
            yield PaletteEntry(label, partial(start_flow, self, change))

    def dialog_area(self) -> Region | None:
        """What a dialog should cover. With None, it stands at the foot of the screen."""
        return None

    def interrupt(self) -> None:
        """Ctrl+C or Ctrl+Q. Only a screen with unsaved work has a reason to ask first."""
        self.app.exit()

    def action_help(self) -> None:
        self.app.push_screen(HelpDialog(self.keys_by_id()))

    def action_palette(self) -> None:
        self.app.push_screen(Palette())

    def on_resize(self, event: events.Resize) -> None:
        self.query(".too-small").remove()
        width, height = event.size
        if width < SMALLEST[0] or height < SMALLEST[1]:
            sizes = _(
                "It is {size}, and this screen needs {needed}. Nothing is lost.",
                size=f"{width}×{height}",
                needed="{}×{}".format(*SMALLEST),
            )
            self.mount(Static(f"{_('The terminal is too small.')}\n{sizes}", classes="too-small"))
