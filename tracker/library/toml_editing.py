"""Editing TOML files that people also edit: their comments and their spelling of keys stay."""

import os
import re
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit import items
from tomlkit.exceptions import TOMLKitError

from tracker.engine.lasting import ORIGIN
from tracker.library.disk import Rewrite, bytes_of, write_if_unchanged
from tracker.library.entries import BESTIARY_ID
from tracker.library.merging import changed_keys
from tracker.model import limits
from tracker.model.errors import BadInput, Place
from tracker.model.fighter import Data
from tracker.model.names import fold_name
from tracker.model.text import msg
from tracker.reading.french_keys import english_key, find_key
from tracker.reading.text import decode
from tracker.reading.toml import strict_toml

Table = MutableMapping[str, Any]
_LINE_WIDTH = 100


class OpenFile:
    """A file as a document to change, or an empty document if there is no such file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._bytes = bytes_of(path)
        self._text = strict_toml(decode(self._bytes or b"", str(path)), str(path))
        with _refusals(path):
            self.document = tomlkit.parse(self._text)

    def rewrite(self) -> Rewrite | None:
        """What to write, or None if the document is as it was. Raises BadInput."""
        text = self.document.as_string()
        if text == self._text:
            return None
        if not self._text:
            text = re.sub(r"\n+\[", "\n\n[", text)
        data = text.replace("\n", os.linesep).encode()
        # Never write what could not be read back.
        if len(data) > limits.FILE_BYTES:
            decode(data, str(self.path))
        strict_toml(text, str(self.path))
        return Rewrite(self._bytes, data)


@contextmanager
def editing(path: Path) -> Iterator[tomlkit.TOMLDocument]:
    """The file as a document, written back if it changed. Raises BadInput."""
    file = OpenFile(path)
    with _refusals(path):
        yield file.document
    if rewrite := file.rewrite():
        write_if_unchanged(path, rewrite)


@contextmanager
def _refusals(path: Path) -> Iterator[None]:
    try:
        yield
    except TOMLKitError as error:
        cause = msg("this file cannot be written: {reason}", reason=str(error))
        raise BadInput(cause, Place(str(path))) from None


def put(table: Table, key: str, value: Any) -> None:
    """Set a key under the spelling that it already has, or remove it for None."""
    key = find_key(key, table) or key
    tail = _take_tail(table)
    if value is None:
        table.pop(key, None)
    elif isinstance(value, dict) and isinstance(table.get(key), items.Table):
        match(table[key], value)
    elif key not in table or table[key] != value:
        _set(table, key, value)
    if isinstance(table, items.Table):
        table.value.body.extend((None, each) for each in tail)


def match(table: Table, wanted: Data) -> None:
    """Make the table hold `wanted`, touching only the lines that differ."""
    for key in [key for key in table if not english_key(key, wanted)]:
        put(table, key, None)
    for key, value in wanted.items():
        put(table, key, value)


def table_at(table: Table, *keys: str) -> Table:
    """The table down these keys, made on the way if need be."""
    for key in keys:
        key = find_key(key, table) or key
        if not isinstance(table.get(key), Mapping):
            inline = isinstance(table, items.InlineTable)
            table[key] = tomlkit.inline_table() if inline else tomlkit.table()
        table = table[key]
    return table


def fighter_tables(document: Table) -> list[Table]:
    found = document.get(find_key("fighter", document) or "", [])
    return [found] if isinstance(found, Mapping) else list(found)  # type: ignore[list-item]


def fighter_named(document: Table, name: str) -> Table:
    """Raises BadInput if an editor has taken the fighter out since the file was listed."""
    for table in fighter_tables(document):
        if name_in(table) == fold_name(name):
            return table
    raise BadInput(msg("{name} is no longer in the library", name=name))


def put_changes(table: Table, before: Data, after: Data) -> None:
    for key in changed_keys(before, after):
        put(table, key, after.get(key))


def keep_only(document: Table, name: str) -> None:
    """Take out everything but the game and this one fighter."""
    _set_fighters(
        document, [e for e in _detached_fighters(document) if name_in(e) == fold_name(name)][:1]
    )
    for key in ("title", "members", "ids"):
        put(document, key, None)


def remove_fighter(document: Table, name: str) -> None:
    """With the comments that stand over the fighter."""
    tables = _detached_fighters(document)
    gone = next(each for each in tables if name_in(each) == fold_name(name))
    _set_fighters(document, [each for each in tables if each is not gone])


def add_fighter(document: Table, fighter: Data) -> None:
    table = tomlkit.table()
    match(table, fighter)
    document.setdefault(find_key("fighter", document) or "fighter", tomlkit.aot()).append(table)


def match_encounter(document: Table, wanted: Data) -> None:
    """As `match`, and each fighter keeps its comments, wherever it now stands."""
    old = _detached_fighters(document)
    for key in [key for key in document if not english_key(key, wanted)]:
        del document[key]
    for key, value in wanted.items():
        if isinstance(value, dict):
            match(table_at(document, key), value)
        elif key != "fighter":
            put(document, key, value)
    tables = []
    for fighter in wanted["fighter"]:
        same = (n for n, each in enumerate(old) if _same_fighter(each, fighter))
        index = next(same, None)
        tables.append(tomlkit.table() if index is None else old.pop(index))
        match(tables[-1], fighter)
    _set_fighters(document, tables)


def _same_fighter(table: Table, fighter: Data) -> bool:
    ids = [
        str(each.get(find_key(ORIGIN.key, each) or "", "")).partition("@")[0]
        for each in (table, fighter)
    ]
    return name_in(table) == name_in(fighter) or ids[0] == ids[1] not in ("", BESTIARY_ID)


def _detached_fighters(document: Table) -> list[Table]:
    """The fighters' tables, each now holding the comments that stand over it."""
    tables, above = fighter_tables(document), ""
    for each in tables:
        if isinstance(each, items.Table):
            each.trivia.indent = above
            above = "".join(item.as_string() for item in _take_tail(each))
    if above.strip() and isinstance(document, tomlkit.TOMLDocument):
        document.add(tomlkit.ws(above))
    return tables


def _set_fighters(document: Table, fighters: list[Table]) -> None:
    tables = tomlkit.aot()
    for fighter in fighters:
        table = fighter
        if not isinstance(table, items.Table):
            table = tomlkit.table()
            match(table, dict(fighter))
        tables.append(table)
    key = find_key("fighter", document) or "fighter"
    if fighters:
        document[key] = tables
    else:
        document.pop(key, None)


def name_in(table: Table) -> str:
    return fold_name(str(table.get(find_key("name", table) or "")))


def _take_tail(table: object) -> list[items.Item]:
    """Take out the comments that end a table. To tomlkit they are its own; to a reader they
    stand over the next one."""
    if not isinstance(table, items.Table):
        return []
    body = table.value.body
    tail: list[items.Item] = []
    while body and body[-1][0] is None:
        tail.insert(0, body.pop()[1])
    return [*_take_tail(body[-1][1]), *tail] if body else tail


def _set(table: Table, key: str, value: Any) -> None:
    """On one line if it fits. Otherwise a list has an item a line, and a table has a header."""
    if isinstance(value, dict) and isinstance(old := table.get(key), Mapping):
        value = {find_key(inner, old) or inner: each for inner, each in value.items()}
    text = inline_toml(value)
    long = len(key) + len(text) > _LINE_WIDTH and not isinstance(table, items.InlineTable)
    if long and isinstance(value, dict) and isinstance(table, items.Table):
        section = tomlkit.table()
        match(section, value)
        table.pop(key, None)
        table[key] = section
        return
    if long and isinstance(value, list):
        text = "[\n" + "".join(f"  {inline_toml(each)},\n" for each in value) + "]"
    table[key] = tomlkit.value(text)


def inline_toml(value: Any) -> str:
    """As TOML writes it on one line."""
    if isinstance(value, dict):
        kept = {key: inner for key, inner in value.items() if inner is not None}
        pairs = (f"{tomlkit.key(key).as_string()} = {inline_toml(kept[key])}" for key in kept)
        return f"{{ {', '.join(pairs)} }}" if kept else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline_toml, value))}]"
    return str(tomlkit.item(value).as_string())
