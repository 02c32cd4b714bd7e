"""What each fighter did and suffered, counted from the facts that still stand.

Damage is measured on the game's own `health`, as the chart is. So for every fighter, the health
at the start, less the damage taken, plus what was healed, is the health at the end.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct, field
from msgspec.structs import replace

from tracker.engine.game import Game
from tracker.model import facts
from tracker.model.evolve import evolve
from tracker.model.fighter import Fighter
from tracker.model.timeline import Moment


class Tally(Struct):
    hits: int = 0
    dealt: int = 0
    taken: int = 0
    healed: int = 0
    lost: Counter[str] = field(default_factory=Counter)
    """What was suffered on the tracks that are no part of health, by track."""
    spent: Counter[str] = field(default_factory=Counter)
    """What was paid, or what a rule took from a pool, by track."""


def tallies(moments: Iterable[Moment], game: Game) -> defaultdict[str, Tally]:
    """By fighter id. `moments` begins with the start of the fight."""
    start, *later = moments
    counting, state = _Counting(game), start.state
    for fact in (fact for moment in later for fact in moment.action.facts):
        before, state = state, evolve(state, fact)
        if isinstance(fact, facts.Tracked | facts.Became | facts.Edited):
            counting.change(fact, before.fighters[fact.fighter], state.fighters[fact.fighter])
        else:
            counting.note(fact)
    return counting.tallies


class _Counting:
    def __init__(self, game: Game) -> None:
        self.tallies: defaultdict[str, Tally] = defaultdict(Tally)
        self._game = game
        self._hit_by: dict[str, str] = {}
        """The author of each hit that has cost nothing yet. It may kill with no track moving."""
        self._by_command = False

    def note(self, fact: facts.Fact) -> None:
        match fact:
            case facts.Hit():
                self.tallies[fact.attacker].hits += 1
                self._hit_by[fact.target] = fact.attacker
                self._by_command = False
            case facts.Closed():
                self._hit_by.clear()
            case facts.Ordered() | facts.Resumed():
                self._by_command = isinstance(fact, facts.Ordered)

    def change(self, fact: facts.Fact, before: Fighter, after: Fighter) -> None:
        tally = self.tallies[after.id]
        loss = self._game.health(before)[0] - self._game.health(after)[0]
        if loss < 0:
            tally.healed -= loss
        elif loss > 0:
            tally.taken += loss
            if (author := self._author(fact, after.id)) not in ("", after.id):
                self.tallies[author].dealt += loss
        if isinstance(fact, facts.Tracked) and fact.change < 0:
            self._count_track(tally, fact, after)

    def _author(self, fact: facts.Fact, victim: str) -> str:
        if isinstance(fact, facts.Tracked):
            if self._hit_by.get(victim) == fact.by:
                del self._hit_by[victim]
            return fact.by
        return "" if self._by_command else self._hit_by.pop(victim, "")

    def _count_track(self, tally: Tally, loss: facts.Tracked, fighter: Fighter) -> None:
        track = self._game.tracks.get(loss.track)
        if track is None or track.counts_up or self._is_health(fighter, loss.track):
            return
        if loss.cause != "spend" and (track.vital or loss.by or loss.cause == "damage"):
            tally.lost[loss.track] -= loss.change
        elif loss.cause != "gm":
            tally.spent[loss.track] -= loss.change

    def _is_health(self, fighter: Fighter, track: str) -> bool:
        """A game does not list the tracks that make up health, so see if this one moves it."""
        larger = replace(fighter, full=fighter.full | {track: fighter.full[track] + 1})
        return self._game.health(larger)[1] != self._game.health(fighter)[1]
