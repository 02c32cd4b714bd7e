"""What many fights add up to. Only whole counts are kept, so the order of adding is no matter."""

from collections import Counter
from collections.abc import Iterable
from math import sqrt
from typing import Any, Self

from msgspec import Struct, field

from tracker.model.facts import Fact, Tracked
from tracker.model.state import State

_Z = 1.959964
"""Standard deviations on either side of a 95% interval."""


class Share(Struct, frozen=True):
    """A proportion, and its 95% confidence interval."""

    value: float
    low: float
    high: float


def share(count: int, total: int) -> Share:
    """Wilson's interval, which stays honest at 0 and at `total`."""
    centre = (count + _Z**2 / 2) / (total + _Z**2)
    spread = _Z * sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    value = count / total
    return Share(value, max(0, min(value, centre - spread)), min(1, max(value, centre + spread)))


class FighterReport(Struct, frozen=True):
    name: str
    side: str
    player: bool
    falls: int
    """The fights that this fighter ended down or dead."""
    deaths: int
    spent: dict[str, int]
    """By track, over all the fights."""


class Report(Struct, frozen=True):
    fights: int
    seed: int
    wins: dict[str, int]
    """For every side, in roster order."""
    unfinished: int
    """The draws that were called off. In the others, nobody was left standing."""
    lengths: dict[int, int]
    """How many fights lasted each number of exchanges, shortest first."""
    fighters: tuple[FighterReport, ...]

    @property
    def draws(self) -> int:
        return self.fights - sum(self.wins.values())

    @property
    def mean_length(self) -> float:
        return sum(length * count for length, count in self.lengths.items()) / self.fights

    def share(self, count: int) -> Share:
        return share(count, self.fights)

    def as_json(self) -> dict[str, Any]:
        shares = {side: self.share(wins) for side, wins in self.wins.items()}
        return {
            "fights": self.fights,
            "seed": self.seed,
            "wins": self.wins,
            "intervals": {side: [round(e.low, 4), round(e.high, 4)] for side, e in shares.items()},
            "draws": self.draws,
            "unfinished": self.unfinished,
            "lengths": {str(length): count for length, count in self.lengths.items()},
            "fighters": [
                {
                    "name": each.name,
                    "side": each.side,
                    "player": each.player,
                    "falls": each.falls,
                    "deaths": each.deaths,
                    "spent": each.spent,
                }
                for each in self.fighters
            ],
        }


class Tally(Struct):
    """The counts so far. Each worker fills one for each batch of fights."""

    wins: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    endings: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By fighter and status."""
    spent: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By fighter and track."""
    unfinished: int = 0

    @property
    def fights(self) -> int:
        return self.lengths.total()

    def count(self, end: State, facts: Iterable[Fact]) -> None:
        self.lengths[end.exchange] += 1
        self.endings.update((each.id, each.status) for each in end.fighters.values())
        if not end.over:
            self.unfinished += 1
        elif standing := end.fighting:
            self.wins[standing[0].side] += 1
        for fact in facts:
            if type(fact) is Tracked and fact.cause == "spend":
                self.spent[fact.fighter, fact.track] -= fact.change

    def __iadd__(self, other: Self) -> Self:
        self.wins.update(other.wins)
        self.lengths.update(other.lengths)
        self.endings.update(other.endings)
        self.spent.update(other.spent)
        self.unfinished += other.unfinished
        return self

    def report(self, start: State, seed: int) -> Report:
        fighters = tuple(
            FighterReport(
                each.name,
                each.side,
                each.player,
                falls=self.endings[each.id, "down"] + self.endings[each.id, "dead"],
                deaths=self.endings[each.id, "dead"],
                spent={key: n for key in each.tracks if (n := self.spent[each.id, key])},
            )
            for each in start.fighters.values()
        )
        wins = {each.side: self.wins[each.side] for each in fighters}
        lengths = dict(sorted(self.lengths.items()))
        return Report(self.fights, seed, wins, self.unfinished, lengths, fighters)
