"""The app: it owns the open fight, moves between screens, and keeps the keys in order."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.filter import LineFilter
from textual.reactive import var
from textual.screen import Screen
from textual.widget import Widget

from tracker.i18n import explain
from tracker.model.errors import BadInput
from tracker.model.text import msg
from tracker.tui import keys
from tracker.tui.bindings import USUAL_KEYS, bind
from tracker.tui.dialogs import KeyDialog
from tracker.tui.glyphs import glyph_filters
from tracker.tui.key_order import KeyOrder
from tracker.tui.notice import Notice
from tracker.tui.private import DiscreetApp, hear_quick_escapes, keep_thumbs_in_place
from tracker.tui.screens.base import AppScreen
from tracker.tui.themes import TERMINAL, THEMES, own_variables
from tracker.workspace import settings
from tracker.workspace.keymap import read_keymap

if TYPE_CHECKING:
    from tracker.workspace.fights import OpenFight


class PasseApp(DiscreetApp):
    """It opens on `fight`, else on `replay`, else at home. Screens are imported when opened."""

    TITLE = "Passe d'armes"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False  # each screen binds the palette itself, in its own language
    BINDINGS = [
        bind("app.quit", "ctrl+q", msg("quit"), show=False, priority=True),
        bind(
            "app.copy", "ctrl+c", msg("copy the selected text, or quit"), show=False, priority=True
        ),
    ]

    notice: var[Content] = var(Content)
    """What has just happened. The next key clears it."""

    def __init__(
        self,
        fight: OpenFight | None = None,
        *,
        replay: Path | None = None,
        serve: str | None = None,
        started: Callable[[], None] | None = None,
    ) -> None:
        """`serve` is HOST:PORT, or "" for the local network. `started` follows the first frame."""
        # With ANSI colours, Textual answers NO_COLOR with no colour at all, and not with greys.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        hear_quick_escapes(keys.DIGITS)
        keep_thumbs_in_place()
        self.fight = fight
        self.key_order = KeyOrder(self, self._deliver)
        self.animation_level = "none"
        self.keymap: Mapping[str, str] = {}
        self.glyph_filters = glyph_filters()
        self._replay = replay
        self._serve = serve
        self._started = started
        for theme in THEMES:
            self.register_theme(theme)
        chosen = settings.get("theme", "")
        self.theme = chosen if chosen in self.available_themes else TERMINAL.name

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return own_variables(self.current_theme)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self.glyph_filters]

    def get_key_display(self, binding: Binding) -> str:
        return keys.key_name(binding.key)

    def on_mount(self) -> None:
        try:
            self.remap(read_keymap())
        except BadInput as error:
            self.warn(explain(error))
        if self.fight:
            self.open_fight(self.fight, serve=self._serve)
        elif self._replay:
            self.open_replay(self._replay)
        else:
            self.open_home()
        if self._started:
            self.call_after_refresh(self._started)

    def on_unmount(self) -> None:
        self._hold(None)

    def open_fight(self, fight: OpenFight, *, serve: str | None = None) -> None:
        """The app closes the fight when it leaves it."""
        from tracker.tui.screens.fight.screen import FightScreen

        self._hold(fight)
        self._start_over(FightScreen(fight, serve))

    def open_home(self) -> None:
        from tracker.tui.screens.home import HomeScreen

        self._hold(None)
        self._start_over(HomeScreen())

    def open_replay(self, path: Path) -> None:
        """On top of the present screen, to which `back` returns."""
        from tracker.tui.screens.replay import ReplayScreen

        self.push_screen(ReplayScreen(path))

    def back(self) -> None:
        """Close the top screen, or the app if it is the only one."""
        if len(self.screen_stack) > 2:  # under ours lies the blank default screen
            self.pop_screen()
        else:
            self.exit()

    def remap(self, keymap: Mapping[str, str]) -> None:
        self.keymap = keymap
        self.set_keymap(keymap)

    def key_of(self, id: str) -> str:
        """The first key of the binding with this id. Anything else is taken to be a key."""
        return self.keymap.get(id, USUAL_KEYS.get(id, id)).split(",")[0]

    def place(self, box: Widget) -> None:
        """Put a dialog's box over the area that the screen below keeps for it, if there is one."""
        below = self.screen_stack[self.screen_stack.index(box.screen) - 1]
        if not isinstance(below, AppScreen) or not below.dialog_area():
            return

        def follow(_screen: object = None) -> None:
            if area := below.dialog_area():
                over_footer = area.bottom == self.size.height - 1
                box.styles.offset = area.offset
                box.styles.width, box.styles.min_height = area.width, area.height + over_footer

        box.screen.styles.align_vertical = "top"
        below.screen_layout_refresh_signal.subscribe(box.screen, follow, immediate=True)
        follow()

    def tell(self, text: str | Content) -> None:
        self.notice = Content.styled(text, "$primary") if isinstance(text, str) else text

    def warn(self, text: str) -> None:
        self.notice = Content.styled(f"! {text[:1].upper()}{text[1:]}", "$warning")

    def on_notice_posted(self, message: Notice.Posted) -> None:
        (self.warn if message.warning else self.tell)(message.text)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.simulate_key(key)

    async def action_quit(self) -> None:
        ours = (each for each in reversed(self.screen_stack) if isinstance(each, AppScreen))
        screen = next(ours, None)
        if screen:
            screen.interrupt()
        else:
            self.exit()

    async def action_copy(self) -> None:
        if text := self.screen.get_selected_text():
            self.copy_to_clipboard(text)
            self.screen.clear_selection()
        else:
            await self.action_quit()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            for key in keys.as_meant(event):
                self.key_order.add(key)
        elif isinstance(event, events.Paste) and not event.is_forwarded:
            self.key_order.add(event)
        else:
            await super().on_event(event)

    async def _deliver(self, event: events.Event) -> None:
        """Hand Textual a key or a paste whose turn has come."""
        self.notice = Content()
        if isinstance(event, events.Key) and event.key.isupper():
            has_a_meaning = event.key in self.active_bindings or isinstance(self.screen, KeyDialog)
            if not has_a_meaning:
                event.key = event.key.lower()  # Caps Lock. A field still gets the capital.
        await super().on_event(event)

    def _hold(self, fight: OpenFight | None) -> None:
        if self.fight and self.fight is not fight:
            self.fight.close()
        self.fight = fight

    def _start_over(self, screen: Screen[Any]) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(screen)
