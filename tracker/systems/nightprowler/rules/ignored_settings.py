"""Finding the settings under `[rules]` that a table, or another setting, leaves with no effect."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tracker.model.fighter import Data
from tracker.model.text import Msg, msg
from tracker.reading.section import Section
from tracker.systems.nightprowler.rules.ignored import Written
from tracker.systems.nightprowler.rules.settings import SETTINGS

_PRICING = {
    "mordant": ("mordant_cost",),
    "vista": ("vista_cost",),
    "coup-bas": ("coup_bas_cost", "coup_bas_cercle"),
}
"""The settings that a spend's own `cost` takes the place of."""


def report_ignored_settings(
    layers: Sequence[Section], settings: Data, tables: Data, written: Written, built_in: Data
) -> None:
    """A later file may overrule an earlier one's setting: that is what layers are for."""
    places = {id(layer.source): place for place, layer in enumerate(layers)}
    usual = {field.key: field.default for field in SETTINGS}
    overruled = {
        key: (places[id(table.source)], why)
        for key, table, why in _overruled_by_tables(tables, written, built_in)
    }
    sections = [layer.child("rules") for layer in layers]
    for key, partner, why in _overruled_by_settings(settings):
        since = max((n for n, each in enumerate(sections) if partner in each), default=0)
        overruled.setdefault(key, (since, why))
    for key, (since, why) in overruled.items():
        for rules in sections[since:]:
            if key in rules and rules.raw(key) != usual[key]:
                rules.ignore(key, why)


def _overruled_by_tables(
    tables: Data, written: Written, built_in: Data
) -> Iterator[tuple[str, Section, Msg]]:
    """Each such setting, with the table that overrules it."""
    in_use = set(_settings_in(tables)) if written else set()
    for (kind, key), sections in written.items():
        lost = set(_settings_in(built_in[kind].get(key, {}))) - in_use
        if kind == "technique" and "cost" in tables[kind][key]:
            lost |= set(_PRICING.get(key, ())) - in_use
        why = msg('this does nothing beside "{key}"', key=f"[{kind}.{key}]")
        yield from ((each, sections[0], why) for each in sorted(lost))


def _overruled_by_settings(settings: Data) -> Iterator[tuple[str, str, Msg]]:
    """Each such setting, with the one that it depends on."""
    if settings["coup_bas_needs"] != "win":
        why = msg('this does nothing beside "{key}"', key="coup_bas_needs")
        yield "coup_bas_ecart", "coup_bas_needs", why
    if not settings["coup_bas_cost"]:
        why = msg('this does nothing without "{key}"', key="coup_bas_cost")
        yield "coup_bas_cercle", "coup_bas_cost", why


def _settings_in(value: Any) -> Iterator[str]:
    """Those that a table names, as `$setting`."""
    if isinstance(value, Mapping):
        for each in value.values():
            yield from _settings_in(each)
    elif isinstance(value, str) and value.startswith(("$", "-$")):
        yield value.lstrip("-$")
