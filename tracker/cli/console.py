"""Writing to whatever is there: an old code page, a pipe that closes, a full disk, nothing."""

import codecs
import errno
import io
import os
import sys
import unicodedata
from contextlib import suppress

from tracker.cli import code_pages
from tracker.i18n import explain
from tracker.model import limits
from tracker.model.errors import BadInput, Place
from tracker.model.names import clean
from tracker.model.text import Msg, msg

_PLAIN = {"−": "-", "–": "-", "—": "-", "─": "-", "·": "-", "≤": "<=", "≥": ">=", "→": "->"}
_PLAIN |= {"×": "x", "’": "'", "«": '"', "»": '"', "œ": "oe", "●": "*", "○": "o", "█": "#"}


def prepare() -> None:
    codecs.register_error("plain", _in_plain_letters)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "utf-8", "plain"))
        elif isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else code_pages.pipe_encoding()
            if encoding and stream.seekable():  # a file, which an editor will open
                encoding = "utf-8"
            stream.reconfigure(encoding=encoding, errors="plain")


def read_input(limit: int = limits.FILE_BYTES) -> bytes:
    """All of standard input, or one byte more than the limit."""
    return code_pages.as_utf8(sys.stdin.buffer.read(limit + 1)) if sys.stdin else b""


def say(text: str, *, as_utf8: bool = False) -> None:
    """`as_utf8` is for a document, which does not depend on the console that it went through."""
    text = text.removesuffix("\n") + "\n"
    try:
        if as_utf8:
            sys.stdout.buffer.write(text.encode())
        else:
            sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        hang_up()
        if not is_closed_pipe(error):
            raise cannot_write(msg("standard output"), error) from error


def is_closed_pipe(error: OSError) -> bool:
    windows_says_so = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or windows_says_so


def warn(line: str) -> None:
    with suppress(OSError):
        print(clean(line), file=sys.stderr, flush=True)


def complain(error: BadInput) -> None:
    warn(explain(error))


def notify(notice: Msg | None, file: os.PathLike[str]) -> None:
    if notice:
        complain(BadInput(notice, Place(os.fspath(file))))


def cannot_write(where: Msg | str, error: OSError) -> BadInput:
    from tracker.store.errors import reason

    return BadInput(msg("cannot write to {where}: {why}", where=where, why=reason(error)))


def hang_up() -> None:
    """The reader has had enough, as `head` does. Python must not try the pipe again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _in_plain_letters(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letter = error.object[error.start]
    bare = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return _PLAIN.get(letter) or bare or "?", error.start + 1
