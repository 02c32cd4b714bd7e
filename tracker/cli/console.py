"""Writing to whatever is there: an old code page, a pipe that closes, a full disk, nothing."""

import codecs
import io
import os
import sys
import unicodedata
from contextlib import suppress

from tracker.i18n import explain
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
            stream.reconfigure(errors="plain")


def say(text: str, *, as_utf8: bool = False) -> None:
    """`as_utf8` is for a document, which does not depend on the console that it went through."""
    text = text.removesuffix("\n") + "\n"
    try:
        if as_utf8:
            sys.stdout.buffer.write(text.encode())
        else:
            sys.stdout.write(text)
        sys.stdout.flush()
    except BrokenPipeError:
        hang_up()
    except OSError as error:
        hang_up()
        raise cannot_write(msg("standard output"), error) from error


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
