"""The replay's screen: it hands each key to a Replay, and lays out the panes."""

from collections.abc import Callable, Hashable
from pathlib import Path

from tracker.history.replay import Replay
from tracker.i18n import _, explain, render
from tracker.model.errors import BadInput
from tracker.tui import theme
from tracker.tui.exporting import export_beside
from tracker.tui.keys import digit
from tracker.tui.kit.page import Page
from tracker.tui.kit.rows import Row, Span, line, wrap
from tracker.tui.panes.cells import TrackOf
from tracker.tui.panes.header import header
from tracker.tui.panes.roster import FighterAt
from tracker.tui.replay import prompts
from tracker.tui.replay.autoplay import Autoplay
from tracker.tui.replay.chart import After
from tracker.tui.replay.help import key_hints
from tracker.tui.replay.layout import Layout
from tracker.tui.replay.paged_log import PagedLog
from tracker.tui.replay.progress import Position, progress
from tracker.workspace.fights import fork_fight
from tracker.workspace.loading import read_fight


class ReplayScreen(Page):
    def __init__(self, path: Path) -> None:
        """Raises BadInput for a save that cannot be read."""
        super().__init__()
        session, notice = read_fight(path)
        self.replay = Replay(session)
        self._path = path
        self._pages = PagedLog(self.replay)
        self._layout = Layout(self.replay, self._pages)
        self._autoplay = Autoplay(self, self._pages)
        self._prompt: prompts.Prompt | None = None
        self._message: Row = line(render(notice), theme.WARNING) if notice else ()
        self._searched = ""

    # Keys

    def press(self, key: str) -> None:
        self._message = ()
        try:
            if self._prompt:
                self._answer(self._prompt, key)
            elif self._layout.showing == "help":
                self._layout.showing = "fighters"
            elif not self._move(key.lower()):
                self._command(key.lower())
        except BadInput as error:
            self._prompt, self._message = None, line(explain(error), theme.ALARM)

    def paste(self, text: str) -> None:
        if isinstance(self._prompt, prompts.Words):
            self._prompt.buffer.paste(text)

    def click(self, target: Hashable) -> None:
        match target:
            case FighterAt() | TrackOf():
                self._layout.selected = target.fighter
            case Position():
                self.replay.go(target.position)
                self._moved()
            case After():
                self.replay.after_exchange(target.exchange)
                self._moved()

    def wheel(self, step: int, x: int, y: int) -> None:
        self._pages.scroll(step)

    def _answer(self, prompt: prompts.Prompt, key: str) -> None:
        if key == "escape" or prompt.press(key):
            self._prompt = None

    def _move(self, key: str) -> bool:
        replay = self.replay
        moves: dict[str, Callable[[], object]] = {
            "left": replay.back,
            "backspace": replay.back,
            "pageup": replay.previous_exchange,
            "pagedown": replay.next_exchange,
            "home": lambda: replay.go(0),
            "end": lambda: replay.go(replay.last),
        }
        if key in ("right", "enter"):
            self._autoplay.pause()
            self._pages.read_on()
        elif key in moves:
            moves[key]()
            self._moved()
        else:
            return False
        return True

    def _command(self, key: str) -> None:
        layout = self._layout
        match key:
            case " ":
                self._autoplay.toggle()
            case "s":
                self._autoplay.next_speed()
            case "up" | "down":
                step = 1 if key == "down" else -1
                (self._pages.scroll if layout.showing == "log" else layout.select)(step)
            case "f":
                self._follow()
            case "c":
                layout.toggle("chart")
            case "l":
                layout.toggle("log")
            case "?":
                layout.toggle("help")
            case "a":
                self._pages.details = not self._pages.details
            case "n" | "p" if self._searched:
                self._search(self._searched, backwards=key == "p")
            case "/" | "n" | "p":
                self._ask(prompts.Words(_("Search for:"), self._search))
            case "x":
                self._ask(prompts.Export(self._export))
            case "w":
                self._ask(prompts.Fork(lambda: self.app.open_fight(fork_fight(self.replay.fork()))))
            case "escape" if layout.showing != "fighters":
                layout.showing = "fighters"
            case "q" | "escape":
                self.app.back()
            case _ if digit(key) is not None:
                label = _("Go to exchange (1 to {last}):", last=self.replay.exchanges)
                self._ask(prompts.Number(label, self.replay.exchanges, self._go_to))
                self.press(key)

    # What they do

    def _ask(self, prompt: prompts.Prompt) -> None:
        self._autoplay.pause()
        self._prompt = prompt

    def _moved(self) -> None:
        self._autoplay.pause()
        self._pages.show_end()

    def _go_to(self, exchange: int) -> None:
        self.replay.to_exchange(exchange)
        self._moved()

    def _search(self, words: str, *, backwards: bool = False) -> None:
        self._searched = words
        self.replay.search(words, backwards=backwards)
        self._moved()
        self._message = line(_("n finds the next, and p the previous."), theme.MUTED)

    def _follow(self) -> None:
        if not self._layout.selected:
            self._layout.select(1)
        selected = self._layout.selected
        self.replay.follow("" if self.replay.following == selected else selected)
        self._moved()

    def _export(self, format: str, players: bool) -> None:
        self._message = export_beside(self._path, self.replay.actions, format, players)

    # Drawing

    def draw(self, width: int, height: int) -> list[Row]:
        view = self.replay.view()
        bottom = self._prompt.draw(width) if self._prompt else self._bottom(width)
        panes = self._layout.draw(view, width, height - 1 - len(bottom))
        return [header(view, self._status(), width), *panes, *bottom]

    def _status(self) -> Row:
        sign = "▶" if self._autoplay.playing else "‖"
        speed = f" ×{self._autoplay.speed}" if self._autoplay.speed > 1 else ""
        return (Span(_("replay"), theme.MUTED), Span(f" {sign}{speed}", theme.KEY, " "))

    def _bottom(self, width: int) -> list[Row]:
        rows = [progress(self.replay.position, self.replay.last, width)]
        if self._message:
            rows = wrap((Span(" "), *self._message), width, 1)[:4]
        return [*rows, key_hints(width, self._autoplay.playing)]
