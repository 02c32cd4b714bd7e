"""A short cut into a long save: the state near its end, in a side file that can be thrown away.

A snapshot vouches for exact bytes. At any doubt it is ignored, and the save is read in full.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from zlib import crc32

import msgspec
from msgspec import Struct

from tracker import model
from tracker.model.action import Action
from tracker.model.timeline import Snapshot, Timeline
from tracker.store import versions
from tracker.store.database import Database
from tracker.store.decoding import actions_in
from tracker.store.soundness import fold_sound

LONG_SAVE = 1_000_000
KEPT = 20


class _SideFile(Struct, frozen=True):
    program: int
    count: int
    """How many records of the save it vouches for. The snapshot is a little older."""
    checksum: int
    snapshot: Snapshot


def resume(folder: Path, database: Database, size: int) -> Timeline | None:
    """The timeline of a whole and tidy save, whose past stays in its table until it is needed."""
    lines, records = database.lines, database.records
    side = _read(folder / _name(database)) if size >= LONG_SAVE and len(lines) > 1 else None
    if side is None or side.program != _program() or side.count > len(lines):
        return None
    if not lines.is_whole(len(lines)) or lines.checksum(side.count) != side.checksum:
        return None

    def actions(start: int, end: int) -> Iterator[Action]:
        return actions_in(records.get(doc_id=number + 2) for number in range(start, end))

    first, count = side.snapshot, len(records) - 1
    timeline = Timeline.resumed(first, lambda: actions(0, first.action_count))
    timeline = fold_sound(actions(first.action_count, count), timeline)
    return timeline if len(timeline.actions) == count else None


def keep(folder: Path, timeline: Timeline, database: Database, size: int) -> None:
    """`timeline` is that of the database. A failure only costs time, so it is silent."""
    if size < LONG_SAVE or not (snapshot := timeline.snapshot):
        return
    with suppress(OSError, OverflowError):
        count = len(database.records)
        side = _SideFile(_program(), count, database.lines.checksum(count), snapshot)
        body = msgspec.msgpack.encode(side)
        folder.mkdir(parents=True, exist_ok=True)
        file = folder / _name(database)
        file.touch(0o600)  # it holds sealed picks
        file.write_bytes(crc32(body).to_bytes(4) + body)
        for old in sorted(folder.iterdir(), key=os.path.getmtime)[:-KEPT]:
            old.unlink()


def _read(file: Path) -> _SideFile | None:
    with suppress(OSError, msgspec.MsgspecError):
        data = file.read_bytes()
        if crc32(data[4:]).to_bytes(4) == data[:4]:
            return msgspec.msgpack.decode(data[4:], type=_SideFile)
    return None


def _name(database: Database) -> str:
    """After the first action, so that a save keeps its snapshot when it is moved."""
    return blake2b(database.lines.line(2).rstrip(), digest_size=10).hexdigest()


def _program() -> int:
    """Another model, or another format, may fold the same bytes to another state."""
    sources = sorted(Path(model.__file__).parent.glob("*.py"))
    return crc32(b"".join(map(Path.read_bytes, sources)), versions.VERSION)
