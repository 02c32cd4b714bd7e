"""The panes of a fight, placed round the question for a terminal of any size.

    narrow                 wide, from 120 columns
    ┌ roster ─────┐        ┌ roster ─────────┐┌ scene ┐
    ├ question ───┤        ├ question ───────┤├ log ──┤
    ├ dice ───────┤        ├ dice ───────────┤│       │
    └ log ────────┘        └ sheet ─┴ target ┘└───────┘

The roster and the question take what they need. The rest show in the rows that are left.
"""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.reactive import var
from textual.widget import Widget
from textual.widgets import Static

from tracker.i18n import _
from tracker.session.bouts import bouts
from tracker.session.session import Session
from tracker.session.views import Bout, Seat, SheetView, View
from tracker.tui.widgets.dice import Dice, dice_rows
from tracker.tui.widgets.log import LogPane
from tracker.tui.widgets.picker import Picker
from tracker.tui.widgets.primer import primer
from tracker.tui.widgets.result import Result
from tracker.tui.widgets.roster import Roster
from tracker.tui.widgets.scene import Scene
from tracker.tui.widgets.sheet import SheetPane, pictures
from tracker.tui.widgets.text import stacked, styled

WIDE = 120
_TWO_SHEETS = 80
_FRAME = 2
_QUESTION, _LEAST_QUESTION = 8, 5
"""The rows that the question box would like, and those that it can do with."""
_ROOMY_LOG = 12


def aside_width(width: int) -> int:
    """How much of a screen goes to the scene and the log. The roster always keeps 80 columns."""
    return min(width * 36 // 100, width - 80, 72) if width >= WIDE else 0


class _Rest(Vertical):
    """What the roster and the question leave. Only Textual's layout knows how much that is."""

    def __init__(self, resized: Callable[[], None]) -> None:
        super().__init__(id="rest")
        self._resized = resized

    def on_resize(self) -> None:
        self._resized()


class Board(Horizontal):
    DEFAULT_CSS = """
    Board {
        height: 1fr;
        #main { width: 1fr; }
        #rest, #below, LogPane { height: 1fr; }
        #below > * { width: 1fr; height: 100%; }
        #below > #figure { width: 22; content-align: center middle; }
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
        self._log, self._log_aside = LogPane(), LogPane()
        self._dice = Dice(classes="pane")
        self._sheets = SheetPane(classes="pane"), SheetPane(classes="pane")
        self._figure = Static(id="figure", classes="pane")
        self._rest = _Rest(self._fill_rest)
        self._aside = Vertical(self._scene_aside, self._log_aside, id="aside")
        self._lists: list[Picker | Result] = []
        self._view: View | None = None
        self._bouts: tuple[object, tuple[Bout, ...]] = None, ()
        self._source: tuple[Session, Seat] | None = None
        self._blow = ("", "")
        self._figure_shown: object = None
        self._room = Size(80, 22)

    def compose(self) -> ComposeResult:
        with Vertical(id="main"):
            yield self.roster
            yield self._scene
            yield from self._question
            with self._rest:
                yield self._dice
                yield Horizontal(self._log, self._figure, *self._sheets, id="below")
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
        self._dice.border_title = Content(_("Dice"))
        self._sheets[1].legend = False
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
        if (view := self._view) is None or not self.is_mounted:
            return
        roster, (width, height) = self.roster, self._room
        self._aside.display, self._aside.styles.width = self.wide, self._aside_width
        roster.room = Size(width - self._aside_width, height - _LEAST_QUESTION)
        roster.spare = max(_QUESTION, height // 3) - _LEAST_QUESTION
        roster.view = view
        self._blow = self._first_blow()
        rows = height - self._place_scene(view) - _FRAME
        for each in self._lists:
            if isinstance(each, Result):
                self._fit_result(each, view, rows)
            else:
                each.most_rows = rows - bool(view.question and view.question.cause)
        self.log_pane.follow()
        self._fill_rest()

    def _fit_result(self, result: Result, view: View, rows: int) -> None:
        """It leaves room for the body that was hit, and on a wide screen for the dice too."""
        striker, struck = self._blow
        chart, figure = pictures(self._sheet_of(striker))[1], pictures(self._sheet_of(struck))[0]
        kept = rows // 2 if self.wide else len(figure) + _FRAME if figure else 0
        result.most_rows, result.easy_rows = rows, rows - kept
        result.chart = (view.name(striker), *chart) if chart else ()

    def _place_scene(self, view: View) -> int:
        """Returns the rows that are taken above the question."""
        roster, height = self.roster, self._room.height
        scene = self._scene_aside if self.wide else self._scene
        spare = height - roster.height - _QUESTION - _ROOMY_LOG
        alone = self.scene_open and not self.wide
        wanted = 0
        if self.wide or alone or spare > _FRAME:
            scene.view, scene.selected = view, roster.selected
            wanted = scene.rows_wanted((self._aside_width or self._room.width) - 4) + _FRAME
        under = not self.wide and 0 < wanted <= spare
        self._scene.display, roster.display = alone or under, under or not alone
        if self.wide:
            scene.styles.height = min(max(wanted, roster.height), height * 3 // 5)
            self._log_aside.details = height - wanted > 2 * _ROOMY_LOG
            return roster.height
        if not (alone or under):
            return roster.height
        rows = wanted if under else max(roster.height, min(wanted, height - _QUESTION))
        scene.styles.height = rows
        return rows + roster.height * under

    def _fill_rest(self) -> None:
        if (view := self._view) is None:
            return
        width, rows = self._room.width - self._aside_width, self._rest.size.height
        rows -= self._place_dice(view, width, rows)
        striker, struck = self._blow
        selected = view.fighter(self.roster.selected)
        subjects = (selected.id, selected.target) if selected else ("", "")
        subjects = (striker, struck) if struck else subjects
        count = 0 if not self.wide or rows <= _FRAME + 1 else 2 if width >= _TWO_SHEETS else 1
        for place, sheet in enumerate(self._sheets):
            who = subjects[place] if place < count else ""
            sheet.display = bool(who)
            if who:
                sheet.show(view, who, self._sheet_of(who))
        self._log.display = not self.wide
        self._log.set_class(rows > _FRAME + 1, "pane")  # in so few rows, a frame leaves no text
        self._log.details = rows > _ROOMY_LOG
        self._place_figure(view, "" if self.wide else struck or self.roster.selected, rows)

    def _place_dice(self, view: View, width: int, rows: int) -> int:
        """On a narrow screen they take the log's place, and only while they are landing."""
        rolling = view.phase == "question" and not self.result_open
        pairs = self._read_bouts(view) if rows > _FRAME and (self.wide or rolling) else ()
        landed = any(side.throws or side.awaited for bout in pairs for side in bout.sides)
        if not (pairs and (self.wide or landed)):
            self._dice.display = False
            return 0
        self._dice.bouts = pairs
        wanted = len(dice_rows(pairs, width - 4)) + _FRAME
        taken = rows if rows - wanted <= _FRAME + self.wide else wanted
        self._dice.display, self._dice.styles.height = True, taken
        return taken

    def _read_bouts(self, view: View) -> tuple[Bout, ...]:
        """Picks change no die, so they are read again only with a new line or a new question."""
        asked = view.question if view.phase == "question" else None
        now = self._source, self.log_pane.ending, asked, view.waiting_for if asked else ()
        if self._source and now != self._bouts[0]:
            self._bouts = now, bouts(*self._source)
        return self._bouts[1]

    def _place_figure(self, view: View, fighter_id: str, rows: int) -> None:
        wanted = fighter_id and rows > _FRAME + 2 and view.fighter(fighter_id)
        figure = pictures(self._sheet_of(fighter_id))[0] if wanted else ()
        self._figure.display = 0 < len(figure) <= rows - _FRAME
        if self._figure.display and self._figure_shown != (fighter_id, figure):
            self._figure_shown = fighter_id, figure
            self._figure.border_title = Content(view.name(fighter_id))
            self._figure.update(stacked(styled(each, "$accent") for each in figure))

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
