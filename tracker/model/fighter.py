"""One fighter, in terms that every game shares."""

from typing import Any, Literal

from msgspec import Struct

Status = Literal["active", "down", "dead", "gone"]
Fate = Literal["fled", "surrendered", "removed"]
"""How a fighter came to be `gone`."""
Gender = Literal["", "f", "m"]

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
    mod: int = 0
    """What it adds to the fighter's rolls."""
    each: int = 0
    """What it adds to the main track of health at every close."""
    busy: bool = False
    """It keeps the fighter from picking and acting."""


class Modifier(Struct, frozen=True):
    """A situational bonus or malus from the GM."""

    value: int
    left: int


class Timer(Struct, frozen=True):
    """A private countdown of the GM's."""

    text: str
    left: int
    """How many closes until it speaks up."""


class Fighter(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    side: str
    tracks: dict[str, int]
    """What is left."""
    full: dict[str, int]
    """Each track at its maximum."""
    sheet: Data
    """What the game made of `written`, defaults included."""
    written: Data = {}
    """The game's keys as the GM gave them, for an edit or a copy to start from."""
    marks: Data = {}
    """What the rules remember about this fighter."""
    status: Status = "active"
    target: str = ""
    effects: tuple[Effect, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    player: bool = False
    types_dice: bool = False
    hidden: bool = False
    """A hidden fighter takes no part, and no player knows of it."""
    autopilot: str = ""
    """The temperament that plays this fighter, if any."""
    note: str = ""
    """The GM's private note."""
    alias: str = ""
    """The only name that players know, if the true one is a secret."""
    known_as: tuple[str, int] | None = None
    """The last alias that players saw, folded, and this fighter's number among its bearers."""
    former_names: tuple[str, ...] = ()
    """An alias must hide these too."""
    gender: Gender = ""
    """For the languages whose sentences agree with it."""
    fate: Fate | None = None
    counters: dict[str, int] = {}
    """The GM's own numbers, by label: bolts, torches, a reward."""
    rolled: dict[str, str] = {}
    """The keys of `written` that were given as dice, and those dice."""
    origin: str = ""
    """The id of the library's entry that the fighter was taken from, if any."""
    overdrawn: dict[str, int] = {}
    """The losses that a lowered maximum could not hold. They come back if it is raised again."""

    @property
    def fighting(self) -> bool:
        return self.status == "active" and not self.hidden

    @property
    def modifier(self) -> int:
        """All that the GM has put on the fighter's rolls: modifiers, and the `mod` of effects."""
        return sum(each.value for each in self.modifiers) + sum(each.mod for each in self.effects)

    @property
    def health_per_close(self) -> int:
        """What the effects add to the main track of health at each close. Damage is negative."""
        change = 0
        for effect in self.effects:
            change += effect.each
        return change

    @property
    def busy(self) -> bool:
        """Whether something else takes up this exchange. After a reveal it begins with the next."""
        for effect in self.effects:  # noqa: SIM110 - a generator would slow simulations down
            if effect.busy and not effect.fresh:
                return True
        return False

    def effect(self, effect_id: str) -> Effect | None:
        for effect in self.effects:
            if effect.id == effect_id:
                return effect
        return None

    def has(self, effect_id: str) -> bool:
        return self.effect(effect_id) is not None
