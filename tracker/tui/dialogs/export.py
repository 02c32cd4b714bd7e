"""Exporting the story of a fight, from the replay or the aftermath."""

from collections.abc import Sequence
from pathlib import Path

from textual.content import Content
from textual.style import Style

from tracker.export.document import write_export
from tracker.i18n import _
from tracker.model.action import Action
from tracker.model.names import clean
from tracker.model.text import msg
from tracker.tui.bindings import bind
from tracker.tui.dialogs import ChooseDialog, Item
from tracker.tui.flows import ask
from tracker.workspace.folders import data_folder


class ExportDialog(ChooseDialog[str]):
    """The players' version comes first: posting it by mistake gives nothing away."""

    BINDINGS = [bind("export.version", "tab", msg("the other version"))]

    def __init__(self) -> None:
        formats = [
            Item(_("web page"), "html"),
            Item("Markdown", "md"),
            Item(_("plain text"), "text"),
        ]
        super().__init__(_("Export the players' version"), formats)
        self.for_players = True

    def action_version(self) -> None:
        self.for_players = not self.for_players
        players, gm = _("Export the players' version"), _("Export the GM's version")
        self.box.border_title = Content(players if self.for_players else gm)


async def export_beside(save: Path, actions: Sequence[Action]) -> Content:
    """For a flow: ask for a format and write it. Returns the notice that says where it went."""

    format = await ask(dialog := ExportDialog())
    path = write_export(actions, format, save, data_folder(), players=dialog.for_players)
    return written_to(path)


def written_to(path: Path) -> Content:
    """Most terminals open a link on a Ctrl+click, which spares a search for the data folder."""
    written = Content.styled(_("Written to {path}", path=clean(str(path))), "$success")
    return written.stylize(Style(link=path.absolute().as_uri()))
