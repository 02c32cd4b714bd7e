"""Exporting from a screen: the replay and the aftermath both end here."""

from collections.abc import Sequence
from pathlib import Path

from rich.style import Style

from tracker.i18n import _
from tracker.model.action import Action
from tracker.model.names import clean
from tracker.tui import theme
from tracker.tui.kit.rows import Row, line
from tracker.workspace.folders import data_folder


def export_beside(save: Path, actions: Sequence[Action], format: str, players: bool) -> Row:
    """Returns the notice that says where it went. Raises BadInput."""
    from tracker.export.document import write_export  # only an export pays for the formats

    path = write_export(actions, format, save, data_folder(), players=players)
    # Most terminals open a link on a Ctrl+click, which spares a search for the data folder.
    link = Style(link=path.absolute().as_uri())
    return line(_("Written to {path}", path=clean(str(path))), theme.GOOD + link)
