"""From the JSON of one record to an action that is safe to show."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec

from tracker.model import limits
from tracker.model.action import Action
from tracker.model.names import clean

_RECORDS = msgspec.json.Decoder(dict[str, Any])
_DEEPEST = 4 * limits.NESTING  # a message inside a message takes two levels of JSON
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"')
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_BRACES_AS_BRACKETS = bytes.maketrans(b"{}", b"[]")
_ESCAPE = re.compile(rb"\\(?:[\\bfnrt]|u(?:00[01789]|20[026]|fef)[0-9a-f])", re.IGNORECASE)


def decode_record(text: bytes) -> dict[str, Any]:
    """Raises ValueError unless this is one JSON object in ASCII, of a sensible depth."""
    if not text.isascii() or (len(text) > 2 * _DEEPEST and _too_deep(text)):
        raise ValueError("not a record")
    try:
        return _RECORDS.decode(printable(text))
    except (msgspec.MsgspecError, RecursionError) as error:
        raise ValueError("not a record") from error


def cleaned(record: object) -> dict[str, Any]:
    """A record that some other program wrote, after the same checks as our own."""
    return decode_record(json.dumps(record).encode())


def actions_in(records: Iterable[Any]) -> Iterator[Action]:
    """The records as actions, up to the first that cannot be read, upgraded or converted."""
    spoilt = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
    with suppress(msgspec.MsgspecError, *spoilt):
        for record in records:
            yield msgspec.convert(record, Action)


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
