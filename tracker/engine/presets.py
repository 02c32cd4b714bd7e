"""Presets: named sets of house settings that a game offers in place of its defaults."""

from collections.abc import Sequence

from msgspec import Struct

from tracker.model.fighter import Data
from tracker.model.names import clean, fold_id
from tracker.model.text import Msg, msg
from tracker.reading.fields import Field
from tracker.reading.section import Section

NO_PRESET = "none"
"""Turns off a preset that an earlier rule file chose."""


class Preset(Struct, frozen=True):
    id: str
    label: Msg
    help: Msg
    """One sentence on what it changes."""
    settings: Data
    """The values that replace the defaults. Any other key of `[rules]` wins over them."""
    recommended: bool = False
    """The encounter builder and the home screen's examples start with it."""


def preset_field(presets: Sequence[Preset]) -> Field:
    """The `preset` key of `[rules]`, to read a file or to build a form."""
    labels = {each.id: each.label for each in presets} | {NO_PRESET: msg("no preset")}
    return Field(
        "preset",
        "id",
        msg("Preset"),
        NO_PRESET,
        choices=tuple(labels),
        aliases=dict.fromkeys(("aucun", "off"), NO_PRESET),
        labels=labels,
    )


def chosen_preset(presets: Sequence[Preset], sections: Sequence[Section]) -> Preset | None:
    """The preset named by the last of these `[rules]` tables that names one."""
    field, chosen = preset_field(presets), NO_PRESET
    for section in sections:
        if (written := section.raw(field.key)) is None:
            continue
        if presets or fold_id(str(written)) == NO_PRESET:
            chosen = section.get(field)
        else:
            name = clean(str(written)[:40])
            section.fault(field.key, msg('this game has no preset, so no "{name}"', name=name))
    return next((each for each in presets if each.id == chosen), None)
