"""The keys of a screen, read from its BINDINGS."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tracker.i18n import _
from tracker.model.text import msg
from tracker.tui.bindings import bind
from tracker.tui.dialogs.base import Dialog
from tracker.tui.keys import key_name


class HelpDialog(Dialog[None]):
    """`keys` is a screen's `keys_by_id()`. `about` comes before them."""

    BINDINGS = [
        bind("help.close", "escape,enter,question_mark,f1", msg("back"), action="cancel"),
    ]

    def __init__(self, keys: Mapping[str, list[Binding]], *, about: str = "") -> None:
        super().__init__(_("Help and keys"), about=about)
        self._keys = keys

    def body(self) -> ComposeResult:
        with VerticalScroll():
            if self.about:
                yield Static(self.about + "\n", markup=False)
            yield Static(key_table(self._keys))


def key_table(keys: Mapping[str, list[Binding]]) -> Content:
    rows = [
        (" ".join(key_name(each.key) for each in same), same[0].tooltip or same[0].description)
        for same in keys.values()
    ]
    width = max((len(names) for names, _does in rows), default=0)
    return Content("\n").join(
        Content.assemble((names.rjust(width), "bold $accent"), f"  {does}") for names, does in rows
    )
