"""A short cut into a long save: the state near its end, in a side file that can be thrown away.

A snapshot vouches for exact bytes. At any doubt it is ignored, and the save is read in full.
"""

import os
from contextlib import suppress
from hashlib import blake2b
from itertools import islice
from pathlib import Path
from zlib import crc32

import msgspec
from msgspec import Struct

from tracker import model
from tracker.model.action import Action
from tracker.model.timeline import Snapshot, Timeline
from tracker.store import layout, versions
from tracker.store.decoding import actions_from
from tracker.store.soundness import fold_sound

LONG_SAVE = 1_000_000
KEPT = 20


class Extent(Struct, frozen=True):
    """All of a save but its closing braces, as it was when we had checked or written it."""

    name: str
    """From its first bytes, so that a save keeps its snapshot when it is moved."""
    size: int
    checksum: int

    @classmethod
    def of(cls, save: bytes) -> "Extent":
        lines = memoryview(save)[: -len(layout.CLOSING)]
        return cls(_name(save), len(lines), crc32(lines))

    def plus(self, lines: bytes | memoryview) -> "Extent":
        return Extent(self.name, self.size + len(lines), crc32(lines, self.checksum))


class _SideFile(Struct, frozen=True):
    program: int
    extent: Extent
    action_count: int
    """Of the extent. The snapshot is a little older."""
    snapshot: Snapshot


def resume(folder: Path, save: bytes) -> tuple[Timeline, Extent] | None:
    """The timeline of a whole and tidy save, whose past stays in `save` until it is needed."""
    side = _read(folder / _name(save)) if len(save) >= LONG_SAVE else None
    if side is None or side.program != _program() or not save.endswith(b"\n" + layout.CLOSING):
        return None
    lines, extent, first = memoryview(save)[: -len(layout.CLOSING)], side.extent, side.snapshot
    if len(lines) < extent.size or crc32(lines[: extent.size]) != extent.checksum:
        return None
    start = extent.size
    for _ in range(side.action_count - first.action_count):
        start = save.rfind(b"\n", 0, start - 1) + 1
    later = list(actions_from(save, start, first.action_count))
    if not later or later[-1][1] != len(lines) - 1:
        return None

    def earlier() -> list[Action]:
        found = actions_from(save, len(layout.head()), 0)
        return [action for action, _ in islice(found, first.action_count)]

    timeline = fold_sound((action for action, _ in later), Timeline.resumed(first, earlier))
    if len(timeline.actions) != first.action_count + len(later):
        return None
    return timeline, extent.plus(lines[extent.size :])


def keep(folder: Path, timeline: Timeline, extent: Extent) -> None:
    """`timeline` holds just the actions of `extent`. A failure only costs time, so it is silent."""
    if extent.size < LONG_SAVE or not (snapshot := timeline.snapshot):
        return
    with suppress(OSError, OverflowError):
        body = msgspec.msgpack.encode(
            _SideFile(_program(), extent, len(timeline.actions), snapshot)
        )
        folder.mkdir(parents=True, exist_ok=True)
        file = folder / extent.name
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


def _name(save: bytes) -> str:
    """After the header and the first action, which holds the fight's seed and date."""
    return blake2b(save[: save.find(b"\n", len(layout.head()))], digest_size=10).hexdigest()


def _program() -> int:
    """Another model, or another format, may fold the same bytes to another state."""
    sources = sorted(Path(model.__file__).parent.glob("*.py"))
    return crc32(b"".join(map(Path.read_bytes, sources)), versions.VERSION)
