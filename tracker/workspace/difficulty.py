"""How hard an encounter is for the players, from fights played with everybody on autopilot."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from threading import Lock

from msgspec import Struct

from tracker.engine.encounter import Encounter
from tracker.model.text import Msg, msg

MOST_FIGHTERS = 60
"""A fight cannot be stopped halfway, and a bigger one would hold up the start of the real one."""
_WORDS = (msg("Easy"), msg("Fair"), msg("Hard"), msg("Deadly"))
_one_at_a_time = Lock()


class Difficulty(Struct, frozen=True):
    fights: int
    side: str
    """The players' side, or the first."""
    wins: float
    low: float
    high: float
    """With `low`, the 95% interval of `wins`."""
    exposed: str
    """The one of that side who falls most often."""
    falls: float

    @property
    def level(self) -> int:
        """From 1, easy, to 4, deadly."""
        if self.wins >= 0.95 and self.falls < 0.25:
            return 1
        return 2 if self.wins >= 0.75 else 3 if self.wins >= 0.4 else 4

    @property
    def word(self) -> Msg:
        return _WORDS[self.level - 1]


def can_estimate(encounter: Encounter) -> bool:
    fighters = encounter.fighters
    return len({each.side for each in fighters}) > 1 and len(fighters) <= MOST_FIGHTERS


def estimates(
    encounter: Encounter, rounds: Iterable[int], check: Callable[[], None]
) -> Iterator[Difficulty]:
    """A better figure after each round of fights. `check` may raise to give up."""
    from tracker.analysis.report import share  # the home screen opens without the analysis
    from tracker.analysis.simulation import simulate

    side = next((each for each in encounter.fighters if each.player), encounter.fighters[0]).side
    fights, wins, falls = 0, 0, Counter[str]()
    for seed, more in enumerate(rounds):
        with _one_at_a_time:
            check()
            report = simulate(encounter, more, seed, workers=1, progress=lambda _done: check())
        fights, wins = fights + report.fights, wins + report.wins[side]
        falls.update({each.name: each.falls for each in report.fighters if each.side == side})
        won, (exposed, fallen) = share(wins, fights), falls.most_common(1)[0]
        yield Difficulty(fights, side, won.value, won.low, won.high, exposed, fallen / fights)
