"""The panes of a fight, placed round the question for a terminal of any size.

    narrow                 wide, from 120 columns
    ┌ roster ─────┐        ┌ roster ─────────┐┌ scene ┐
    ├ question ───┤        ├ question ───────┤├ log ──┤
    ├ dice ───────┤        ├ dice ───────────┤│       │
    └ log ────────┘        └ sheet ─┴ target ┘└───────┘

The roster and the question take what they need. The rest show in the rows that are left.
"""

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size
from textual.reactive import var
from textual.widget import Widget

from tracker.session.session import Session
from tracker.session.views import Seat, SheetView, View
from tracker.tui.widgets.leftover import FRAME, ROOMY_LOG, Leftover, Showing
from tracker.tui.widgets.log import LogPane
from tracker.tui.widgets.picker import Picker
from tracker.tui.widgets.primer import primer
from tracker.tui.widgets.result import Result
from tracker.tui.widgets.roster import Roster
from tracker.tui.widgets.scene import Scene
from tracker.tui.widgets.sheet import pictures

WIDE = 120
_QUESTION, _LEAST_QUESTION = 8, 5
"""The rows that the question box would like, and those that it can do with."""


def aside_width(width: int) -> int:
    """How much of a screen goes to the scene and the log. The roster always keeps 80 columns."""
    return min(width * 36 // 100, width - 80, 72) if width >= WIDE else 0


class Board(Horizontal):
    DEFAULT_CSS = """
    Board {
        height: 1fr;
        #main { width: 1fr; }
        #aside LogPane { height: 1fr; }
    }
    """

    result_open = var(False, init=False)
    scene_open = var(False, init=False)
    """On a narrow screen, the scene takes the place of the roster."""

    def __init__(self, *question: Widget) -> None:
        super().__init__()
        self.roster = Roster()
        self._question = question
        self._scene, self._scene_aside = Scene(), Scene()
        self._leftover = Leftover()
        self._log, self._log_aside = self._leftover.log_pane, LogPane()
        self._aside = Vertical(self._scene_aside, self._log_aside, id="aside")
        self._lists: list[Picker | Result] = []
        self._view: View | None = None
        self._source: tuple[Session, Seat] | None = None
        self._room = Size(80, 22)

    def compose(self) -> ComposeResult:
        with Vertical(id="main"):
            yield self.roster
            yield self._scene
            yield from self._question
            yield self._leftover
        yield self._aside

    @property
    def wide(self) -> bool:
        return self._room.width >= WIDE

    @property
    def log_pane(self) -> LogPane:
        return self._log_aside if self.wide else self._log

    def show(
        self,
        session: Session,
        seat: Seat,
        view: View,
        selected: str,
        marked: frozenset[str] = frozenset(),
    ) -> None:
        """Call it after every change. What has not changed is not drawn again."""
        if self._source != (session, seat):
            self._source = session, seat
            self._log.placeholder = self._log_aside.placeholder = primer()
            self._log.lines = self._log_aside.lines = session.log(seat)
        self._view = view
        self.roster.selected, self.roster.marked = selected, marked
        self._arrange()

    def on_mount(self) -> None:
        self._lists = [*self.query(Picker), *self.query(Result)]
        self._room = self.app.size - (0, 2)  # until the first layout: under a banner, over a footer
        self._arrange()

    def on_resize(self, event: events.Resize) -> None:
        if event.size.area and event.size != self._room:
            self._room = event.size
            self._arrange()

    def watch_result_open(self) -> None:
        self._arrange()

    def watch_scene_open(self) -> None:
        self._arrange()

    @property
    def _aside_width(self) -> int:
        return aside_width(self._room.width)

    def _arrange(self) -> None:
        if (view := self._view) is None or self._source is None or not self.is_mounted:
            return
        roster, (width, height) = self.roster, self._room
        self._aside.display, self._aside.styles.width = self.wide, self._aside_width
        roster.room = Size(width - self._aside_width, height - _LEAST_QUESTION)
        roster.spare = max(_QUESTION, height // 3) - _LEAST_QUESTION
        roster.view = view
        blow = self._first_blow()
        rows = height - self._place_scene(view) - FRAME
        for each in self._lists:
            if isinstance(each, Result):
                self._fit_result(each, view, blow, rows)
            else:
                each.most_rows = rows - bool(view.question and view.question.cause)
        self.log_pane.follow()
        selected = view.fighter(roster.selected)
        subjects = blow if all(blow) or not selected else (selected.id, selected.target)
        pictured = blow[1] or roster.selected
        rolling = view.phase == "question" and not self.result_open
        ending = self.log_pane.ending
        self._leftover.show(
            Showing(*self._source, view, self.wide, subjects, pictured, rolling, ending)
        )

    def _fit_result(self, result: Result, view: View, blow: tuple[str, str], rows: int) -> None:
        """It leaves room for the body that was hit, and on a wide screen for the dice too."""
        striker, struck = blow
        chart, figure = pictures(self._sheet_of(striker))[1], pictures(self._sheet_of(struck))[0]
        kept = rows // 2 if self.wide else len(figure) + FRAME if figure else 0
        result.most_rows, result.easy_rows = rows, rows - kept
        result.chart = (view.name(striker), *chart) if chart else ()

    def _place_scene(self, view: View) -> int:
        """Returns the rows that are taken above the question."""
        roster, height = self.roster, self._room.height
        scene = self._scene_aside if self.wide else self._scene
        spare = height - roster.height - _QUESTION - ROOMY_LOG
        alone = self.scene_open and not self.wide
        wanted = 0
        if self.wide or alone or spare > FRAME:
            scene.view, scene.selected = view, roster.selected
            wanted = scene.rows_wanted((self._aside_width or self._room.width) - 4) + FRAME
        under = not self.wide and 0 < wanted <= spare
        self._scene.display, roster.display = alone or under, under or not alone
        if self.wide:
            scene.styles.height = min(max(wanted, roster.height), height * 3 // 5)
            self._log_aside.hits_in_full = height - wanted > ROOMY_LOG
            return roster.height
        if not (alone or under):
            return roster.height
        rows = wanted if under else max(roster.height, min(wanted, height - _QUESTION))
        scene.styles.height = rows
        return rows + roster.height * under

    def _sheet_of(self, fighter_id: str) -> SheetView:
        if not (self._source and fighter_id):
            return SheetView()
        session, seat = self._source
        return session.sheet(fighter_id, seat)

    def _first_blow(self) -> tuple[str, str]:
        """In an open result, who struck first and who was struck. Otherwise both are empty."""
        if self.result_open and self._source:
            session, seat = self._source
            for line in session.log(seat).result() or ():
                if line.kind == "hit" and len(line.fighters) > 1:
                    return line.fighters[0], line.fighters[1]
        return "", ""
