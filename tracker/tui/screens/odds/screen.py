"""The odds screen. A thread works the grid out, so no key ever waits for it."""

import asyncio

from textual import work
from textual.app import ComposeResult
from textual.content import Content

from tracker.analysis.grid import grid_job
from tracker.i18n import _, explain
from tracker.model.errors import BadInput
from tracker.model.text import msg
from tracker.session.session import Session
from tracker.session.views import FighterView
from tracker.tui.bindings import bind
from tracker.tui.screens.base import AppScreen, Foot
from tracker.tui.screens.odds.pane import OddsPane
from tracker.tui.widgets.banner import Banner
from tracker.tui.widgets.text import short_name


class OddsScreen(AppScreen):
    """It opens on a fighter and that fighter's target."""

    AUTO_FOCUS = ""
    BINDINGS = [
        bind("odds.back", "escape,enter,o,q", msg("back"), msg("Back to the fight")),
        bind("odds.swap", "s", msg("swap"), msg("Swap the two fighters")),
        bind("odds.next", "tab", msg("next foe"), msg("The next foe"), action="foe(1)"),
        bind("odds.previous", "shift+tab", msg("The previous foe"), action="foe(-1)", show=False),
        bind("odds.up", "up", msg("Scroll up"), action="pan(0, -1)", show=False),
        bind("odds.down", "down", msg("Scroll down"), action="pan(0, 1)", show=False),
        bind("odds.left", "left", msg("Scroll left"), action="pan(-1, 0)", show=False),
        bind("odds.right", "right", msg("Scroll right"), action="pan(1, 0)", show=False),
    ]

    def __init__(self, session: Session, fighter_id: str) -> None:
        super().__init__()
        self._session = session
        self._first, self._second = fighter_id, ""
        self._pane = OddsPane(classes="pane -active")

    def compose(self) -> ComposeResult:
        yield Banner()
        yield self._pane
        yield Foot()

    def on_mount(self) -> None:
        self._session.listeners.append(self._work_out)  # a phone can move the fight on
        self._work_out()

    def on_unmount(self) -> None:
        self._session.listeners.remove(self._work_out)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "foe":
            return len(self._foes()) > 1
        return action != "swap" or bool(self._second)

    def action_back(self) -> None:
        self.app.back()

    def action_swap(self) -> None:
        self._first, self._second = self._second, self._first
        self._work_out()

    def action_foe(self, step: int) -> None:
        foes = [foe.id for foe in self._foes()]
        self._second = foes[(foes.index(self._second) + step) % len(foes)]
        self._work_out()

    def action_pan(self, columns: int, rows: int) -> None:
        self._pane.corner += (columns, rows)

    def _standing(self) -> list[FighterView]:
        return [each for each in self._session.view().fighters if each.status == "active"]

    def _foes(self) -> list[FighterView]:
        """Foes who are still hidden are left out, as others can glance at the screen."""
        standing = self._standing()
        side = next((each.side for each in standing if each.id == self._first), None)
        return [each for each in standing if each.side != side and not each.hidden]

    def _choose_pair(self) -> None:
        """Keep the pair if it can still fight. Otherwise take the nearest that can."""
        standing = {each.id: each for each in self._standing()}
        first = standing.get(self._first) or next(iter(standing.values()), None)
        self._first = first.id if first else ""
        foes = [foe.id for foe in self._foes()]
        wanted = (self._second, first.target if first else "", *foes)
        self._second = next((each for each in wanted if each in foes), "")

    def _work_out(self) -> None:
        self._choose_pair()
        pane, view = self._pane, self._session.view()
        a, b = (short_name(view.name(each), 26) for each in (self._first, self._second))
        pane.border_title = Content(_("Odds: {a} against {b}", a=a, b=b) if b else _("Odds"))
        pane.grid = None
        pane.notice = _("Working out the odds…") if b else _("There is no foe to face.")
        self.query_one(Banner).view = view
        self.refresh_bindings()
        self._fill()

    @work(exclusive=True)
    async def _fill(self) -> None:
        if self._second:
            job = grid_job(self._session, self._first, self._second)
            try:
                self._pane.grid = await asyncio.to_thread(job)
            except BadInput as error:
                self._pane.notice = explain(error)
