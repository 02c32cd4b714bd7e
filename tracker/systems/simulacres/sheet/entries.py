"""Keys that hold a value for each of several names, such as `talents` and `zone_armour`."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from tracker.model.errors import BadInput
from tracker.model.names import clean, find_id, fold_id, unknown
from tracker.model.text import Msg, msg
from tracker.reading.fields import Field
from tracker.reading.section import Section

T = TypeVar("T")

NAME = Field("name", "name", msg("Name"), "")
_ENTRY = re.compile(r"(.*?\S)(?: ?[=:] ?| (?=[-+−–]? ?\w+$)| ?(?=[-+−–][0-9]+$))(.+)")


def entries(parent: Section, key: str, unstated: int | None = None) -> Section:
    """The table under a key. A form or a spreadsheet may give it as `Escalade +1, Nage 0`.

    With `unstated`, a name may come alone, and then has that value.
    """
    written = parent.raw(key)
    if isinstance(written, list) and all(isinstance(each, str) for each in written):
        written = ",".join(written)
    if not isinstance(written, str):
        return parent.child(key)
    table: dict[str, Any] = {}
    for item in filter(None, map(clean, re.split("[,;\n]", written))):
        found = _ENTRY.fullmatch(item[:200])
        if unstated is not None and not item[-1].isdigit():
            name, value = item, str(unstated)
        elif found:
            name, value = found.groups()
        else:
            parent.fault(key, msg('"{text}" needs a name and then a value', text=item[:40]))
            continue
        if name in table:
            parent.fault(key, msg('"{key}" repeats "{twin}"', key=name, twin=name))
        table[name] = value
    return Section(table, parent.source, (*parent.path, key))


def by_name(section: Section, convert: Callable[[Any], T]) -> dict[str, T]:
    """Each value of a table whose names are the GM's own."""
    read = {}
    for name in section:
        try:
            read[NAME.convert(name)] = convert(section.raw(name))
        except BadInput as error:
            section.fault(name, error.cause)
    return read


def by_id(
    section: Section, ids: Mapping[str, str], what: Msg, convert: Callable[[Any], T]
) -> dict[str, T]:
    """Each value of a table whose names must be among `ids`, which gives the id of each word."""
    read = {}
    for name, value in by_name(section, convert).items():
        if not (found := find_id(name, ids)):
            section.fault(name, unknown(what, name, dict.fromkeys(ids.values())).cause)
        elif ids[found] in read:
            section.fault(name, msg('"{key}" repeats "{twin}"', key=name, twin=ids[found]))
        else:
            read[ids[found]] = value
    return read


def word_or(field: Field, words: Mapping[str, int]) -> Callable[[Any], int]:
    """A reader of a number that may also be given as one of these words."""
    folded = {fold_id(word): number for word, number in words.items()}

    def convert(value: Any) -> int:
        if isinstance(value, str) and any(letter.isalpha() for letter in value):
            if fold_id(value) not in folded:
                raise unknown(msg("unknown value"), value, words)
            return folded[fold_id(value)]
        return int(field.convert(value))

    return convert


def converted(section: Section, key: str, convert: Callable[[Any], T], default: T) -> T:
    """One value, read by a function that raises BadInput."""
    if (written := section.raw(key)) is None:
        return default
    try:
        return convert(written)
    except BadInput as error:
        section.fault(key, error.cause)
        return default
