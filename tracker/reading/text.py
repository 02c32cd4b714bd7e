"""The bytes of a file as text, whichever editor or system saved them."""

import codecs
import os
import re
import unicodedata
from pathlib import Path

from tracker.model import limits
from tracker.model.errors import BadInput, Place
from tracker.model.text import msg

# UTF-32 comes first: its little-endian mark starts as that of UTF-16 does.
_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_DOCUMENTS = (b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")
_UTF8_ACCENT = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_ESCAPED_BYTES = re.compile("[\udc80-\udcff]+")
_LINE_END = re.compile("\r{0,2}\n|[\r\x85\u2028\u2029]")
_FENCE = re.compile(r"^```\w*+[ \t]*+$", re.MULTILINE)  # as copied from a forum or a chat
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*+m|[\x01-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u2060\ufeff]"
)


def read_text(path: Path) -> str:
    """A whole file as text. Raises BadInput if it is unreadable, too long or not text."""
    return decode(read_bytes_up_to(path, limits.FILE_BYTES + 1), str(path))


def read_bytes_up_to(path: Path, count: int) -> bytes:
    """The first `count` bytes of a file. Raises BadInput with the reason if it is unreadable."""
    try:
        with path.open("rb") as file:
            return file.read(count)
    except (FileNotFoundError, NotADirectoryError):
        cause = msg("no such file")
    except (IsADirectoryError, PermissionError):  # Windows answers a folder with the second
        folder = os.path.isdir(path)  # noqa: PTH112 (Path.is_dir can raise)
        cause = msg("this is a folder, not a file") if folder else msg("you may not read this file")
    except OSError as error:
        cause = msg("this file cannot be read: {reason}", reason=error.strerror or "?")
    raise BadInput(cause, Place(str(path)))


def decode(data: bytes, name: str) -> str:
    """Text with composed accents, plain line ends and no control codes. Raises BadInput."""
    if len(data) > limits.FILE_BYTES:
        cause = msg("this file is too big: the limit is {most} bytes", most=limits.FILE_BYTES)
    elif data.startswith(_DOCUMENTS):
        cause = msg("this is a word processor's document; save it as plain text")
    elif "\0" in (text := _characters(data).rstrip("\0")):
        cause = msg("this is not a text file")
    else:
        text = _INVISIBLE.sub("", _LINE_END.sub("\n", text))
        return unicodedata.normalize("NFC", _FENCE.sub("", text))
    raise BadInput(cause, Place(name))


def _characters(data: bytes) -> str:
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide)
        except UnicodeDecodeError:
            return "\0?"
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        data = data.removeprefix(codecs.BOM_UTF8)
    if not _UTF8_ACCENT.search(data):
        return data.decode("cp1252", "replace")
    # Two editors have been at it: what is not UTF-8 is Windows-1252.
    return _ESCAPED_BYTES.sub(_as_windows, data.decode("utf-8", "surrogateescape"))


def _as_windows(found: re.Match[str]) -> str:
    return found[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace")


def _wide_encoding(data: bytes) -> str | None:
    for marks, encoding in _MARKS:
        if data.startswith(marks):
            return encoding
    # With no mark, UTF-16 shows by the zero that goes with each plain letter.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) / 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None
