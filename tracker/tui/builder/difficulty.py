"""How hard the encounter is, from fights played in a thread while the GM goes on typing."""

from __future__ import annotations

from collections import Counter
from functools import partial
from threading import Lock
from typing import TYPE_CHECKING

from rich.style import Style
from textual.worker import Worker, get_current_worker

from tracker.engine.encounter import Encounter
from tracker.model.errors import BadInput
from tracker.tui import theme
from tracker.tui.kit.page import Page
from tracker.tui.kit.rows import Row, Span, clip, line
from tracker.words import _, render

if TYPE_CHECKING:
    from tracker.analysis.report import Report

FIGHTS = (5, 5, 10, 20, 30, 30, 50, 50)
"""In rounds that add up: a rough figure soon, then better ones."""
MOST_FIGHTERS = 60
"""A fight cannot be stopped halfway, and a bigger one would hold up the start of the real one."""
PAUSE = 0.3
"""Seconds with no change, so that a run of keys starts one estimate."""

_NAME_WIDTH = 22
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

        def check(done: int) -> None:
            if worker.is_cancelled:
                raise Cancelled

        reports = []
        for seed, fights in enumerate(FIGHTS):
            try:
                with _one_at_a_time:
                    check(0)
                    reports.append(simulate(encounter, fights, seed, workers=1, progress=check))
                rows = _verdict(reports)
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


def _verdict(reports: list[Report]) -> list[Row]:
    from tracker.analysis.report import share

    everyone = reports[0].fighters
    side = next((each for each in everyone if each.player), everyone[0]).side
    fights = sum(report.fights for report in reports)
    wins = share(sum(report.wins[side] for report in reports), fights)
    falls = Counter[str]()
    for report in reports:
        falls.update({each.name: each.falls for each in report.fighters if each.side == side})
    exposed, fallen = falls.most_common(1)[0]
    risk = fallen / fights
    pips, word, style = _grade(wins.value, risk)
    chances = _(
        "{side}: {wins}% of wins ({low} to {high})",
        side=clip(side, _NAME_WIDTH),
        wins=round(100 * wins.value),
        low=round(100 * wins.low),
        high=round(100 * wins.high),
    )
    danger = _(
        "{name} is most at risk, and falls in {n}% of fights",
        name=clip(exposed, _NAME_WIDTH),
        n=round(100 * risk),
    )
    grade = Span(f"{'●' * pips}{'○' * (4 - pips)} {word}  ", style + theme.STRONG)
    return [(grade, Span(chances)), line(danger if fallen else "", theme.MUTED)]


def _grade(wins: float, risk: float) -> tuple[int, str, Style]:
    if wins >= 0.95 and risk < 0.25:
        return 1, _("Easy"), theme.GOOD
    if wins >= 0.75:
        return 2, _("Fair"), theme.INFO
    return (3, _("Hard"), theme.WARNING) if wins >= 0.4 else (4, _("Deadly"), theme.BAD)
