"""The library as CSV, which a spreadsheet opens and `passe import` reads back."""

import csv
import io
import re
from collections.abc import Sequence

from tracker.engine.game import Game
from tracker.i18n import language
from tracker.importing.columns import CURRENT, SYSTEM
from tracker.library.toml_editing import inline_toml
from tracker.model.fighter import Data
from tracker.model.names import clean

_FORMULA = re.compile(r"'*[-=+@]")


def export_csv(game: Game, tables: Sequence[Data]) -> bytes:
    """With the delimiter of the reader's language, and the mark by which Excel knows UTF-8."""
    rows = [_row(game, table) for table in tables]
    usual = ["name", "player", *(field.key for field in game.fields())]
    used = dict.fromkeys(key for row in rows for key in row)
    headers = [*(key for key in usual if key in used), *(key for key in used if key not in usual)]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if language() == "fr" else ",")
    writer.writerow(map(_cell, headers))
    writer.writerows([_cell(row.get(key, "")) for key in headers] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _row(game: Game, table: Data) -> Data:
    row: Data = {"player": False} | table
    if isinstance(row.get(CURRENT.key), dict):
        row |= {f"{CURRENT.key}.{key}": left for key, left in row.pop(CURRENT.key).items()}
    return row | {SYSTEM.key: game.id}


def _cell(value: object) -> str:
    """An apostrophe keeps a spreadsheet from running a text as a formula. Import takes it off."""
    if isinstance(value, bool | int):
        return str(value).lower()
    text = inline_toml(value) if isinstance(value, dict | list) else clean(str(value))
    if isinstance(value, list) and all(isinstance(e, str) and "," not in e for e in value):
        text = clean(", ".join(value))
    return f"'{text}" if _FORMULA.match(text) else text
