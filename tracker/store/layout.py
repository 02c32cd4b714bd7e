"""The bytes of a save as we write it: JSON in ASCII, with one record a line.

    {"_default":{
    "1":{"format":"passe-darmes","version":2}
    ,"2":{"kind":"start",…}
    }}

Each comma opens its line, so an append writes over the closing braces and nothing else.
"""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import count

import msgspec

TABLE = "_default"
OPENING = b'{"_default":{\n'
CLOSING = b"}}\n"

_NOT_ASCII = re.compile("[^\x00-\x7e]+")


def key(record_id: int) -> bytes:
    return b'"1":' if record_id == 1 else b',"%d":' % record_id


def line(record_id: int, record: object) -> bytes:
    encoded = msgspec.json.encode(record)
    if not encoded.isascii():
        # Stock TinyDB reads in the locale's encoding, and ASCII is the same in all of them.
        encoded = _NOT_ASCII.sub(lambda run: json.dumps(run[0])[1:-1], encoded.decode()).encode()
    return key(record_id) + encoded + b"\n"


def line_ends(data: bytes) -> Iterator[int]:
    """Where each line ends, for as long as it starts with the key of the next record."""
    start = len(OPENING)
    for record_id in count(1) if data.startswith(OPENING) else ():
        if not data.startswith(key(record_id), start):
            return
        end = data.find(b"\n", start)
        yield len(data) if end < 0 else end
        start = len(data) if end < 0 else end + 1


def document(records: Iterable[object]) -> bytes:
    lines = (line(record_id, record) for record_id, record in enumerate(records, 1))
    return b"".join((OPENING, *lines, CLOSING))


def is_torn(tail: bytes) -> bool:
    """Whether one interrupted append can leave this after the last whole line.

    It leaves the start of a line. After a power cut, any block of that line may also read as
    zeros or, for the first, as the closing braces that it was to replace.
    """
    if tail.startswith(b"}"):
        tail = b"\0" + tail[len(CLOSING) :]
    text, _, after = tail.partition(b"\n")
    # A line that was written to its end and closed, with no hole, was spoilt by something else.
    return not after or (b"\0" in text + after and CLOSING.startswith(after.rstrip(b"\0")))
