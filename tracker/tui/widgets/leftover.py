"""The rows that the roster and the question leave: for the dice, then the log or two sheets."""

from msgspec import Struct
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from tracker.i18n import _
from tracker.session.bouts import bouts
from tracker.session.session import Session
from tracker.session.views import Bout, Seat, SheetView, View
from tracker.tui.widgets.dice import Dice, dice_rows
from tracker.tui.widgets.log import LogPane
from tracker.tui.widgets.sheet import SheetPane, pictures
from tracker.tui.widgets.text import stacked, styled

FRAME = 2
ROOMY_LOG = 12
"""With more rows than this, a log shows the arithmetic of its hits."""


class Showing(Struct, frozen=True):
    session: Session
    seat: Seat
    view: View
    wide: bool
    subjects: tuple[str, str]
    """The two whose sheets show: the selected fighter and the target, or those of a blow."""
    in_the_picture: str
    rolling: bool
    log_ending: object

    def sheet(self, fighter_id: str) -> SheetView:
        return self.session.sheet(fighter_id, self.seat) if fighter_id else SheetView()


class Leftover(Vertical):
    """Only Textual's layout knows its height, so it shares that out again after each resize."""

    DEFAULT_CSS = """
    Leftover {
        height: 1fr;
        & > Horizontal > * { width: 1fr; height: 100%; }
        & > Horizontal > #figure { width: 22; content-align: center middle; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.log_pane, self._dice = LogPane(), Dice(classes="pane")
        self._sheets = SheetPane(classes="pane"), SheetPane(classes="pane")
        self._figure = Static(id="figure", classes="pane")
        self._showing: Showing | None = None
        self._bouts: tuple[object, tuple[Bout, ...]] = None, ()
        self._figure_shown: object = None

    def compose(self) -> ComposeResult:
        yield self._dice
        yield Horizontal(self.log_pane, self._figure, *self._sheets)

    def on_mount(self) -> None:
        self._dice.border_title = Content(_("Dice"))
        self._sheets[1].legend = False

    def show(self, showing: Showing) -> None:
        self._showing = showing
        self.on_resize()

    def on_resize(self) -> None:
        if (showing := self._showing) is None:
            return
        rows = self.size.height - self._place_dice(showing)
        framed = rows > FRAME + 1  # in fewer rows, a frame would leave no room for text
        for sheet, who in zip(self._sheets, showing.subjects, strict=True):
            sheet.display = bool(who and showing.wide and framed)
            if sheet.display:
                sheet.show(showing.view, who, showing.sheet(who))
        self.log_pane.display = not showing.wide
        self.log_pane.framed = framed
        self.log_pane.hits_in_full = rows > ROOMY_LOG
        self._place_figure(showing, 0 if showing.wide else rows - FRAME)

    def _place_dice(self, showing: Showing) -> int:
        """Returns the rows that they take. On a narrow screen they show only while they land."""
        width, rows = self.size
        wanted = rows > FRAME and (showing.wide or showing.rolling)
        pairs = self._read_bouts(showing) if wanted else ()
        landed = any(side.throws or side.awaited for bout in pairs for side in bout.sides)
        self._dice.display = bool(pairs and (showing.wide or landed))
        if not self._dice.display:
            return 0
        needed = len(dice_rows(pairs, width - 2 * FRAME)) + FRAME
        taken = rows if rows - needed <= FRAME + showing.wide else needed
        self._dice.bouts, self._dice.styles.height = pairs, taken
        return taken

    def _read_bouts(self, showing: Showing) -> tuple[Bout, ...]:
        """Picks change no die, so they are read again only with a new line or a new question."""
        view = showing.view
        asked = (view.question, view.waiting_for) if view.phase == "question" else None
        now = showing.seat, showing.log_ending, asked
        if now != self._bouts[0]:
            self._bouts = now, bouts(showing.session, showing.seat)
        return self._bouts[1]

    def _place_figure(self, showing: Showing, rows: int) -> None:
        who = showing.in_the_picture
        figure = pictures(showing.sheet(who))[0] if rows > FRAME else ()
        self._figure.display = 0 < len(figure) <= rows
        if self._figure.display and self._figure_shown != (who, figure):
            self._figure_shown = who, figure
            self._figure.border_title = Content(showing.view.name(who))
            self._figure.update(stacked(styled(each, "$accent") for each in figure))
