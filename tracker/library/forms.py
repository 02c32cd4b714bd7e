"""A form made from Fields: what is typed in each, the table that comes of it, and its faults."""

import copy
import json
import re
from collections.abc import Callable, Sequence
from typing import Any

from tracker.engine.lasting import EFFECTS
from tracker.engine.rolled import as_dice
from tracker.i18n import render
from tracker.library.search import likeness
from tracker.model.errors import BadInput, Faults
from tracker.model.fighter import Data
from tracker.model.names import clean, find_id, fold_id
from tracker.model.text import Msg, msg
from tracker.reading.fields import Field
from tracker.reading.french_keys import find_key
from tracker.reading.toml import parse_toml

Check = Callable[[Data], Data]
"""Raises Faults for a wrong table. Returns, by key, what the fields left empty come to."""


class Form:
    """A field's key may go down one table, as `current.life` does."""

    def __init__(self, fields: Sequence[Field], table: Data, check: Check) -> None:
        groups: list[Msg | None] = [None]
        for field in fields:
            groups += [] if field.group in groups else [field.group]
        self.fields = sorted(fields, key=lambda field: groups.index(field.group))
        self.faults: dict[str, Msg] = {}
        """By key. A fault of no one field stands under the empty key."""
        self._check = check
        self._start = table
        self._typed: dict[str, str] = {}
        self._defaults: Data = {}
        self.table = self._review()

    def text(self, field: Field) -> str:
        """Empty while it is left to its default."""
        if field.key in self._typed:
            return self._typed[field.key]
        holder, key = _holder(dict(self._start), field.key)
        return as_text(holder.get(key))

    @property
    def changed(self) -> bool:
        return self.table != self._start or not self._typed.keys().isdisjoint(self.faults)

    def default(self, field: Field) -> str:
        plain = field.default is not None and not field.required
        return as_text(field.default if plain else self._defaults.get(field.key))

    def is_on(self, field: Field) -> bool:
        return self._value_of(field) is True

    def type(self, field: Field, text: str) -> None:
        self._typed[field.key] = text
        self.table = self._review()

    def cycle(self, field: Field, step: int) -> None:
        """The next number, truth or choice."""
        value = self._value_of(field)
        if field.kind == "bool":
            self.type(field, as_text(not value))
        elif field.kind == "int":
            self.type(field, str(max(field.low, min(field.high, (value or 0) + step))))
        elif field.choices and field.kind != "ids":
            ring = [*field.choices, *([] if field.default or field.required else [""])]
            found = find_id(str(value or ""), ring)
            self.type(field, ring[0 if found is None else (ring.index(found) + step) % len(ring)])

    def suggestions(self, field: Field) -> list[str]:
        """What the word being typed could become, best first."""
        word = self._split(field)[1]
        ranked: dict[str, int] = {}
        others = {**field.aliases, **{render(label): id for id, label in field.labels.items()}}
        for name in (*field.choices, *others):
            if (rank := likeness(name, word)) is not None:
                choice = others.get(name, name)
                ranked[choice] = min(rank, ranked.get(choice, rank))
        return sorted(ranked, key=ranked.__getitem__)

    def complete(self, field: Field, suggestion: str = "") -> None:
        """Finish a typed word. Free text is finished only by naming the `suggestion`."""
        before, word = self._split(field)
        if not suggestion and word and field.key in self._typed and field.kind != "name":
            suggestion = next(iter(self.suggestions(field)), "")
        if suggestion:
            self.type(field, before + suggestion)

    def _value_of(self, field: Field) -> Any:
        try:
            return field.convert(self.text(field) or self.default(field))
        except BadInput:
            return None

    def _split(self, field: Field) -> tuple[str, str]:
        before, comma, word = self.text(field).rpartition(",")
        if not comma or not (field.kind == "ids" or field.key == EFFECTS.key):
            return "", self.text(field).strip()
        return before + ", ", word.strip()

    def _review(self) -> Data:
        table, self.faults = copy.deepcopy(self._start), {}
        for field in (each for each in self.fields if each.key in self._typed):
            holder, key = _holder(table, field.key)
            try:
                if text := clean(self._typed[field.key]):
                    holder[key] = value_from_text(field, text)
                else:
                    holder.pop(key, None)
            except BadInput as error:
                self.faults[field.key] = error.cause
        table = {k: v for k, v in table.items() if v != {} or self._start.get(k) == {}}
        for field in self.fields:
            if field.required and field.default in ("", None) and not self.text(field).strip():
                self.faults[field.key] = msg("this cannot be empty")
        told = bool(self.faults)
        try:
            self._defaults = self._check(copy.deepcopy(table))
        except Faults as error:
            for fault in error.faults:
                key, lacking = self._key_of(fault), fault.cause.args.get("key")
                if not key and any(field.key == lacking for field in self.fields):
                    self.faults.setdefault(str(lacking), msg("this cannot be empty"))
                elif key or not told:
                    self.faults.setdefault(key, fault.cause)
        return table

    def _key_of(self, fault: BadInput) -> str:
        place = fold_id(fault.place.key if fault.place else "").replace("[", ".") + "."
        return next((e.key for e in self.fields if place.startswith(fold_id(e.key) + ".")), "")


def as_text(value: Any, inner: bool = False) -> str:
    """A value as it is typed in a form."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{_as_key(key)} = {as_text(each, True)}" for key, each in value.items())
        return f"{{ {pairs} }}" if inner else pairs
    if isinstance(value, list):
        deep = inner or any(isinstance(each, dict) for each in value)
        items = ", ".join(as_text(each, deep) for each in value)
        return f"[{items}]" if deep else items
    if isinstance(value, bool):
        return str(value).lower()
    text = "" if value is None else clean(str(value))
    plain = (
        re.fullmatch(r"\w[\w +-]*", text) and not text.isdigit() and text not in ("true", "false")
    )
    return (
        json.dumps(text, ensure_ascii=False)
        if inner and isinstance(value, str) and not plain
        else text
    )


def _as_key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key) else json.dumps(key, ensure_ascii=False)


def value_from_text(field: Field, text: str) -> Any:
    """What a file holds for the text typed in a field. Raises BadInput."""
    if field.kind == "ids" and not field.choices:  # the GM's own words, kept as written
        field.convert(text)
        return [word for word in map(clean, text.split(",")) if word]
    if dice := as_dice(field, text):
        return str(dice) if dice.pools else dice.least
    if field.kind != "custom":
        return field.convert(text)
    if "=" not in text and not text.startswith("["):
        return int(text) if text.isascii() and text.isdigit() and len(text) < 9 else text
    written = text if text.startswith(("[", "{")) else f"{{ {text} }}"
    try:
        return parse_toml(f"value = {written}").data["value"]
    except BadInput:
        if "=" in text:
            raise
        return text  # it only starts with a bracket


def _holder(table: Data, path: str) -> tuple[Data, str]:
    """The table that holds a key, and the key as that table spells it."""
    outer, _, key = path.rpartition(".")
    if outer:
        outer = find_key(outer, table) or outer
        if not isinstance(table.get(outer), dict):
            table[outer] = {}
        table = table[outer]
    return table, find_key(key, table) or key
