"""The frame of every dialog: a title, a body, a notice, and its keys in the border."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen

from tracker.model.text import msg
from tracker.tui.bindings import Hint, bind, declared, hints, translated
from tracker.tui.notice import Notice

if TYPE_CHECKING:
    from tracker.tui.app import PasseApp

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    """A subclass writes `body`, and calls `dismiss` with its answer.

    It stands at the foot of the screen or over its `dialog_area`, so that what it is about stays
    in sight. With the class `-tall` it fills the screen.
    """

    app: PasseApp
    BINDINGS = [bind("dialog.cancel", "escape", msg("cancel"))]

    def __init__(self, title: str, *, about: str = "") -> None:
        super().__init__()
        self.about = about
        self.box = Vertical(id="dialog")
        self.box.border_title = Content(title)

    def compose(self) -> ComposeResult:
        with self.box:
            yield from self.body()
            yield Notice()

    def body(self) -> ComposeResult:
        yield from ()

    def key_hints(self) -> list[Hint]:
        bound = declared(self.active_bindings.values()).items()
        pairs = [
            (self.app.key_of(id), translated(e[0].description)) for id, e in bound if e[0].show
        ]
        return sorted(pairs, key=lambda pair: pair[0] == "escape")

    def show_hints(self) -> None:
        """If they do not all fit, the last ones before Esc are left out."""
        pairs, room = self.key_hints(), (self.box.outer_size.width or self.app.size.width) - 6
        while len(pairs) > 2 and hints(pairs).cell_length > room:
            del pairs[-2]
        self.box.border_subtitle = hints(pairs)

    def on_mount(self) -> None:
        self.show_hints()
        if not self.has_class("-tall"):
            self.app.place(self.box)

    def action_cancel(self) -> None:
        self.dismiss(None)
