"""One fighter, in terms that every game shares."""

from typing import Any, Literal

from msgspec import Struct

Status = Literal["active", "down", "dead", "gone"]

Data = dict[str, Any]
"""A game's own values. JSON only (lists, never tuples), so that they come back equal."""


class Effect(Struct, frozen=True, omit_defaults=True):
    id: str
    left: int | None = None
    """Exchanges to go, or None until it is cleared."""
    source: str = ""
    """The fighter who caused it."""
    fresh: bool = False
    """Started by this exchange's result, so its timer waits for the next."""


class Modifier(Struct, frozen=True):
    """A situational bonus or malus from the GM."""

    value: int
    left: int


class Fighter(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    side: str
    tracks: dict[str, int]
    """What is left."""
    full: dict[str, int]
    """Each track when he is unhurt and rested."""
    sheet: Data
    """What the game made of `written`, defaults included."""
    written: Data = {}
    """The game's keys as the GM gave them, to edit or copy him from."""
    marks: Data = {}
    """What the rules remember about him."""
    status: Status = "active"
    target: str = ""
    effects: tuple[Effect, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    player: bool = False
    types_dice: bool = False
    hidden: bool = False
    """He has not appeared yet: he takes no part, and no player knows of him."""
    autopilot: str = ""
    """The temperament that plays him, if any."""
    note: str = ""
    """The GM's private note."""

    @property
    def fighting(self) -> bool:
        return self.status == "active" and not self.hidden

    @property
    def modifier(self) -> int:
        """The GM's situational modifiers, added up."""
        return sum(each.value for each in self.modifiers)

    def effect(self, effect_id: str) -> Effect | None:
        for effect in self.effects:
            if effect.id == effect_id:
                return effect
        return None

    def has(self, effect_id: str) -> bool:
        return self.effect(effect_id) is not None
