"""Telling a file to import from our own, by its name and its first bytes."""

import re
from contextlib import suppress
from pathlib import Path

from tracker.library.examples import games
from tracker.model import limits
from tracker.model.errors import BadInput, Place
from tracker.model.text import msg
from tracker.reading.text import decode, read_bytes_up_to

WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_OTHER_TOOLS = (".json", ".json5", ".html", ".htm")
_PAGE = re.compile(rb"(?:\xef\xbb\xbf)?\s*<")
_STRUCTURED = re.compile(r"\s*(?:[<{]|/[/*]|\[\s*[{/\]])")


def point_to_import(path: Path) -> None:
    """Raises BadInput if this is a file for `passe import`, given to another command."""
    if _is_importable(path):
        cause = msg('"passe import" adds the fighters of such a file to your library')
        raise BadInput(cause, Place(str(path)))


def read_bytes(path: Path) -> bytes:
    data = read_bytes_up_to(path, limits.IMPORT_BYTES + 1)
    if len(data) > limits.IMPORT_BYTES:
        cause = msg("this file is too big: the limit is {most} bytes", most=limits.IMPORT_BYTES)
        raise BadInput(cause, Place(str(path)))
    return data


def text_in(data: bytes, name: str) -> str:
    """A saved page carries its fonts and pictures, so it may be larger than other text."""
    if len(data) > limits.FILE_BYTES and _PAGE.match(data):
        return data.decode("utf-8-sig", "replace")
    return decode(data, name)


def is_table(text: str) -> bool:
    return not _STRUCTURED.match(text)


def _is_importable(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix not in (*_SPREADSHEETS, *_OTHER_TOOLS) or not path.is_file():
        return False
    if suffix in _SPREADSHEETS:
        return True
    with suppress(BadInput):
        text = text_in(read_bytes(path), str(path))
        return any(game.read_foreign(text, str(path)) for game in games())
    return False
