"""How a game explains a fight: what an option does, who stands where, and what a die came to.

Every method has a default, so a game overrides only what it has more to say about. None of them
is given a sealed pick, and none changes the fight.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from tracker.model.facts import Rolled
from tracker.model.fighter import Effect, Fighter
from tracker.model.questions import Choice
from tracker.model.state import State
from tracker.model.text import Msg, Num, Sum

G = TypeVar("G")

Sign = Literal["≤", "<"]
TieKind = Literal["melee", "apart", "shot", "hold"]
"""`apart` is for one who cannot strike the other yet, for want of reach or from too far."""


class Outlook(Struct, frozen=True):
    """What taking an option or an offer would do."""

    effect: Msg | None = None
    """One short line."""
    threshold: Sum | None = None
    """The number that the fighter would then roll under."""
    remedy: Msg | None = None
    """For a refused choice: why it is refused, and what to do about it."""


class Tie(Struct, frozen=True):
    """How one fighter stands towards another, by id."""

    fighter: str
    other: str
    kind: TieKind = "melee"
    note: Msg | None = None
    """A word or two, such as a distance."""


class Reading(Struct, frozen=True):
    """What a roll came to against one foe."""

    against: str
    """The foe's id, or "" for a roll against nobody."""
    threshold: int | None = None
    """None for a roll that is no test, such as damage."""
    passed: bool | None = None
    won: Msg | None = None
    """Set once the roll is known to beat the foe's: by how much, in a word or two."""
    label: Msg | None = None
    """What was rolled, where the roll's own prompt is too long or says too much."""


class Explainer(Generic[G]):
    def __init__(self, game: G) -> None:
        self.game = game

    def sign(self) -> Sign:
        """How the dice must compare with a threshold to pass."""
        return "≤"

    def option(self, state: State, fighter: Fighter, choice: Choice) -> Outlook:
        """For one of the fighter's options, before the reveal."""
        return Outlook()

    def offer(self, state: State, fighter: Fighter, choice: Choice) -> Outlook:
        """For one of the choices of the open question."""
        return Outlook()

    def cause(self, state: State) -> Msg | None:
        """What has led to the open question, where its prompt does not say."""
        return None

    def effect(self, effect: Effect) -> Msg | None:
        """What an effect of the rules does."""
        return None

    def flag(self, flag: Msg) -> Msg | None:
        """What one of the flags of a card, or the note of a tie, means."""
        return None

    def badly_hurt(self, fighter: Fighter) -> bool:
        """Whether the fighter is in a worse way than `Game.health` alone would suggest."""
        return False

    def ties(self, state: State) -> Iterable[Tie]:
        """Who is on whom. By default, each fighter is in melee with their target."""
        targets = ((fighter, state.target_of(fighter)) for fighter in state.fighting)
        return [Tie(fighter.id, target.id) for fighter, target in targets if target]

    def readings(self, state: State, roll: Rolled, rolls: Sequence[Rolled]) -> Iterable[Reading]:
        """One for each foe that the roll counts against.

        `state` is the fight as the dice fell, and `rolls` all those of the exchange so far. By
        default a roll is made against the fighter's target, and it is a test if its prompt has
        a number named `most`, which the dice must not exceed.
        """
        against = state.fighters[roll.fighter].target
        most, test = roll.prompt.args.get("most"), roll.prompt.args.get("test")
        if not isinstance(most, Num):
            return [Reading(against)]
        label = test if isinstance(test, Msg) else None
        return [Reading(against, most.value, sum(roll.faces) <= most.value, label=label)]
