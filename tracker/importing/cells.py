"""One cell as the value of a key."""

import re
from datetime import date, time, timedelta
from typing import Any

from tracker.engine.rolled import as_dice
from tracker.i18n import LANGUAGES, render
from tracker.importing.columns import Column
from tracker.importing.grid import Cell
from tracker.library.forms import value_from_text
from tracker.model.errors import BadInput
from tracker.model.names import clean, fold_id, whole_number
from tracker.model.text import msg

_NOTHING = ("", "-", "–", "—", "n/a", "na", "null")
_YES = ("true", "yes", "on", "vrai", "oui", "x", "1", "y", "o", "✓", "✔", "pc", "pj")
_NO = ("false", "no", "off", "faux", "non", "0", "n", "npc", "pnj")
_TRUTHS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)
_DECIMAL = re.compile(r"[-+]?[0-9]{1,9}(?:[.,][0-9]{1,2}|(?:[.,][0-9]{1,9})?E[-+][0-9]{1,2})", re.I)
_GUARDED = re.compile(r"'(?='*[-=+@])")
_AS_FORMULA = re.compile(r'="((?:[^"]|"")*)"')


def text_of(cell: Cell) -> str:
    """The cell as it was typed, without what spreadsheets add to keep it as text."""
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    text = clean(str(cell))
    if quoted := _AS_FORMULA.fullmatch(text):
        return quoted[1].replace('""', '"')
    return text[1:] if _GUARDED.match(text) else text


def truth_of(cell: Cell) -> bool | None:
    return _TRUTHS.get(fold_id(text_of(cell)))


def value_of(column: Column, cell: Cell) -> Any:
    """None for a cell that gives nothing. Raises BadInput."""
    field, text = column.field, text_of(cell)
    assert field
    if isinstance(cell, date | time | timedelta) and field.kind != "text":
        raise BadInput(msg("the spreadsheet has made a date of this cell; format it as text"))
    if field.kind in ("name", "text"):
        return field.convert(text) if text else None
    if text.lower() in _NOTHING:
        return None
    if _DECIMAL.fullmatch(text):
        text = text_of(float(text.replace(",", ".")))
    if column.inner:
        number = whole_number(text)
        return text if number is None else number
    if field.kind == "bool" and truth_of(cell) is not None:
        return truth_of(cell)
    if dice := as_dice(field, text):
        return str(dice)
    by_label = {fold_id(word): key for key, word in _labelled_choices(column)}
    return value_from_text(field, by_label.get(fold_id(text), text))


def _labelled_choices(column: Column) -> list[tuple[str, str]]:
    """Each choice of the column's field, with what a form calls it in each language."""
    labels = column.field.labels if column.field else {}
    return [(key, render(label, lang)) for key, label in labels.items() for lang in LANGUAGES]
