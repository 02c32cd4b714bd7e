"""One table of a file while it is checked. Faults are gathered, so that all can be told."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from typing import Any

from tracker.model.errors import BadInput, Faults, Place
from tracker.model.fighter import Data
from tracker.model.names import clean, fold_id, unknown
from tracker.model.text import Msg, msg
from tracker.reading.fields import Field
from tracker.reading.french_keys import french_names, spellings

KeyPath = tuple[str | int, ...]
"""The way from the top of a file to a value, with the keys as they are written."""


class Source:
    """The file that some sections come from, and the faults found in it."""

    def __init__(self, file: str = "", line_of: Callable[[KeyPath], int] | None = None) -> None:
        self.file = file
        self.faults: list[BadInput] = []
        self.ignored: list[BadInput] = []
        """Keys that can have no effect. `passe check` refuses them, and a fight only warns."""
        self.warnings: list[BadInput] = []
        """What is allowed, but is probably not what the GM meant."""
        self._line_of = line_of

    def place(self, path: KeyPath) -> Place:
        keys = "".join(f"[{key + 1}]" if isinstance(key, int) else f".{key[:80]}" for key in path)
        line = self._line_of(path) if self._line_of else 0
        return Place(self.file, line, clean(keys.removeprefix(".")))

    def raise_faults(self) -> None:
        if self.faults:
            raise Faults(sorted(self.faults, key=lambda each: each.place.line if each.place else 0))


class Section:
    """Keys match in English or French, whatever their case and accents.

    A faulty value reads as its default.
    """

    def __init__(self, data: Data, source: Source | None = None, path: KeyPath = ()) -> None:
        self.data = data
        self.source = source or Source()
        self.path = path
        self._written: dict[str, str] = {}
        self._known: dict[str, str] = {}
        self._reserved: set[str] = set()
        for key in data:
            if (twin := self._written.setdefault(fold_id(key), key)) != key:
                cause = msg('"{key}" repeats "{twin}"', key=clean(key), twin=clean(twin))
                self.source.faults.append(BadInput(cause, self.source.place((*path, key))))

    def __contains__(self, key: str) -> bool:
        return self._find(key) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self._written.values())

    def raw(self, key: str) -> Any:
        """The unchecked value, or None. Asking for a key is what makes it a known one."""
        self._known[fold_id(key)] = key
        written = self._find(key)
        return None if written is None else self.data[written]

    def get(self, field: Field) -> Any:
        value = self.raw(field.key)
        if value is None:
            if field.required:
                self.fault("", msg('the key "{key}" is missing', key=field.key))
            return field.default
        try:
            return field.convert(value)
        except BadInput as error:
            self.fault(field.key, error.cause)
            return field.default

    def read(self, fields: Iterable[Field]) -> Data:
        return {field.key: self.get(field) for field in fields}

    def reserve(self, keys: Iterable[str]) -> None:
        """These keys mean themselves here, even if one is the French for another."""
        self._reserved.update(map(fold_id, keys))

    def with_values(self, values: Data, source: Source | None = None) -> Section:
        """The same table with other values under some keys. A key that is asked for in either
        is known to both, unless the copy has a `source` of its own."""
        changed = {self.spelling(key): value for key, value in values.items()}
        other = copy(self)
        other.data = {**self.data, **changed}
        if source:
            other.source, other._known = source, {}
        return other

    def child(self, key: str) -> Section:
        """The table under a key, or an empty one."""
        value = self.raw(key)
        if value is not None and not isinstance(value, dict):
            self.fault(key, msg("expected a table"))
        return Section(value if isinstance(value, dict) else {}, self.source, self._path_to(key))

    def children(self, key: str) -> list[Section]:
        """The tables of `[[key]]`. A lone `[key]` counts as one."""
        value, path = self.raw(key), self._path_to(key)
        if isinstance(value, dict):
            return [Section(value, self.source, path)]
        if isinstance(value, list) and all(isinstance(each, dict) for each in value):
            return [Section(each, self.source, (*path, n)) for n, each in enumerate(value)]
        if value is not None:
            self.fault(key, msg("expected a list of tables"))
        return []

    def fault(self, key: str, cause: Msg) -> None:
        """Record a fault at a key, or at the table itself for an empty key."""
        self.source.faults.append(BadInput(cause, self.source.place(self._path_to(key))))

    def ignore(self, key: str, cause: Msg) -> None:
        """Record that a well-formed key can have no effect."""
        self.source.ignored.append(BadInput(cause, self.source.place(self._path_to(key))))

    def warn(self, key: str, cause: Msg) -> None:
        self.source.warnings.append(BadInput(cause, self.source.place(self._path_to(key))))

    def place(self, key: str) -> Place:
        return self.source.place(self._path_to(key))

    def spelling(self, key: str) -> str:
        """The key as this table writes it."""
        return self._find(key) or key

    def finish(self) -> None:
        """Record a fault for each key that nobody asked for."""
        strays = [key for folded, key in self._written.items() if folded not in self._known]
        known = self._known.values() if strays else ()
        by_french = {fold_id(name): key for key in known for name in french_names(key)}
        suggestions = tuple(spellings(known))
        for key in strays:
            if not (english := by_french.get(fold_id(key))):
                self.fault(key, unknown(msg("unknown key"), key, suggestions).cause)
            elif (twin := self.spelling(english)) != key:
                self.fault(key, msg('"{key}" repeats "{twin}"', key=clean(key), twin=clean(twin)))

    def _find(self, key: str) -> str | None:
        if (written := self._written.get(fold_id(key))) is not None:
            return written
        for name in map(fold_id, french_names(key)):
            if name in self._written and name not in self._reserved:
                return self._written[name]
        return None

    def _path_to(self, key: str) -> KeyPath:
        return (*self.path, self.spelling(key)) if key else self.path
