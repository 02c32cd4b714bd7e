"""The autopilot: a temperament, the game's own advice, and the equilibrium of the exchange."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tracker.analysis.equilibrium import equilibrium, varied
from tracker.engine.game import Game
from tracker.engine.tactics import Payoffs, Tactics, Temper
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.questions import Choice, Question
from tracker.model.state import State

TEMPERS: Mapping[str, Temper] = {
    "balanced": Temper(),
    "brute": Temper(taken=0.2, thrift=0.25, tricks=False),
    "cautious": Temper(dealt=0.75, thrift=1.5),
    "coward": Temper(dealt=0.55, nerve=0.5, tricks=True),
}
_TO_WIN = Temper(tricks=True)
_MOST_MIXES = 20_000
MOST_IN_SIGHT = 12
"""Among more foes than this, a fighter sees only the present target and the assailants."""


class _Field:
    """Who faces whom, worked out once for all who choose a target."""

    def __init__(self, state: State) -> None:
        self.fighters, self._fighting = state.fighters, state.fighting
        self._foes: dict[str, list[Fighter]] = {}
        self._aiming_at: dict[str, list[Fighter]] = {}
        for each in self._fighting if len(self._fighting) > MOST_IN_SIGHT else ():
            self._aiming_at.setdefault(each.target, []).append(each)

    def foes_in_sight(self, fighter: Fighter) -> list[Fighter]:
        if (foes := self._foes.get(fighter.side)) is None:
            foes = self._foes[fighter.side] = [e for e in self._fighting if e.side != fighter.side]
        if len(foes) <= MOST_IN_SIGHT:
            return foes
        near = (self.fighters.get(fighter.target), *self._aiming_at.get(fighter.id, ()))
        return [*{e.id: e for e in near if e and e.fighting and e.side != fighter.side}.values()]


class Autopilot:
    """A Pilot for any game. It remembers nothing of a fight: one state gives one answer."""

    def __init__(self) -> None:
        self._tactics: Tactics | None = None
        self._field: _Field | None = None
        self._mixes: dict[int, tuple[Mapping[str, float], Payoffs]] = {}

    def target(self, game: Game, seen: State, fighter: Fighter) -> str:
        if self._field is None or self._field.fighters is not seen.fighters:
            self._field = _Field(seen)
        foes = self._field.foes_in_sight(fighter)
        if len(foes) < 2:
            return foes[0].id if foes else fighter.target
        tactics, temper = self._advisers(game, fighter)
        return tactics.target(seen, fighter, foes, temper).id

    def mix(
        self, game: Game, seen: State, fighter: Fighter, legal: Sequence[Choice]
    ) -> Mapping[str, float]:
        tactics, temper = self._advisers(game, fighter)
        if not (payoffs := _payoffs(tactics, seen, fighter, legal, temper)):
            return {option.id: 1 / len(legal) for option in legal}
        if not tactics.variety:
            return _by_id(legal, equilibrium(payoffs))
        if (known := self._mixes.get(id(payoffs))) is None:
            if len(self._mixes) >= _MOST_MIXES:
                self._mixes = {}
            tastes = [tactics.taste(seen, each) for each in legal]
            shares = varied(payoffs, tastes, tactics.variety)
            # The table is kept too, so that no other object takes its `id`.
            known = self._mixes[id(payoffs)] = _by_id(legal, shares), payoffs
        return known[0]

    def advice(
        self, game: Game, seen: State, fighter: Fighter, legal: Sequence[Choice]
    ) -> tuple[float, ...]:
        """The mix of a fighter who plays to win, and bets on no habit. It may be empty."""
        if len(legal) == 1:
            return (1.0,)
        tactics = self._advisers(game, fighter)[0]
        payoffs = _payoffs(tactics, replace(seen, repeats={}), fighter, legal, _TO_WIN)
        return equilibrium(payoffs) if payoffs else ()

    def answer(
        self, game: Game, seen: State, fighter: Fighter, question: Question
    ) -> Choice | None:
        tactics, temper = self._advisers(game, fighter)
        try:
            return tactics.answer(seen, fighter, question, temper)
        except BadInput:  # as in `_payoffs`
            return None

    def _advisers(self, game: Game, fighter: Fighter) -> tuple[Tactics, Temper]:
        # Tactics keep what they have worked out, which holds for as long as the rules do.
        tactics = self._tactics
        if tactics is None or tactics.game is not game:
            tactics = self._tactics = game.tactics()
        temper = TEMPERS.get(fighter.autopilot) or TEMPERS["balanced"]
        if temper.nerve and tactics.vigour(fighter) <= temper.nerve:
            temper = replace(temper, dealt=0)
        return tactics, temper


def _payoffs(
    tactics: Tactics, seen: State, fighter: Fighter, legal: Sequence[Choice], temper: Temper
) -> Payoffs | None:
    """None if there is no choice to make, or if the game cannot weigh it."""
    try:
        return tactics.payoffs(seen, fighter, legal, temper) if len(legal) > 1 else None
    except BadInput:  # the game has no odds, or none for dice this large
        return None


def _by_id(legal: Sequence[Choice], shares: Sequence[float]) -> dict[str, float]:
    return {option.id: share for option, share in zip(legal, shares, strict=True)}
