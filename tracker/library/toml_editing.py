"""Writing files that people also edit: their comments stay, and a write is whole or not at all."""

import os
import re
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit import items
from tomlkit.exceptions import TOMLKitError

from tracker.model.errors import BadInput, Place
from tracker.model.fighter import Data
from tracker.model.names import file_names, find_id, fold_id, fold_name
from tracker.model.text import msg
from tracker.reading.text import read_text
from tracker.reading.toml import strict_toml
from tracker.store.atomic import write_atomically
from tracker.store.errors import reason

Table = MutableMapping[str, Any]


@contextmanager
def editing(path: Path) -> Iterator[tomlkit.TOMLDocument]:
    """The file as a document, or an empty one, written back if it changed. Raises BadInput."""
    before = strict_toml(read_text(path), str(path)) if path.exists() else ""
    try:
        document = tomlkit.parse(before)
        yield document
        after = document.as_string()
        if not before:
            after = re.sub(r"\n+\[", "\n\n[", after)
        strict_toml(after, str(path))  # never write what could not be read back
    except TOMLKitError as error:
        cause = msg("this file cannot be written: {reason}", reason=str(error))
        raise BadInput(cause, Place(str(path))) from None
    if after != before:
        write_text(path, after)


def write_text(path: Path, text: str) -> None:
    try:
        write_atomically(path, text.replace("\n", os.linesep).encode())
    except OSError as error:
        cause = msg("this file cannot be written: {reason}", reason=reason(error))
        raise BadInput(cause, Place(str(path))) from None


def free_path(folder: Path, name: str) -> Path:
    """A file that does not exist yet, with a name that any system takes."""
    stem = re.sub(r"[\W_]+", "-", fold_id(name))[:40].strip("-") or "file"
    if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem):  # devices, on Windows
        stem += "-1"
    paths = (folder / name for name in file_names(stem, ".toml"))
    return next(path for path in paths if not path.exists())


def put(table: Table, key: str, value: Any) -> None:
    """Set a key under the spelling that it already has, or remove it for None."""
    key = find_id(key, table) or key
    tail = _take_tail(table)
    if value is None:
        table.pop(key, None)
    elif isinstance(value, dict) and isinstance(table.get(key), items.Table):
        match(table[key], value)
    elif key not in table or table[key] != value:
        table[key] = tomlkit.value(_inline(value))
    if isinstance(table, items.Table):
        table.value.body.extend((None, each) for each in tail)


def match(table: Table, wanted: Data) -> None:
    """Make the table hold `wanted`, touching only the lines that differ."""
    for key in [key for key in table if find_id(key, wanted) is None]:
        put(table, key, None)
    for key, value in wanted.items():
        put(table, key, value)


def table_at(table: Table, *keys: str) -> Table:
    """The table down these keys, made on the way if need be."""
    for key in keys:
        key = find_id(key, table) or key
        if not isinstance(table.get(key), Mapping):
            inline = isinstance(table, items.InlineTable)
            table[key] = tomlkit.inline_table() if inline else tomlkit.table()
        table = table[key]
    return table


def fighter_tables(document: Table) -> list[Table]:
    found = document.get(find_id("fighter", document) or "", [])
    return [found] if isinstance(found, Mapping) else list(found)  # type: ignore[list-item]


def add_fighter(document: Table, fighter: Data) -> None:
    table = tomlkit.table()
    match(table, fighter)
    document.setdefault(find_id("fighter", document) or "fighter", tomlkit.aot()).append(table)


def match_encounter(document: Table, wanted: Data) -> None:
    """As `match`, with the comments of each fighter following his name."""
    old, above = {}, ""
    for each in fighter_tables(document):
        if isinstance(each, items.Table):
            old[name_in(each)], each.trivia.indent = each, above
            above = "".join(item.as_string() for item in _take_tail(each))
    others = {key: value for key, value in wanted.items() if key != "fighter"}
    for key in [key for key in document if find_id(key, others) is None]:
        del document[key]
    for key, value in others.items():
        if isinstance(value, dict):
            match(table_at(document, key), value)
        else:
            put(document, key, value)
    tables = tomlkit.aot()
    for fighter in wanted["fighter"]:
        table = old.pop(name_in(fighter), None) or tomlkit.table()
        match(table, fighter)
        tables.append(table)
    document["fighter"] = tables
    if above.strip() and isinstance(document, tomlkit.TOMLDocument):
        document.add(tomlkit.ws(above))


def name_in(table: Table) -> str:
    return fold_name(str(table.get(find_id("name", table) or "")))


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


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        kept = {key: inner for key, inner in value.items() if inner is not None}
        pairs = (f"{tomlkit.key(key).as_string()} = {_inline(kept[key])}" for key in kept)
        return f"{{ {', '.join(pairs)} }}" if kept else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return str(tomlkit.item(value).as_string())
