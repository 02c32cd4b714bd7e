"""When the disk refuses: say so, keep the fight, and offer to save elsewhere."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from tracker.i18n import _, explain
from tracker.model.errors import BadInput
from tracker.model.text import msg
from tracker.tui.bindings import bind
from tracker.tui.dialogs import Dialog, TextDialog
from tracker.tui.flows import Cancelled, ask

if TYPE_CHECKING:
    from tracker.tui.app import PasseApp
    from tracker.workspace.fights import OpenFight


class DiskRefused(Dialog[str]):
    """It takes no digit: those typed ahead were meant for questions that have not come."""

    BINDINGS = [
        bind("disk.elsewhere", "s", msg("save elsewhere"), action="dismiss('elsewhere')"),
        bind("disk.again", "enter", msg("try again"), action="dismiss('again')"),
        bind("disk.cancel", "escape", msg("look at the fight")),
    ]

    def body(self) -> ComposeResult:
        kept = _("The fight is kept as it stood before that key.")
        yield Static(Content.assemble((self.about, "bold $error"), "\n", kept))


async def recover(app: PasseApp, fight: OpenFight, why: str) -> None:
    """Return once it is worth trying again. Raises Cancelled."""
    while await ask(DiskRefused(_("The fight cannot be saved"), about=why)) == "elsewhere":
        try:
            return await ask_where(app, fight)
        except Cancelled:
            continue
    return None


async def ask_where(app: PasseApp, fight: OpenFight) -> None:
    about = _("A folder, or the name of a new file. The old save stays as it is.")
    text = str(Path.home())
    while True:
        text = await ask(TextDialog(_("Save elsewhere"), text, about=about, replace=False))
        try:
            fight.save_elsewhere(Path(text))
        except BadInput as error:
            app.warn(explain(error))
        else:
            app.tell(_("Now saving to {path}", path=str(fight.path)))
            return
