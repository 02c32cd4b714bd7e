"""On a tall screen, the highlighted fight or example as the players would see it."""

import asyncio
from collections.abc import Callable

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Size

from tracker.model.errors import BadInput
from tracker.session.session import Session
from tracker.session.views import TABLE, View
from tracker.tui.widgets.board import aside_width
from tracker.tui.widgets.roster import Roster
from tracker.tui.widgets.scene import Scene

_PAUSE = 0.1
"""In seconds. An arrow that is held down passes over the rows without opening each."""


class Preview(Horizontal):
    """Others may be looking at the home screen, so it shows no hidden foe and no NPC's numbers."""

    def __init__(self) -> None:
        super().__init__()
        self._view: View | None = None

    def compose(self) -> ComposeResult:
        yield Roster()
        yield Scene()

    @work(exclusive=True)
    async def show(self, read: Callable[[], Session] | None) -> None:
        await asyncio.sleep(_PAUSE)
        try:
            self._view = await asyncio.to_thread(lambda: read().view(TABLE)) if read else None
        except BadInput:  # its row says why, or Enter will
            self._view = None
        self.on_resize()

    def on_resize(self) -> None:
        roster, scene, (width, height) = self.query_one(Roster), self.query_one(Scene), self.size
        aside = aside_width(width)
        roster.display, scene.display = bool(self._view), bool(self._view and aside)
        if self._view and height:
            roster.room = Size(width - aside, height)
            roster.view = scene.view = self._view
            roster.styles.height, scene.styles.width = "100%", aside
