"""Small JSON files that the app can do without: a bad one reads as absent, and no write fails."""

from pathlib import Path
from typing import TypeVar

import msgspec

from tracker.model import limits
from tracker.store.atomic import write_atomically

T = TypeVar("T")


def read_side_file(file: Path, kind: type[T]) -> T | None:
    try:
        with file.open("rb") as stream:
            return msgspec.json.decode(stream.read(limits.FILE_BYTES), type=kind)
    except (OSError, ValueError, msgspec.MsgspecError, RecursionError):
        return None


def write_side_file(file: Path, value: object, *, private: bool = False) -> bool:
    """Whether it was written. A `private` one, being a key to something, waits for the disk."""
    try:
        write_atomically(file, msgspec.json.encode(value), private=private, sync=private)
    except (OSError, UnicodeError):
        return False
    return True
