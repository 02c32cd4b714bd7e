"""TinyDB, taught to append. Its own storage rewrites the whole file at each insert."""

import json
from collections.abc import Mapping
from typing import Any

from tinydb import TinyDB
from tinydb.storages import Storage
from tinydb.table import Table

from tracker.model import limits
from tracker.store import layout
from tracker.store.disk import LockedFile
from tracker.store.errors import save_failed
from tracker.store.reader import too_large
from tracker.store.snapshots import Extent

Tables = dict[str, dict[str, Any]]


class LineStorage(Storage):
    """One table of `count` records, numbered from 1, in the layout of layout.py."""

    def __init__(self, file: LockedFile, count: int, extent: Extent) -> None:
        self.extent = extent
        self._file = file
        self._count = count

    def read(self) -> Tables:
        tables: Tables = json.loads(self._file.read())
        return tables

    def write(self, data: Tables) -> None:
        records = data[layout.TABLE]
        content = layout.document(records[key] for key in sorted(records, key=int))
        self._file.replace_all(content)
        self._count, self.extent = len(records), Extent.of(content)

    def append(self, record: Mapping[str, Any]) -> int:
        line = layout.line(self._count + 1, record)
        if self._file.size + len(line) > limits.SAVE_BYTES:
            raise save_failed(self._file.path, too_large())
        end = self._file.size - len(layout.CLOSING)
        self._file.replace_end(end, layout.CLOSING, line + layout.CLOSING)
        self._count, self.extent = self._count + 1, self.extent.plus(line)
        return self._count

    def close(self) -> None:
        self._file.close()


class AppendingTable(Table):
    _storage: LineStorage

    def insert(self, document: Mapping[str, Any]) -> int:
        self.clear_cache()
        return self._storage.append(document)


class Database(TinyDB):
    _storage: LineStorage
    table_class = AppendingTable
    default_table_name = layout.TABLE
    default_storage_class = LineStorage  # type: ignore[assignment]

    @property
    def extent(self) -> Extent:
        return self._storage.extent
