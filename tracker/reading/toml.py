"""A TOML file as a Section. Only a file that `tomllib` refuses pays for being mended."""

from __future__ import annotations

import re
import tomllib
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.model import limits
from tracker.model.errors import BadInput, Place
from tracker.model.fighter import Data
from tracker.model.names import fold_id
from tracker.model.text import msg
from tracker.reading.section import Section, Source
from tracker.reading.text import read_text

if TYPE_CHECKING:
    from tracker.reading.lenient_toml import Mended

# tomllib takes quadratic time over a key with thousands of dots.
_MANY_DOTS = re.compile(rf"(?:\.[^.\n]*+){{{limits.NESTING}}}")


def read_toml(path: Path) -> Section:
    """Raises BadInput if the file or its syntax is wrong. Other faults are the reader's to find."""
    return parse_toml(read_text(path), str(path))


def parse_toml(text: str, name: str = "") -> Section:
    mended = cache(partial(_mend, text, name))
    data = _as_it_stands(text)
    if data is None:
        data = _load(mended())
    return Section(data, Source(name, lambda path: mended().line_of(path)))


def strict_toml(text: str, name: str = "") -> str:
    """The same file, comments included, as any TOML library takes it. Raises BadInput."""
    if _as_it_stands(text) is not None:
        return text
    mended = _mend(text, name)
    _load(mended)
    return mended.text


def _as_it_stands(text: str) -> Data | None:
    if _MANY_DOTS.search(text):
        return None
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError):
        return None
    return data if _is_plain(data, 0) else None


def _is_plain(value: object, depth: int) -> bool:
    """Within the limits, with no date, and with no table spelled in two ways."""
    if depth > limits.NESTING:
        return False
    if isinstance(value, dict):
        tables = [key for key, inner in value.items() if isinstance(inner, dict | list)]
        if len(set(map(fold_id, tables))) < len(tables):
            return False
        value = list(value.values())
    if isinstance(value, list):
        return all(_is_plain(inner, depth + 1) for inner in value)
    return isinstance(value, str) or (isinstance(value, int | float) and abs(value) < 10**18)


def _mend(text: str, name: str) -> Mended:
    from tracker.reading.lenient_toml import mend

    return mend(text, name)


def _load(mended: Mended) -> Data:
    try:
        return tomllib.loads(mended.text)
    except tomllib.TOMLDecodeError as error:
        # Mending has checked the syntax, so two lines lay claim to one key.
        found = re.search(r"at line (\d+)", str(error))
        line = int(found[1]) if found else mended.text.rstrip().count("\n") + 1
        cause = msg("this key or table is already set further up")
        raise BadInput(cause, Place(mended.file, line)) from None
