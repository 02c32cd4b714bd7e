"""Finding the settings under `[rules]` that a table, or another setting, leaves with no effect."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tracker.model.fighter import Data
from tracker.model.text import Msg
from tracker.reading.section import Section
from tracker.systems.nightprowler.rules.ignored import Written, overruled_by, without
from tracker.systems.nightprowler.rules.settings import SETTING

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
    sections = [layer.child("rules") for layer in layers]
    places = {id(layer.source): place for place, layer in enumerate(layers)}
    told = set()
    for key, table, why in _overruled_by_tables(tables, written, built_in):
        told.add(key)
        for rules in sections[places[id(table.source)] :]:
            if key in rules:
                rules.ignore(key, why)
    for key, partner, why in _overruled_by_settings(settings):
        setters = [n for n, rules in enumerate(sections) if key in rules or partner in rules]
        if key in told or not setters:
            continue
        layer, rules = layers[setters[-1]], sections[setters[-1]]
        if key in rules and rules.get(SETTING[key]) != SETTING[key].default:
            # Another encounter, or a preset, may give a library's setting its use.
            settled = "fighter" in layer or partner in rules
            (rules.ignore if settled else rules.warn)(key, why)


def _overruled_by_tables(
    tables: Data, written: Written, built_in: Data
) -> Iterator[tuple[str, Section, Msg]]:
    """Each such setting, with the last table that gives a value in its place."""
    in_use = set(_settings_in(tables)) if written else set()
    for (kind, name), sections in written.items():
        named = {key: set(_settings_in(v)) for key, v in built_in[kind].get(name, {}).items()}
        if kind == "technique" and name in _PRICING:
            named["cost"] = set(_PRICING[name])
        why = overruled_by(f"[{kind}.{name}]")
        for key, settings in named.items():
            if table := next((each for each in reversed(sections) if key in each), None):
                yield from ((each, table, why) for each in sorted(settings - in_use))


def _overruled_by_settings(settings: Data) -> Iterator[tuple[str, str, Msg]]:
    """Each such setting, with the one that it depends on."""
    if settings["coup_bas_needs"] != "win":
        yield "coup_bas_ecart", "coup_bas_needs", overruled_by("coup_bas_needs")
    if not settings["coup_bas_cost"]:
        yield "coup_bas_cercle", "coup_bas_cost", without("coup_bas_cost")


def _settings_in(value: Any) -> Iterator[str]:
    """Those that a table names, as `$setting`."""
    if isinstance(value, Mapping):
        for each in value.values():
            yield from _settings_in(each)
    elif isinstance(value, str) and value.startswith(("$", "-$")):
        yield value.lstrip("-$")
