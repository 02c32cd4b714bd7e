"""The app: it owns the open fight, moves between screens, and hands each key to the top one."""

from __future__ import annotations

import gc
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual import events
from textual.app import App
from textual.screen import Screen

from tracker.tui import keys
from tracker.tui.kit.page import Page
from tracker.tui.quick_escape import hear_quick_escapes
from tracker.tui.theme import OWN_COLOURS

if TYPE_CHECKING:
    from tracker.workspace.fights import OpenFight


class PasseApp(App[None], inherit_css=False):
    """It opens on `fight`, else on `replay`, else at home. Screens are imported when opened."""

    DEFAULT_CSS = f"PasseApp {OWN_COLOURS}"
    TITLE = "Passe d'armes"
    ENABLE_COMMAND_PALETTE = False  # the fight has its own, which no burst of keys outruns

    def __init__(
        self,
        fight: OpenFight | None = None,
        *,
        replay: Path | None = None,
        serve: str | None = None,
    ) -> None:
        """`serve` is HOST:PORT, or "" for the local network."""
        super().__init__(ansi_color=True)
        # Pages have their own notices. Textual's cost two widgets and their CSS on each screen.
        self._disable_tooltips = self._disable_notifications = True
        hear_quick_escapes()
        self.fight = fight
        self._replay = replay
        self._serve = serve

    def get_default_screen(self) -> Page:
        return Page()

    def on_mount(self) -> None:
        if self.fight:
            self.open_fight(self.fight, serve=self._serve)
        elif self._replay:
            self.open_replay(self._replay)
        else:
            self.open_home()
        if not gc.isenabled():  # held off while the app started
            self.call_after_refresh(_collect_again)

    def on_unmount(self) -> None:
        self._hold(None)

    def open_fight(self, fight: OpenFight, *, serve: str | None = None) -> None:
        """The app closes the fight when it leaves it."""
        from tracker.tui.fight.screen import FightScreen

        self._hold(fight)
        self._start_over(FightScreen(fight, serve))

    def open_home(self) -> None:
        from tracker.tui.home import HomeScreen

        self._hold(None)
        self._start_over(HomeScreen())

    def open_replay(self, path: Path) -> None:
        """On top of the present screen, to which `back` returns."""
        from tracker.tui.replay import ReplayScreen

        self.push_screen(ReplayScreen(path))

    def back(self) -> None:
        """Close the top screen, or the app if it is the only one."""
        if len(self.screen_stack) > 2:  # under ours lies the blank default screen
            self.pop_screen()
        else:
            self.exit()

    async def on_event(self, event: events.Event) -> None:
        if (
            not isinstance(event, events.Key)
            or event.is_forwarded
            or not isinstance(self.screen, Page)
        ):
            await super().on_event(event)
        elif event.key in ("ctrl+q", "ctrl+c"):
            self.screen.interrupt()
            self.screen.repaint()
        else:
            for key in keys.typed(event):
                if isinstance(page := self.screen, Page) and self.return_code is None:
                    page.press(key)
                    page.repaint()

    def run(self, **options: Any) -> None:
        """A bug is raised to the caller, once the terminal has been given back."""
        super().run(**options)
        if self._exception:
            raise self._exception

    def _fatal_error(self) -> None:
        # Textual would print a traceback with its locals, and those can hold sealed picks.
        self.panic()

    def _hold(self, fight: OpenFight | None) -> None:
        if self.fight and self.fight is not fight:
            self.fight.close()
        self.fight = fight

    def _start_over(self, screen: Screen[Any]) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(screen)


def _collect_again() -> None:
    gc.freeze()  # what was imported stays, so no key need wait while it is searched for garbage
    gc.enable()
