"""A fighter among foes: the payoff of each pick, and the worth of each offer after the reveal."""

from collections.abc import Collection, Hashable, Sequence
from math import inf
from operator import gt
from typing import Any, Literal

from tracker.engine.tactics import NEVER, Payoffs, Temper
from tracker.systems.nightprowler.odds.staging import Spends
from tracker.systems.nightprowler.rules.catalogue import Cost, Technique
from tracker.systems.nightprowler.tactics import worth
from tracker.systems.nightprowler.tactics.character import is_trick
from tracker.systems.nightprowler.tactics.matchup import Matchup

Quicker = Literal["fighter", "foe", ""]
"""Which of the two may change to an Attitude after the reveal."""
Reply = tuple[Technique | None, Spends]
"""A foe's option, and what that foe has declared."""


class Situation:
    """The first matchup is with the fighter's target, the others with those who threaten too."""

    def __init__(
        self,
        matchups: Sequence[Matchup],
        temper: Temper,
        tricky: bool,
        first_passe: bool,
        patient: bool,
        coup_bas: bool,
    ) -> None:
        """`coup_bas` says whether the fighter would play one on the target."""
        self.duel, *self.others = self.matchups = matchups
        self._temper, self.tricky, self._first_passe = temper, tricky, first_passe
        duel, threat = self.duel, sum([each.taken for each in self.others])
        weight = duel.tilt(threat, patient)
        # The fight ends when either has taken enough blows.
        hits_taken = sum([each.hits[1] for each in matchups if each.aimed_at])
        pace = max(duel.hits[0] / duel.theirs.to_fell, hits_taken / duel.own.to_fell)
        to_go = min(worth.LONGEST, max(0, 1 / max(pace, 1e-6) - 1))
        for each in matchups:
            each.look_ahead(weight, to_go, coup_bas)
        self.remembered: dict[Hashable, Any] = {}

    def payoffs(
        self,
        options: Sequence[Technique],
        replies: Sequence[Technique | None],
        plain: Technique,
        quicker: Quicker,
        shunned: Collection[str],
    ) -> Payoffs:
        """The other foes are taken to pick `plain`. What is `shunned` is a last resort."""
        duel, temper = self.duel, self._temper
        wanted = [e for e in options if e.id not in shunned and self._would_pick(e)] or options
        costs = map(self._cost, replies)
        savings = [temper.dealt * duel.theirs.price(each) if each else 0 for each in costs]
        rows = []
        for own in wanted:
            aside = -duel.price(self._cost(own))
            for other in self.others:
                aside += other.outcome(own, plain)
            cells = zip(replies, savings, strict=True)
            rows.append([duel.outcome(own, theirs) + saved + aside for theirs, saved in cells])
        if quicker == "fighter":
            reacting = _with_reactions(rows, wanted, temper.thrift)
            # An option that would be dropped whatever the foe picks only wastes a Réaction.
            rows = [
                [-inf] * len(row) if all(map(gt, new, row)) else new
                for row, new in zip(rows, reacting, strict=True)
            ]
        elif quicker == "foe":
            rows = _seen_by_the_foe(_with_reactions(_seen_by_the_foe(rows), replies, 1))
        scaled = {
            own.id: tuple([max(NEVER + 1, gain / worth.FELLED_FOE) for gain in row])
            for own, row in zip(wanted, rows, strict=True)
        }
        return tuple([scaled.get(each.id) or (NEVER,) * len(replies) for each in options])

    def outcome(
        self, own: Technique | None, spends: Sequence[Spends], replies: Sequence[Reply]
    ) -> float:
        """Once every option is known. `spends` are the fighter's own, against each foe."""
        cells = zip(self.matchups, spends, replies, strict=True)
        return sum([e.outcome(own, theirs, (ours, said)) for e, ours, (theirs, said) in cells])

    def _would_pick(self, option: Technique) -> bool:
        if option.lost:  # it would stop the table to ask the GM what it does
            return False
        if option.id == "mouvement":
            return any(each.moving_helps for each in self.matchups) or option.effect != ""
        return self.tricky or not is_trick(option)

    def _cost(self, option: Technique | None) -> Cost:
        """What is paid whatever the dice say."""
        return option.price(self._first_passe) if option and not option.pay_on_second else {}


def _with_reactions(
    rows: list[list[float]], options: Sequence[Technique | None], thrift: float
) -> list[list[float]]:
    """One who may react never does worse than with the best Attitude, less the CI."""
    fallbacks = [
        [gain - thrift * option.reaction_cost * worth.CERCLES["ci"] for gain in row]
        for option, row in zip(options, rows, strict=True)
        if option and option.reaction
    ]
    return [list(map(max, row, *fallbacks)) for row in rows] if fallbacks else rows


def _seen_by_the_foe(rows: list[list[float]]) -> list[list[float]]:
    return [[-gain for gain in column] for column in zip(*rows, strict=True)]
