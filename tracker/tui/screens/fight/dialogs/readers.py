"""Dialogs that fill the screen with one pane: the whole log, the arithmetic, a sheet."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from tracker.model.text import msg
from tracker.tui.bindings import bind
from tracker.tui.dialogs import Dialog
from tracker.tui.widgets.sheet import Sheet


class ReaderDialog(Dialog[bool]):
    """Enter answers True. Esc, `q` and the key that opened it just close it."""

    AUTO_FOCUS = ""
    BINDINGS = [
        bind("reader.earlier", "pageup", msg("earlier"), action="scroll('page_up')"),
        bind("reader.later", "pagedown", msg("later"), action="scroll('page_down')"),
        bind("reader.close", "escape,q,l,i,tab", msg("back"), action="cancel"),
        Binding("enter", "dismiss(True)"),
        Binding("up", "scroll('up')"),
        Binding("down", "scroll('down')"),
        Binding("home", "scroll('home')"),
        Binding("end", "scroll('end')"),
    ]

    def __init__(self, title: str, pane: Widget) -> None:
        super().__init__(title)
        self.add_class("-tall")
        self._pane, pane.id = pane, "read"

    def body(self) -> ComposeResult:
        yield self._pane

    def action_scroll(self, where: str) -> None:
        getattr(self._pane, f"scroll_{where}")(animate=False)


class SheetDialog(ReaderDialog):
    BINDINGS = [
        bind("sheet.previous", "up", msg("previous"), action="turn(-1)"),
        bind("sheet.next", "down", msg("next"), action="turn(1)"),
    ]

    def __init__(self, fill: Callable[[Sheet, int], str]) -> None:
        """`fill` moves the selection by some rows, shows that fighter, and returns the name."""
        self._sheet, self._fill = Sheet(), fill
        super().__init__("", self._sheet)

    def on_mount(self) -> None:
        self.action_turn(0)

    def action_turn(self, step: int) -> None:
        self.box.border_title = Content(self._fill(self._sheet, step))
