"""The replay's screen: each key moves a Replay, and the panes then show where it stands."""

from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content
from textual.geometry import Size

from tracker.history.replay import Replay
from tracker.i18n import _, render
from tracker.model.text import msg
from tracker.session.views import View
from tracker.tui.bindings import bind, pressing
from tracker.tui.dialogs import ConfirmDialog, HelpDialog, TextDialog
from tracker.tui.dialogs.export import export_beside
from tracker.tui.flows import ask, flow
from tracker.tui.keys import digit
from tracker.tui.screens.base import AppScreen, Foot
from tracker.tui.screens.replay.autoplay import Autoplay
from tracker.tui.screens.replay.chart import Chart, Plot
from tracker.tui.screens.replay.go_to import GoToDialog
from tracker.tui.screens.replay.progress import Progress
from tracker.tui.screens.replay.reader import Reader
from tracker.tui.screens.replay.to_fix import fix_in_fight
from tracker.tui.widgets.banner import Banner
from tracker.tui.widgets.board import WIDE, aside_width
from tracker.tui.widgets.log import LogPane
from tracker.tui.widgets.messages import FighterClicked, LineClicked, Stepped, TrackClicked
from tracker.tui.widgets.roster import Roster
from tracker.tui.widgets.scene import Scene
from tracker.tui.widgets.seating import in_order
from tracker.tui.widgets.text import styled
from tracker.workspace.fights import fork_fight
from tracker.workspace.loading import read_fight

_LEAST_LOG = 7


class ReplayScreen(AppScreen):
    CSS_PATH = "replay.tcss"
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]
    BINDINGS = [
        bind("replay.forward", "right,enter", msg("step"), msg("Step forward")),
        bind("replay.auto", "space", msg("auto"), msg("Play by itself, or pause")),
        bind("replay.chart", "c", msg("chart"), msg("The chart of everybody's health")),
        bind("replay.export", "x", msg("export"), msg("Export the story of the fight")),
        bind("replay.fork", "w", msg("what if"), msg("What if: play on from here in a new save")),
        bind("replay.fix", "e", msg("fix"), msg("Open the fight, to fix this exchange")),
        bind("screen.help", "question_mark,f1", msg("help"), msg("Help and keys")),
        bind("replay.leave", "q", msg("quit"), msg("Leave the replay")),
        bind("replay.search", "slash", msg("search"), msg("Search the log")),
        bind(
            "replay.follow",
            "f",
            msg("follow"),
            msg("Follow the selected fighter alone, or everybody again"),
        ),
        bind("replay.log", "l", msg("log"), msg("The large log")),
        bind("replay.details", "a", msg("arithmetic"), msg("Show or hide the arithmetic")),
        bind("replay.speed", "s", msg("speed"), msg("Change the speed")),
        bind("replay.back", "left,backspace", msg("Step back"), show=False),
        bind("replay.earlier", "pageup", msg("Previous exchange"), show=False),
        bind("replay.later", "pagedown", msg("Next exchange"), show=False),
        bind("replay.start", "home", msg("The start"), show=False),
        bind("replay.end", "end", msg("The end"), show=False),
        bind("replay.next", "n", msg("Next match"), action="search_again(False)", show=False),
        bind(
            "replay.previous", "p", msg("Previous match"), action="search_again(True)", show=False
        ),
        bind("replay.up", "up", msg("Select or scroll up"), action="move(-1)", show=False),
        bind("replay.down", "down", msg("Select or scroll down"), action="move(1)", show=False),
        bind("replay.close", "escape", msg("Back to the fighters, or leave"), show=False),
    ]

    def __init__(self, path: Path) -> None:
        """Raises BadInput for a save that cannot be read."""
        super().__init__()
        session, self._notice = read_fight(path)
        self.path, self.replay = path, Replay(session)
        self._roster, self._chart, self._log = Roster(), Chart(classes="pane"), LogPane()
        self._log.add_class("-active")
        self._reader = Reader(self.replay, self._log)
        self._autoplay = Autoplay(self, self._reader, self._show)
        self._details = False
        self._searched = ""

    def compose(self) -> ComposeResult:
        yield Banner()
        with Container(id="panes"):
            yield Vertical(self._roster, self._chart, id="fighters")
            yield Vertical(Scene(), self._log, id="story")
        yield Progress()
        yield Foot()

    def on_mount(self) -> None:
        self._log.lines = self._reader
        self._show()
        if self._notice:
            self.app.warn(render(self._notice))

    def on_resize(self, event: events.Resize) -> None:
        self._show()

    # Moving

    def action_forward(self) -> None:
        self._autoplay.pause()
        self._reader.read_on()
        self._show()

    def action_back(self) -> None:
        self.replay.back()
        self._moved()

    def action_earlier(self) -> None:
        self.replay.previous_exchange()
        self._moved()

    def action_later(self) -> None:
        self.replay.next_exchange()
        self._moved()

    def action_start(self) -> None:
        self.replay.go(0)
        self._moved()

    def action_end(self) -> None:
        self.replay.go(self.replay.last)
        self._moved()

    def action_auto(self) -> None:
        self._autoplay.toggle()
        self._show()

    def action_speed(self) -> None:
        self._autoplay.next_speed()
        self._show()

    def on_key(self, event: events.Key) -> None:
        if (number := digit(event.character)) is not None:
            event.stop()
            self._go_to(number)

    def on_progress_clicked(self, message: Progress.Clicked) -> None:
        self.replay.go(message.position)
        self._moved()

    def on_chart_clicked(self, message: Chart.Clicked) -> None:
        self.replay.after_exchange(message.exchange)
        self._moved()

    @flow
    async def _go_to(self, number: int) -> None:
        self._pause()
        if 10 * number <= self.replay.exchanges:
            number = await ask(GoToDialog(number, self.replay.exchanges))
        self.replay.to_exchange(number)
        self._moved()

    @flow
    async def action_search(self) -> None:
        self._pause()
        self._searched = await ask(TextDialog(_("Search the log"), self._searched))
        self._search(backwards=False)

    @flow
    async def action_search_again(self, backwards: bool) -> None:
        if self._searched:
            self._search(backwards)
        else:
            self.action_search()

    def _search(self, backwards: bool) -> None:
        self.replay.search(self._searched, backwards=backwards)
        self._moved()
        self.app.tell(_("n finds the next, and p the previous."))

    # Looking

    def action_move(self, step: int) -> None:
        if self.has_class("-log"):
            self._log.scroll_relative(y=step, animate=False, immediate=True)
        elif ids := [fighter.id for fighter in in_order(self.replay.view())]:
            selected = self._roster.selected
            index = ids.index(selected) + step if selected in ids else min(step, 0)
            self._roster.selected = ids[index % len(ids)]
            self._show()

    def on_stepped(self, message: Stepped) -> None:
        self.action_move(message.step)

    def on_fighter_clicked(self, message: FighterClicked | TrackClicked) -> None:
        self._roster.selected = message.fighter
        self._show()

    on_track_clicked = on_fighter_clicked

    def action_follow(self) -> None:
        if not self._roster.selected and (fighters := in_order(self.replay.view())):
            self._roster.selected = fighters[0].id
        selected = self._roster.selected
        self.replay.follow("" if self.replay.following == selected else selected)
        self._moved()

    def action_chart(self) -> None:
        self.remove_class("-log").toggle_class("-chart")
        self._show()

    def action_log(self) -> None:
        self.remove_class("-chart").toggle_class("-log")
        self._show()

    def action_details(self) -> None:
        self._details = not self._details
        self._show()

    def action_help(self) -> None:
        about = _("A digit goes to the exchange of that number. A replay never changes its save.")
        self.app.push_screen(HelpDialog(self.keys_by_id(), about=about))

    # Leaving

    @flow
    async def action_export(self) -> None:
        self._pause()
        self.app.tell(await export_beside(self.path, self.replay.actions))

    @flow
    async def action_fix(self, exchange: int = 0) -> None:
        fix_in_fight(self.app, self.path, exchange or max(1, self.replay.last_revealed))

    def on_line_clicked(self, message: LineClicked) -> None:
        if line := self._reader.line(message.index):
            self.action_fix(line.exchange)

    @flow
    async def action_fork(self) -> None:
        self._pause()
        question = _("Play on from here in a new save? This one stays as it is.")
        if await ask(ConfirmDialog(question, default=True)):
            self.app.open_fight(fork_fight(self.replay.fork()))

    def action_close(self) -> None:
        if self.has_class("-chart") or self.has_class("-log"):
            self.remove_class("-chart", "-log")
            self._show()
        else:
            self.app.back()

    def action_leave(self) -> None:
        self.app.back()

    # Drawing

    def _pause(self) -> None:
        self._autoplay.pause()
        self._show()

    def _moved(self) -> None:
        self._reader.unread = 0
        self._pause()

    def _show(self) -> None:
        view, replay, autoplay = self.replay.view(), self.replay, self._autoplay
        sign = ("▶" if autoplay.playing else "‖") + f" ×{autoplay.speed}" * (autoplay.speed > 1)
        banner, progress = self.query_one(Banner), self.query_one(Progress)
        banner.view = view
        banner.status = styled(_("replay") + " ", "$muted") + pressing(" ", styled(sign, "$accent"))
        progress.position, progress.last = replay.position, replay.last
        self._show_fighters(view)
        self._show_log(view)

    def _show_fighters(self, view: View) -> None:
        width, height = self.app.size - (0, 3)
        aside, roster, chart = aside_width(width), self._roster, self._chart
        roster.room = Size(width - aside, height - _LEAST_LOG)
        roster.view = view
        self.query_one("#story").styles.width = (
            aside if aside and not self.has_class("-log") else "100%"
        )
        if aside:
            scene = self.query_one(Scene)
            scene.view, scene.selected = view, roster.selected
            scene.styles.height = min(scene.rows_wanted(aside - 4) + 2, height // 2)
        if aside or self.has_class("-chart"):
            curves, left = self.replay.health, self.replay.health_left()
            chart.plots = tuple(
                Plot(e.id, e.name, left[e.id], curves[e.id]) for e in in_order(view)
            )
            chart.point, chart.selected = self.replay.health_point, roster.selected
            wanted = 3 + 4 * max(1, len(view.fighters))
            chart.styles.height = "1fr" if aside else min(wanted, height - _LEAST_LOG)

    def _show_log(self, view: View) -> None:
        log, reader = self._log, self._reader
        title = " · ".join(filter(None, (_("Log"), self.replay.followed_name)))
        waiting = view.addressed(view.question) if view.question else view.notice
        more = pressing("right", styled(f"↓ {reader.unread}", "bold $accent"))
        log.border_title = Content(title)
        log.border_subtitle = more if reader.unread else Content(waiting)
        log.details = self._details or reader.found is not None
        log.follow()
        log.found = reader.found
