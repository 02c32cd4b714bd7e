"""A fight as a document to keep or to post."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tracker.export.account import account_of
from tracker.export.as_html import as_html
from tracker.export.as_markdown import as_markdown
from tracker.export.as_text import as_text
from tracker.i18n import _
from tracker.model.action import Action
from tracker.model.errors import BadInput, Place
from tracker.model.names import file_names, unknown
from tracker.model.text import msg
from tracker.model.timeline import Timeline
from tracker.session.views import GM, TABLE

FORMATS = {"text": as_text, "md": as_markdown, "html": as_html}
SUFFIXES = {"text": ".txt", "md": ".md", "html": ".html"}


def export(
    actions: Iterable[Action],
    format: str,
    *,
    players: bool = False,
    recap_only: bool = False,
    lang: str | None = None,
) -> str:
    """`players` leaves out NPCs' numbers, hidden foes and the GM's private lines."""
    if format not in FORMATS:
        raise unknown(msg("unknown format"), format, FORMATS)
    account = account_of(Timeline(actions), TABLE if players else GM, lang)
    return FORMATS[format](account, recap_only=recap_only)


def write_export(
    actions: Iterable[Action], format: str, save: Path, spare_folder: Path, *, players: bool = False
) -> Path:
    """To a new file beside the save, or in `spare_folder` if that one cannot be written to."""
    data = export(actions, format, players=players).encode()
    stem = f"{save.stem}-{_('players')}" if players else save.stem
    for folder in (save.absolute().parent, spare_folder):
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            return _write_new(folder, stem, SUFFIXES[format], data)
    raise BadInput(msg("the export cannot be written here"), Place(str(save.absolute().parent)))


def _write_new(folder: Path, stem: str, suffix: str, data: bytes) -> Path:
    path = next(folder / name for name in file_names(stem, suffix) if not (folder / name).exists())
    file = path.open("xb")
    try:
        with file:
            file.write(data)
    except OSError:
        path.unlink()  # half a page must not pass for the whole
        raise
    return path
