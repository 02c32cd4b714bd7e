"""What a fighter brings from an earlier evening besides tracks, and healing as days go by."""

from collections.abc import Iterable
from typing import Any

from tracker.model import limits
from tracker.model.errors import BadInput
from tracker.model.fighter import Data, Effect
from tracker.model.names import find_id
from tracker.model.text import msg
from tracker.reading.fields import Field
from tracker.reading.section import Section

HOURS_A_DAY = 24
HEALING_PER_DAY = Field(
    "healing_per_day",
    "int",
    msg("Health regained in a day"),
    1,
    help=msg("What each full day of rest between two fights gives back."),
)
"""For the `setting_fields` of a game that keeps the default `Game.recover`."""

COUNTERS = Field(
    "counters",
    "custom",
    msg("Counters"),
    help=msg("Numbers of your own, such as: bolts = 12, torches = 3"),
)
EFFECTS = Field(
    "effects",
    "custom",
    msg("Effects"),
    help=msg("The effects that are on the fighter as the fight starts, with commas between them."),
)
ORIGIN = Field("library_id", "text", msg("Library entry"), "")
"""The id of a fighter of the library. In an encounter the builder adds `@` and a checksum of that
fighter's sheet, to notice later that it has changed."""
REMEMBERED = Field(
    "remembered",
    "bool",
    msg("Remembered"),
    False,
    help=msg("This NPC keeps its wounds from one fight to the next, as the characters do."),
)

_EFFECT_ID = Field("id", "name", msg("Effect"), "", required=True)
_EFFECT_NUMBERS = (
    Field("left", "int", msg("Exchanges left"), low=1),
    Field("mod", "int", msg("Modifier to rolls"), 0, low=-limits.NUMBER),
    Field("each", "int", msg("Health at each close"), 0, low=-limits.NUMBER),
)


def read_lasting(section: Section, own_keys: Iterable[str], known_effects: Iterable[str]) -> Data:
    """The `counters`, `effects` and `origin` of a Fighter. A game's own key of that name wins."""
    taken, found = set(own_keys), dict[str, Any]()
    if COUNTERS.key not in taken:
        found["counters"] = _read_counters(section.child(COUNTERS.key))
    if EFFECTS.key not in taken:
        found["effects"] = _read_effects(section, list(known_effects))
    if REMEMBERED.key not in taken:
        section.get(REMEMBERED)  # only the library acts on it
    return found | {"origin": section.get(ORIGIN).partition("@")[0]}


def effect_as_written(effect: Effect) -> str | Data:
    """One item of `effects`: an id, or a table if the effect has numbers."""
    values = {field.key: getattr(effect, field.key) for field in _EFFECT_NUMBERS}
    numbers = {key: value for key, value in values.items() if value}
    return {"id": effect.id, **numbers} if numbers else effect.id


def _read_counters(section: Section) -> dict[str, int]:
    counters = {}
    for label in section:
        try:
            name = _EFFECT_ID.convert(label)
        except BadInput as error:
            section.fault(label, error.cause)
        else:
            counters[name] = section.get(Field(label, "int", COUNTERS.label, 0, low=-limits.NUMBER))
    return counters


def _read_effects(section: Section, known: list[str]) -> tuple[Effect, ...]:
    written = section.raw(EFFECTS.key) or []
    if isinstance(written, str):
        written = [word for word in written.split(",") if word.strip()]
    effects = {}
    for index, item in enumerate(written if isinstance(written, list) else [written]):
        path = (*section.path, EFFECTS.key, index)
        table = Section(item if isinstance(item, dict) else {"id": item}, section.source, path)
        word, numbers = table.get(_EFFECT_ID), table.read(_EFFECT_NUMBERS)
        table.finish()
        if effect_id := find_id(word, known) or word.lower():
            effects[effect_id] = Effect(effect_id, **numbers)
    return tuple(effects.values())
