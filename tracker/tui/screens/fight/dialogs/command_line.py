"""The `:` line: the script language, with completion and a history."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.style import Style
from textual.widgets import Label, Static

from tracker.i18n import _, render
from tracker.model.text import msg
from tracker.session.completion import Completion, command_of, complete
from tracker.session.session import Session
from tracker.tui.bindings import bind
from tracker.tui.dialogs import Dialog, LineInput

_MOST_EXPLAINED = 6
_SHOWN_BEFORE = 12
"""While Tab goes round a long list, how many candidates show before the present one."""


class CommandLine(Dialog[str]):
    DEFAULT_CSS = """
    CommandLine {
        Horizontal { height: 1; }
        Label { color: $accent; text-style: bold; }
        LineInput { width: 1fr; }
        #suggestions { max-height: 4; }
    }
    """
    BINDINGS = [
        bind("line.run", "enter", msg("run"), priority=True),
        bind("line.complete", "tab", msg("complete"), action="complete(1)"),
        bind("line.complete_back", "shift+tab", msg("back"), action="complete(-1)", show=False),
        bind("line.earlier", "up", msg("earlier commands"), action="recall(-1)"),
        bind("line.later", "down", msg("later"), action="recall(1)", show=False),
        bind("line.leave", "backspace", msg("back"), action="leave", show=False, priority=True),
    ]

    def __init__(self, session: Session, history: Sequence[str], text: str = "") -> None:
        super().__init__(_("Command"))
        self._session = session
        self._lines = [*history, ""]
        self._recalled = len(history)
        self._field = LineInput(text, select_on_focus=False)
        self._suggestions = Static(id="suggestions")
        self._usage = Static(markup=False, classes="about")
        self._cycle: list[Completion] = []
        self._turn = 0

    def body(self) -> ComposeResult:
        yield Horizontal(Label(": "), self._field)
        yield self._usage
        yield self._suggestions

    def on_mount(self) -> None:
        self.on_input_changed()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "leave" or not self._field.value

    def on_input_changed(self) -> None:
        text = self._field.value
        if self._cycle and text != self._cycle[self._turn].line:
            self._cycle = []
        command = command_of(self._session, text)
        self.box.border_title = Content(render(command.help) if command else _("Command"))
        self._usage.display = bool(command)
        self._usage.update(command.usage if command else "")
        found = self._cycle or complete(self._session, text)
        current = found[self._turn] if self._cycle else None
        first = max(0, self._turn - _SHOWN_BEFORE) if current else 0
        shown = (_suggestion(each, each is current, len(found)) for each in found[first:])
        self._suggestions.update(Content("  ").join(shown))

    def on_click(self, event: events.Click) -> None:
        if line := event.style.meta.get("line"):
            self._write(line)

    def action_run(self) -> None:
        self.dismiss(self._field.value.strip())

    def action_leave(self) -> None:
        self.dismiss(None)

    def action_complete(self, step: int) -> None:
        """Tab goes round the candidates. After the only one, it goes on to the next word."""
        if len(self._cycle) < 2:
            self._cycle = complete(self._session, self._field.value)
            self._turn = -1 if step > 0 else 0
        if self._cycle:
            self._turn = (self._turn + step) % len(self._cycle)
            self._write(self._cycle[self._turn].line)
        if len(self._cycle) == 1:
            self._cycle = []

    def action_recall(self, step: int) -> None:
        self._recalled = max(0, min(self._recalled + step, len(self._lines) - 1))
        self._write(self._lines[self._recalled])

    def _write(self, line: str) -> None:
        self._field.value = line
        self._field.action_end()


def _suggestion(found: Completion, current: bool, among: int) -> Content:
    explained = among <= _MOST_EXPLAINED and found.help.lower() not in ("", found.word.lower())
    word = (found.word, "reverse" if current else "$primary")
    whole = Content.assemble(word, (f" {found.help}" * explained, "$muted"))
    return whole.stylize(Style.from_meta({"line": found.line}))
