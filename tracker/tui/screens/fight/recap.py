"""Where were we? The recap lies over a fight that is resumed after a break, until the first key."""

import time
from contextlib import suppress

from textual import events, work
from textual.content import Content
from textual.widgets import Static

from tracker.history.recap import recap
from tracker.i18n import _
from tracker.model.errors import BadInput
from tracker.tui.keys import digit
from tracker.workspace.fights import OpenFight
from tracker.workspace.loading import read_fight

BREAK_SECONDS = 3 * 3600
_LONG_FIGHT = 1000
"""From so many actions on, reading the whole fight would hold up the first frame."""


class Recap(Static):
    """It lies over the foot of the screen. The key that removes it still does its own work."""

    can_focus = True

    DEFAULT_CSS = """
    Recap {
        display: none;
        overlay: screen;
        layer: recap;
        dock: bottom;
        offset: 0 -1;
        width: 100%;
        height: auto;
        background: $background;
    }
    """

    def __init__(self, fight: OpenFight) -> None:
        super().__init__(classes="pane")
        self._fight = fight
        self._wanted = True

    def on_mount(self) -> None:
        actions = self._fight.session.timeline.actions
        if len(actions) == 1 or time.time() - actions[-1].time < BREAK_SECONDS:
            return
        self.border_title = Content(_("Where were we?"))
        self.border_subtitle = Content(_("until the first key"))
        if len(actions) < _LONG_FIGHT:
            self._show(recap(self._fight.session.timeline))
        else:
            self._read_aside()

    def put_away(self) -> None:
        self._wanted = self.display = False
        self.blur()

    def on_key(self, event: events.Key) -> None:
        hides_question = self.region.overlaps(self.screen.query_one("#question").region)
        if hides_question and (event.key == "enter" or digit(event.character) is not None):
            event.stop()  # the GM has not seen the question
        self.put_away()

    def on_click(self) -> None:
        self.put_away()

    @work(thread=True)
    def _read_aside(self) -> None:
        with suppress(BadInput):
            lines = recap(read_fight(self._fight.path)[0].timeline)
            if self._wanted:
                self.app.call_from_thread(self._show, lines)

    def _show(self, lines: list[str]) -> None:
        self.update(Content("\n".join(lines)))
        self.display = self._wanted
        if self._wanted:
            self.screen.set_focus(self, scroll_visible=False)
