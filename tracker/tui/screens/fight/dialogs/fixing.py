"""The dialogs of a correction: one exchange's list, a die that is newly needed, the preview."""

from collections.abc import Sequence
from typing import Literal, TypeVar

from msgspec import Struct
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Input, Static

from tracker.i18n import _
from tracker.model.text import msg
from tracker.tui.bindings import Hint, bind
from tracker.tui.dialogs import ChooseDialog, Item, NumberDialog
from tracker.tui.screens.fight.dialogs.readers import ReaderDialog
from tracker.tui.widgets.log import LogPane
from tracker.tui.widgets.messages import LineClicked

T = TypeVar("T")
Verdict = Literal["take", "fork", "leave"]
ROLL = 0
"""What a DieDialog answers when the app is to roll."""


class Elsewhere(Struct, frozen=True):
    """The GM wants another exchange: so many from this one, or by its number if None."""

    step: int | None


class ExchangeDialog(ChooseDialog[T | Elsewhere]):
    BINDINGS = [
        bind("fix.earlier", "left", msg("earlier"), action="leave_by(-1)", priority=True),
        bind("fix.later", "right", msg("later"), action="leave_by(1)", priority=True),
        bind("fix.go_to", "g", msg("go to"), action="leave_by(None)"),
    ]

    def action_leave_by(self, step: int | None) -> None:
        self.dismiss(Elsewhere(step))


class LogDialog(ReaderDialog):
    """The whole log, from which `x` goes on to correct the exchange that has been scrolled to."""

    BINDINGS = [bind("reader.fix", "x", msg("fix"))]

    def __init__(self, pane: LogPane) -> None:
        super().__init__(_("Log"), pane)
        self._read = pane
        self.to_fix: int | None = None
        """The exchange that `x` was pressed on, or 0 for the latest."""

    def on_line_clicked(self, message: LineClicked) -> None:
        if line := self._read.lines and self._read.lines.line(message.index):
            self.to_fix = line.exchange
            self.dismiss(None)

    def action_fix(self) -> None:
        log = self._read
        scrolled_back = log.scroll_offset.y < log.max_scroll_y
        top = log.lines.line(log.scroll_offset.y) if log.lines and scrolled_back else None
        self.to_fix = top.exchange if top else 0
        self.dismiss(None)


class DieDialog(NumberDialog):
    """`r`, or Enter alone, has the app roll. The field takes every letter, so `r` is no binding."""

    def key_hints(self) -> list[Hint]:
        return [("r", _("roll")), *super().key_hints()]

    def read(self, text: str) -> tuple[int, str]:
        return super().read(text) if text.strip() else (ROLL, "")

    @on(Input.Changed)
    def _roll_on_r(self) -> None:
        if self.field.value.strip().lower() == "r" and self.is_active:
            self.dismiss(ROLL)


class PreviewDialog(ChooseDialog[Verdict]):
    """What a correction will change. Nothing is saved until the GM takes it or forks it."""

    AUTO_FOCUS = "OptionList"
    DEFAULT_CSS = """
    PreviewDialog VerticalScroll { height: auto; max-height: 60vh; margin-bottom: 1; }
    """
    BINDINGS = [
        Binding("pageup", "scroll(-1)", priority=True),
        Binding("pagedown", "scroll(1)", priority=True),
    ]

    def __init__(self, title: str, lines: Sequence[str]) -> None:
        items: list[Item[Verdict]] = [
            Item(_("Take it"), "take", _("one undo takes it back"), default=True),
            Item(_("Fork it"), "fork", _("in a new fight; this one stays as it is")),
            Item(_("Leave it"), "leave"),
        ]
        super().__init__(title, items)
        self._lines = VerticalScroll(Static("\n".join(lines), markup=False))

    def body(self) -> ComposeResult:
        yield self._lines
        yield from super().body()

    def action_scroll(self, pages: int) -> None:
        self._lines.scroll_relative(y=pages * self._lines.size.height, animate=False)
