"""Saves that are not laid out as we write them: reformatted, of another version, or damaged."""

import codecs
import json
import re
from collections.abc import Iterator
from itertools import count, takewhile
from typing import Any

from tracker.store.layout import TABLE

_RECORD = re.compile(r'"([0-9]{1,9})"\s*:\s*(?=\{)')
_MOST_FALSE_STARTS = 100


def plain_bytes(data: bytes) -> bytes:
    """Without what an editor adds: a byte order mark, UTF-16, carriage returns."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", "replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    return data.replace(b"\r\n", b"\n") if b"\r" in data else data


def whole_table(data: bytes) -> list[Any] | None:
    """The records in order, if this is one TinyDB table with none missing and none twice."""
    try:
        tables = json.loads(data.decode(), object_pairs_hook=_without_twins)
        table = tables[TABLE]
        records = [table[str(record_id)] for record_id in range(1, len(table) + 1)]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    return records if len(tables) == 1 else None


def salvage(data: bytes) -> tuple[Any, list[Any]]:
    """The header, if it is there, and the records that follow it with no gap, in any layout."""
    found: dict[int, Any] = {}
    for record_id, record in _records_in(data.decode(errors="surrogateescape")):
        found.setdefault(record_id, record)
    return found.get(1), [found[each] for each in takewhile(found.__contains__, count(2))]


def _records_in(text: str) -> Iterator[tuple[int, Any]]:
    decoder, position, false_starts = json.JSONDecoder(), 0, 0
    while false_starts < _MOST_FALSE_STARTS and (start := _RECORD.search(text, position)):
        try:
            record, position = decoder.raw_decode(text, start.end())
        except (ValueError, RecursionError):
            position, false_starts = start.end(), false_starts + 1
            continue
        # A game's own tables can have numbers for keys too.
        if "kind" in record or "format" in record:
            yield int(start[1]), record


def _without_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) != len(pairs):
        raise ValueError("a key stands twice")
    return table
