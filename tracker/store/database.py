"""A save as a TinyDB database: a `Storage` with one record a line, and a `Table` that appends.

TinyDB's own storage parses the whole file at each read and rewrites it at each insert, which
is slow in a long fight and loses the save if it is cut short.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any
from zlib import crc32

from tinydb import TinyDB
from tinydb.storages import Storage
from tinydb.table import Table

from tracker.model import limits
from tracker.store import layout
from tracker.store.decoding import decode_record
from tracker.store.disk import LockedFile
from tracker.store.errors import save_failed, too_large

Tables = dict[str, dict[str, Any]]


class RecordLines(Mapping[str, Any]):
    """The table that a save's bytes hold, by id. A record is only parsed when it is asked for.

    It ends before the first line that does not start as we write it. Asking for a record that is
    spoilt further along its line raises ValueError.
    """

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._ends = list(layout.line_ends(data))
        self._appended: list[bytes] = []

    def __len__(self) -> int:
        return len(self._ends) + len(self._appended)

    def __iter__(self) -> Iterator[str]:
        return map(str, range(1, len(self) + 1))

    def __getitem__(self, key: str) -> Any:
        return decode_record(self.line(int(key)).removeprefix(layout.key(int(key))))

    def line(self, record_id: int) -> bytes:
        if not 1 <= record_id <= len(self):
            raise KeyError(record_id)
        if record_id > len(self._ends):
            return self._appended[record_id - len(self._ends) - 1]
        return self._data[self.end_of(record_id - 1) + 1 : self.end_of(record_id)]

    def end_of(self, record_id: int) -> int:
        """Where a line ends in the bytes that were read, before its line break."""
        return self._ends[record_id - 1] if record_id else len(layout.OPENING) - 1

    def is_whole(self, count: int) -> bool:
        """Whether the bytes that were read hold so many lines, and then only the closing braces."""
        return len(self._data) == self.end_of(count) + 1 + len(layout.CLOSING) and (
            self._data.endswith(layout.CLOSING)
        )

    def checksum(self, count: int) -> int:
        """Of the first so many lines."""
        read = min(count, len(self._ends))
        total = crc32(memoryview(self._data)[len(layout.OPENING) : self.end_of(read) + 1])
        for line in self._appended[: count - read]:
            total = crc32(line, total)
        return total

    def extend(self, lines: list[bytes]) -> None:
        self._appended += lines


class LineStorage(Storage):
    """`data` is what `file` holds. With no file, the storage can only be read."""

    def __init__(self, data: bytes, file: LockedFile | None = None) -> None:
        self.lines = RecordLines(data)
        self._file = file

    def read(self) -> Tables:
        return {layout.TABLE: self.lines}  # type: ignore[dict-item]  # TinyDB only reads it

    def write(self, data: Tables) -> None:
        """Replace the whole file, as an upgrade does."""
        assert self._file
        records = data[layout.TABLE]
        content = layout.document(records[key] for key in sorted(records, key=int))
        self._file.replace_all(content)
        self.lines = RecordLines(content)

    def append(self, records: Mapping[int, Any]) -> None:
        """Write new records over the closing braces, in one write, and wait for the disk."""
        assert self._file
        file, lines = self._file, [layout.line(*each) for each in records.items()]
        old, opening = (layout.CLOSING, b"") if file.size else (b"", layout.OPENING)
        new = b"".join((opening, *lines, layout.CLOSING))
        if file.size - len(old) + len(new) > limits.SAVE_BYTES:
            raise save_failed(file.path, too_large())
        file.replace_end(file.size - len(old), old, new)
        self.lines.extend(lines)

    def close(self) -> None:
        if self._file:
            self._file.close()


class AppendOnlyTable(Table):
    """TinyDB's table, in which an insert costs the same however many records there are."""

    _storage: LineStorage

    def _update_table(self, updater: Callable[[dict[int, Mapping[str, Any]]], None]) -> None:
        # TinyDB makes every change through this method. Its own hands `updater` a copy of the
        # whole table and writes all of it back. This one hands over an empty table, and appends.
        added: dict[int, Mapping[str, Any]] = {}
        updater(added)
        if not added:
            raise TypeError("a save only grows: its records cannot be updated or removed")
        try:
            self._storage.append(added)
        except BaseException:
            self._next_id = None  # the ids were not used, and a save has no gap
            raise
        self.clear_cache()


class Database(TinyDB):
    table_class = AppendOnlyTable
    default_table_name = layout.TABLE
    default_storage_class = LineStorage  # type: ignore[assignment]
    _storage: LineStorage

    @property
    def records(self) -> Table:
        """The header, then one document for each action."""
        return self.table(layout.TABLE)

    @property
    def lines(self) -> RecordLines:
        return self._storage.lines
