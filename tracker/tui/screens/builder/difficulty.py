"""How hard the encounter is, from fights played in a thread while the GM goes on typing."""

from functools import partial

from textual.content import Content
from textual.widgets import Static
from textual.worker import Worker, get_current_worker

from tracker.engine.encounter import Encounter
from tracker.i18n import _, render
from tracker.model.errors import BadInput
from tracker.tui.widgets.text import grade
from tracker.workspace.difficulty import MOST_FIGHTERS, Difficulty, can_estimate, estimates

FIGHTS = (5, 5, 10, 20, 30, 30, 50, 50)
"""In rounds that add up: a rough figure soon, then better ones."""
PAUSE = 0.3
"""Seconds with no change, so that a run of keys starts one estimate."""
_NAME_WIDTH = 22


class _Outdated(Exception):
    """The encounter has changed, and its estimate stops."""


class DifficultyPane(Static):
    def __init__(self) -> None:
        super().__init__(classes="pane")
        self.border_title = Content(_("Difficulty"))
        self.worker: Worker[None] | None = None

    def estimate(self, encounter: Encounter | None) -> None:
        self.stop()
        if encounter and can_estimate(encounter):
            self._say(_("Playing it out…"))
            self.worker = self.run_worker(partial(self._simulate, encounter), thread=True)
        elif encounter and len(encounter.fighters) > MOST_FIGHTERS:
            self._say(_("Too many fighters to estimate here: try passe simulate."))
        else:
            self._say(_("It shows once two sides are ready."))

    def stop(self) -> None:
        if self.worker:
            self.worker.cancel()
            self.worker = None

    def _say(self, text: str) -> None:
        self.update(Content.styled(text, "$muted"))
        self.border_subtitle = ""

    def _simulate(self, encounter: Encounter) -> None:
        worker = get_current_worker()

        def check() -> None:
            if worker.is_cancelled:
                raise _Outdated

        if worker.cancelled_event.wait(PAUSE):
            return
        try:
            for difficulty in estimates(encounter, FIGHTS, check):
                self.call_later(self._show, worker, difficulty)
        except _Outdated:
            return
        except BadInput as error:
            self.call_later(self._say, render(error.cause))

    def _show(self, worker: Worker[None], difficulty: Difficulty) -> None:
        if worker is self.worker:
            self.update(_verdict(difficulty))
            self.border_subtitle = Content(_("{n} simulated fights", n=difficulty.fights))


def _verdict(found: Difficulty) -> Content:
    side, name = (
        Content(e).truncate(_NAME_WIDTH, ellipsis=True).plain for e in (found.side, found.exposed)
    )
    wins, low, high, falls = (
        round(100 * e) for e in (found.wins, found.low, found.high, found.falls)
    )
    chances = _(
        "{side}: {wins}% of wins ({low} to {high})", side=side, wins=wins, low=low, high=high
    )
    danger = _("{name} is most at risk, and falls in {n}% of fights", name=name, n=falls)
    return Content.assemble(
        grade(found.level, f"{render(found.word)}  ").stylize("bold"),
        chances,
        (f"\n{danger}" if found.falls else "", "$muted"),
    )
