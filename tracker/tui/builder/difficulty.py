"""How hard the encounter is, from fights played in a thread while the GM goes on typing."""

from __future__ import annotations

from functools import partial
from threading import Lock

from textual.worker import Worker, get_current_worker

from tracker.engine.encounter import Encounter
from tracker.i18n import _, render
from tracker.model.errors import BadInput
from tracker.tui import theme
from tracker.tui.kit.page import Page
from tracker.tui.kit.rows import Row, line

FIGHTS = (5, 5, 10, 20, 30, 30, 50, 50)
"""In rounds that add up: a rough figure soon, then better ones."""
MOST_FIGHTERS = 60
"""A fight cannot be stopped halfway, and a bigger one would hold up the start of the real one."""
PAUSE = 0.3
"""Seconds with no change, so that a run of keys starts one estimate."""

_one_at_a_time = Lock()


class Difficulty:
    def __init__(self, page: Page) -> None:
        self.rows: list[Row] = []
        self.basis: Row = ()
        """How many fights the figures come from."""
        self._page = page
        self._worker: Worker[None] | None = None

    def estimate(self, encounter: Encounter | None) -> None:
        self.stop()
        if not encounter or len({each.side for each in encounter.fighters}) < 2:
            self._say(_("It shows once two sides are ready."))
        elif len(encounter.fighters) > MOST_FIGHTERS:
            self._say(_("Too many fighters to estimate here: try passe simulate."))
        else:
            self._say(_("Playing it out…"))
            work = partial(self._simulate, encounter)
            self._worker = self._page.app.run_worker(work, "difficulty", thread=True)

    def stop(self) -> None:
        if self._worker:
            self._worker.cancel()
            self._worker = None

    def _say(self, text: str) -> None:
        self.rows, self.basis = [line(text, theme.MUTED)], ()

    def _simulate(self, encounter: Encounter) -> None:
        worker = get_current_worker()
        if worker.cancelled_event.wait(PAUSE):
            return
        from tracker.analysis.simulation import Cancelled, simulate
        from tracker.tui.builder.verdict import verdict

        def check(done: int) -> None:
            if worker.is_cancelled:
                raise Cancelled

        reports = []
        for seed, fights in enumerate(FIGHTS):
            try:
                with _one_at_a_time:
                    check(0)
                    reports.append(simulate(encounter, fights, seed, workers=1, progress=check))
                rows = verdict(reports)
            except Cancelled:
                return
            except BadInput as error:
                rows = [line(render(error.cause), theme.MUTED)]
            self._page.call_later(self._show, worker, rows, sum(e.fights for e in reports))

    def _show(self, worker: Worker[None], rows: list[Row], fights: int) -> None:
        if worker is self._worker:
            self.rows = rows
            self.basis = line(_("{n} simulated fights", n=fights), theme.MUTED) if fights else ()
            self._page.repaint()
