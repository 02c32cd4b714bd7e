"""From the JSON of one record to an action that is safe to show."""

import json
import re
from collections.abc import Iterator
from io import BytesIO
from itertools import count

import msgspec

from tracker.model import limits
from tracker.model.action import Action
from tracker.model.names import clean
from tracker.store import layout

_DEEPEST = 4 * limits.NESTING  # a message inside a message takes two levels of JSON
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"')
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_BRACES_AS_BRACKETS = bytes.maketrans(b"{}", b"[]")
_ESCAPE = re.compile(rb"\\(?:[\\bfnrt]|u(?:00[01789]|20[026]|fef)[0-9a-f])", re.IGNORECASE)


def actions_from(save: bytes, start: int, number: int) -> Iterator[tuple[Action, int]]:
    """Each action and where it ends, from the line at `start` to one that we would not write."""
    lines = BytesIO(save)
    lines.seek(start)
    for record_id in count(number + 2):
        key, line = layout.key(record_id), lines.readline().rstrip(b"\n")
        if not (line.startswith(key) and line.isascii()):
            return
        if (action := decode_action(printable(line[len(key) :]))) is None:
            return
        yield action, start + len(line)
        start += len(line) + 1


def decode_action(record: bytes) -> Action | None:
    """None for anything else."""
    if len(record) > 2 * _DEEPEST and _too_deep(record):
        return None
    try:
        return msgspec.json.decode(record, type=Action)
    except (ValueError, msgspec.MsgspecError, RecursionError):
        return None


def printable(text: bytes) -> bytes:
    """ASCII JSON whose strings hold no control character. There, each can only be an escape."""
    return _ESCAPE.sub(_harmless, text.replace(b"\x7f", b""))


def _harmless(escape: re.Match[bytes]) -> bytes:
    try:
        character: str = json.loads(b'"%s"' % escape[0])
    except ValueError:
        return escape[0]
    if character in "\t\n\v\f\r\u2028\u2029":
        return b" "
    return escape[0] if clean(f"a{character}a") != "aa" else b""


def _too_deep(record: bytes) -> bool:
    # Taking the strings out is slow, and the brackets in them mostly pair up too.
    return not _shallow(record) and not _shallow(_STRING.sub(b"", record))


def _shallow(text: bytes) -> bool:
    brackets = text.translate(_BRACES_AS_BRACKETS, _NOT_BRACKETS)
    for peeled in range(_DEEPEST):
        if len(brackets) <= 2 * (_DEEPEST - peeled):
            return True
        brackets = brackets.replace(b"[]", b"")
    return False
