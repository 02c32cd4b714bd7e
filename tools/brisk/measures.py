"""The preset's goals, and how a set of house settings does on them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from statistics import median
from typing import NamedTuple

from tools.brisk import matchups
from tools.brisk.matchups import Fights, Table
from tracker.analysis.autopilot import Autopilot
from tracker.analysis.simulation import opening, play_out
from tracker.engine.encounter import Encounter
from tracker.engine.game import Game
from tracker.engine.roster import read_roster
from tracker.model.facts import Chose, Revealed
from tracker.model.fighter import Fighter
from tracker.model.questions import Choice
from tracker.model.state import State
from tracker.reading.section import Section
from tracker.systems.nightprowler import Nightprowler

MANOEUVRES = ("coup-bas", "bluff", "ruse")
ENOUGH = 20
"""An option that was legal less often than this in a matchup has not been measured there."""


class Goal(NamedTuple):
    measure: str
    low: float
    high: float
    found: Mapping[str, float]
    """By matchup, or by option."""

    @property
    def misses(self) -> dict[str, float]:
        return {key: each for key, each in self.found.items() if not self.low <= each <= self.high}

    @property
    def distance(self) -> float:
        """0 if it is met. Each miss adds how far it is from the goal, as a share of the bound."""
        bounds = ((e, self.low if e < self.low else self.high) for e in self.misses.values())
        return sum(abs(each - bound) / bound for each, bound in bounds)


class Watched(Autopilot):
    """Counts how often each option is legal, and how often it is in the mix."""

    def __init__(self) -> None:
        super().__init__()
        self.legal, self.in_mix = Counter[str](), Counter[str]()

    def mix(
        self, game: Game, seen: State, fighter: Fighter, legal: Sequence[Choice]
    ) -> Mapping[str, float]:
        mix = super().mix(game, seen, fighter, legal)
        self.legal.update(mix.keys())
        self.in_mix.update(option for option, share in mix.items() if share)
        return mix


class Trial:
    """Every matchup played under these settings, with everybody on `balanced`."""

    def __init__(self, settings: Table, fights: int) -> None:
        top = Section({"rules": dict(settings)})
        self._game, self._fights = Nightprowler(Nightprowler.read_rules([top])), fights
        top.source.raise_faults()
        self._pilot = Watched()
        self._picks, self._manoeuvres = Counter[str](), Counter[str]()
        self.best_use: dict[str, tuple[float, str]] = {}
        """By option: its highest share of the times that it was legal, and in which matchup."""

    def goals(self) -> list[Goal]:
        duels = {name: median(n for n, _ in ends) for name, ends in self.play(matchups.equals())}
        crowds = {name: median(n for n, _ in ends) for name, ends in self.play(matchups.crowds())}
        wins = {
            name: 100 * sum(side == "A" for _, side in ends) / len(ends)
            for name, ends in self.play(matchups.unequals(), times=3)
        }
        list(self.play(matchups.specialists(), times=2))
        techniques = self._game.catalogue.techniques
        use = {k: self.best_use.get(k, (0, ""))[0] for k, e in techniques.items() if not e.lost}
        picked = self._picks + self._manoeuvres
        shares = {key: 100 * count / self._picks.total() for key, count in picked.items()}
        return [
            Goal("median duel of equals, in Passes", 4, 9, duels),
            Goal("median fight of seven to ten, in Passes", 0, 14, crowds),
            Goal("compétence 15 against 11, % won", 65, 95, wins),
            Goal("each option in its best matchup, % in the mix when legal", 5, 100, use),
            Goal("each option or Manoeuvre, % of all picks", 0, 50, shares),
        ]

    def play(self, fights: Fights, times: int = 1) -> Iterator[tuple[str, list[tuple[int, str]]]]:
        """For each matchup, the length of each fight and the side that won it."""
        game, pilot = self._game, self._pilot
        for name, tables in fights.items():
            roster = read_roster(game, Section({"fighter": deepcopy(tables)}).children("fighter"))
            start, ends = opening(Encounter(name, game, tuple(roster))), []
            pilot.legal.clear()
            pilot.in_mix.clear()
            for seed in range(self._fights * times):
                fight = play_out(start, game, pilot, seed)
                standing = fight.state.fighting if fight.state.over else []
                ends.append((fight.state.exchange, standing[0].side if standing else ""))
                for fact in fight.facts:
                    if type(fact) is Revealed:
                        self._picks.update(each.option for each in fact.picks.values())
                    elif type(fact) is Chose and fact.id in MANOEUVRES:
                        self._manoeuvres[fact.id] += 1
            for option, legal in pilot.legal.items():
                use = (100 * pilot.in_mix[option] / legal, name)
                if legal >= ENOUGH and use > self.best_use.get(option, (0, "")):
                    self.best_use[option] = use
            yield name, ends
