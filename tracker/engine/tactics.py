"""What a game tells the autopilot: what each pick is worth, which offers to take, whom to fight.

This default knows only `Game.odds`. A game that knows better returns a subclass from
`Game.tactics`. Every method is a pure function of its arguments, and sees no sealed pick.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import ClassVar, Protocol

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.odds import Odds
from tracker.engine.settings import Settings
from tracker.model.fighter import Fighter
from tracker.model.questions import Choice, Question
from tracker.model.state import State
from tracker.model.text import Msg

Payoffs = Sequence[Sequence[float]]
"""What a fighter gains, in any one unit: a row for each own option, a column for the foe's."""

NEVER = -9.0
"""The payoff of an option that must not be taken. Felling a foe is worth about 1."""
LOYALTY = 0.6
"""The appeal of the present target. Wounds count up to 1, so targets seldom change."""


class Temper(Struct, frozen=True, cache_hash=True):
    """How much a temperament cares. At 1 and 1, a fighter gains what the foe loses."""

    dealt: float = 1
    taken: float = 1
    thrift: float = 1
    """How much it cares about keeping what could be spent."""
    nerve: float = 0
    """With no more than this share of health left, the fighter only tries to survive."""
    tricks: bool | None = None
    """Whether to try a game's feints and dirty tricks. None leaves it to the fighter's sheet."""


class _Game(Protocol):
    """What the default tactics need of a Game. A subclass declares `game` with its own type."""

    settings: Settings

    def health(self, fighter: Fighter) -> tuple[int, int]: ...
    def odds(self, state: State, a: Fighter, b: Fighter) -> Mapping[tuple[str, str], Odds]: ...


class Tactics:
    odds_note: ClassVar[Msg | None] = None
    """Shown under a grid of odds, if what it counts needs saying."""
    variety: ClassVar[float] = 0
    """An option whose worst payoff is within this of the best mix's is picked now and then too."""

    def __init__(self, game: _Game) -> None:
        self.game = game
        self._weaknesses: dict[str, tuple[Fighter, float]] = {}

    def payoffs(
        self, state: State, fighter: Fighter, legal: Sequence[Choice], temper: Temper
    ) -> Payoffs | None:
        """A row for each of `legal`, against the target. None or BadInput means a random pick.

        A table that is returned again, as the same object, must be for the same options and tastes.
        """
        if not (foe := state.target_of(fighter)):
            return None
        odds = self.odds(state, fighter, foe)
        # A point of damage matters more to the one who has fewer left.
        dealt = temper.dealt / max(1, self.health_at_close(foe))
        taken = temper.taken / max(1, self.health_at_close(fighter)) * (foe.target == fighter.id)
        rows: dict[str, list[float]] = {}
        for (own, _), cell in odds.items():
            gain = dealt * float(cell.a_damage) - taken * float(cell.b_damage)
            rows.setdefault(own, []).append(gain)
        if any(option.id not in rows for option in legal):
            return None
        return [rows[option.id] for option in legal]

    def taste(self, state: State, option: Choice) -> float:
        """The weight of an option that is as good as the best mix, whose own weight is 1."""
        return 1

    def answer(
        self, state: State, fighter: Fighter, question: Question, temper: Temper
    ) -> Choice | None:
        """One of the question's choices, or None to pass or take the default."""
        return None

    def target(
        self, state: State, fighter: Fighter, foes: Sequence[Fighter], temper: Temper
    ) -> Fighter:
        """The foe with the most appeal, or the first of those who have as much."""
        return max(foes, key=lambda foe: self.appeal(state, fighter, foe, temper))

    def appeal(self, state: State, fighter: Fighter, foe: Fighter, temper: Temper) -> float:
        """How good a target a foe is: high for an assailant, and for one who is nearly finished."""
        known = self._weaknesses.get(foe.id)
        if known is None or known[0] is not foe:  # every foe asks, so it is worked out once
            falls_anyway = foe.health_per_close < 0 and not self.health_at_close(foe)
            known = self._weaknesses[foe.id] = foe, -1 if falls_anyway else 1 - self.vigour(foe)
        return (
            temper.dealt * known[1]
            + temper.taken * (foe.target == fighter.id)
            + LOYALTY * (fighter.target == foe.id)
        )

    def odds(self, state: State, fighter: Fighter, foe: Fighter) -> Mapping[tuple[str, str], Odds]:
        """The game's, were the two on each other."""
        duel = facing(state, fighter.id, foe.id)
        return self.game.odds(duel, duel.fighters[fighter.id], duel.fighters[foe.id])

    def vigour(self, fighter: Fighter) -> float:
        """The share of health that will be left after this close, if no blow lands."""
        return self.health_at_close(fighter) / max(1, self.game.health(fighter)[1])

    def health_at_close(self, fighter: Fighter) -> int:
        """The health that the fighter's effects will leave after this close, if no blow lands."""
        return after_effects(fighter, *self.game.health(fighter))


def after_effects(fighter: Fighter, left: int, full: int) -> int:
    """Where health that now stands at `left` out of `full` will be once effects have moved it."""
    change = fighter.health_per_close
    return max(0, min(left + change, max(left, full))) if change else left


def facing(state: State, a: str, b: str) -> State:
    """The fight as it stands, before any pick, with these two in it and on each other."""
    turned = {
        one: replace(state.fighters[one], target=other, hidden=False)
        for one, other in ((a, b), (b, a))
    }
    return replace(
        state,
        fighters=state.fighters | turned,
        picks={},
        revealed=False,
        options={},
        scratch={},
        pause=None,
    )
