"""Small JSON files that the app can do without: a bad one reads as absent, and no write fails."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from tracker.model import limits

T = TypeVar("T")


def read_note(file: Path, kind: type[T]) -> T | None:
    try:
        with file.open("rb") as stream:
            return msgspec.json.decode(stream.read(limits.FILE_BYTES), type=kind)
    except (OSError, ValueError, msgspec.MsgspecError, RecursionError):
        return None


def write_note(file: Path, value: object) -> bool:
    """Whether it was written. A reader finds the old note or the new one, never half of one."""
    spare = file.with_name(f".{file.name}.{os.urandom(4).hex()}")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        spare.write_bytes(msgspec.json.encode(value))
        spare.replace(file)
    except (OSError, UnicodeError):
        with suppress(OSError):
            spare.unlink()
        return False
    return True
