"""`-o FILE`: a document goes to that file, or to standard output."""

from pathlib import Path

from tracker.cli import console
from tracker.cli.finding import is_save
from tracker.model.errors import BadInput, Place
from tracker.model.text import msg
from tracker.workspace.file_names import check_file_name

_NEVER_WRITTEN = (".pdf", ".xlsx", ".xls", ".ods", ".docx", ".odt", ".png")


def write_document(output: Path | None, text: str, *, plain: bool = False) -> None:
    """An earlier document gives way, but never a fight or an encounter.

    `plain` text follows the console's encoding when it is printed. The rest is always UTF-8.
    """
    if output is None or str(output) == "-":
        console.say(text, as_utf8=not plain)
        return
    check_file_name(output)
    try:
        if output.is_file() and (is_save(output) or output.suffix.lower() == ".toml"):
            cause = msg("a document is never written over a save or an encounter")
            raise BadInput(cause, Place(str(output)))
        output.write_text(text, encoding="utf-8", newline="")
    except OSError as error:
        raise console.cannot_write(str(output), error) from error


def check_suffix(output: Path | None, suffix: str) -> None:
    """Refuse a name such as `party.pdf`, whose program could not open what we write."""
    if output and output.suffix.lower() in _NEVER_WRITTEN:
        cause = msg("this command writes a {suffix} file: change the name's ending", suffix=suffix)
        raise BadInput(cause, Place(str(output)))
