"""What a pair of options leads to, for each écart, whatever the two thresholds turn out to be.

An outline is read from the functions that play a Passe. Wounds, numbers and effects only move the
thresholds, so one outline serves for the whole of a fight, and for every fight like it.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from msgspec import Struct

from tracker.model.fighter import Fighter
from tracker.systems.nightprowler.odds.staging import Spends, contests_between, staged
from tracker.systems.nightprowler.passe.contests import Contest, Passe
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.passe.thresholds import Roll, edges, option_terms, roll_of
from tracker.systems.nightprowler.passe.wins import NOTHING, Blow, Earned, blow, earned

WIDEST = 64
"""An écart beyond this is taken to earn what this one does."""


class Band(Struct, frozen=True):
    """What a win earns, from the écart `low` up to but not including `high`."""

    low: int
    high: int
    earned: Earned
    blow: Blow | None


class Roller(Struct, frozen=True):
    side: int
    """0 for the first of the two fighters, 1 for the other."""
    roll: Roll
    modifier: int
    """What the two options add to the threshold."""
    edges: tuple[int, int, int]
    wins: tuple[Band, ...]
    on_failure: Earned
    on_beaten_success: Earned


class Bout(Struct, frozen=True):
    rollers: tuple[Roller, ...]
    second_of: int | None = None
    """For a second attack, the side that must have earned it."""
    early: bool = False
    """Its damage lands before that of the other bouts."""


def outline(
    scene: Scene,
    two: tuple[Fighter, Fighter],
    options: tuple[str | None, str | None],
    spends: tuple[Spends, Spends],
) -> tuple[Bout, ...]:
    """A Coup bas is counted with each option that allows one. Its worth may then be left out."""
    picks, notes = staged(scene, two, options, spends)
    for fighter in two:
        technique = scene.catalogue.techniques.get(picks.get(fighter.id, ""))
        if technique and technique.kind != "attack":
            notes[f"spends/{fighter.id}"]["coup-bas"] = {"id": "coup-bas"}
    passe = Passe(scene, picks, notes)
    bouts = [_bout(passe, two, each) for each in contests_between(passe, (two[0].id, two[1].id))]
    for side in sorted({e.side for bout in bouts for e in bout.rollers if _may_strike_again(e)}):
        second = _bout(passe, two, passe.second_attack(two[side], two[1 - side]))
        bouts.append(Bout(second.rollers, second_of=side))
    return tuple(bouts)


def _bout(passe: Passe, two: tuple[Fighter, Fighter], contest: Contest) -> Bout:
    rollers = (_roller(passe, contest, *each, two) for each in contest.rollers)
    return Bout(tuple(rollers), early=passe.lands_first(contest))


def _roller(
    passe: Passe, contest: Contest, fighter: Fighter, other: Fighter, two: tuple[Fighter, Fighter]
) -> Roller:
    def on_win(ecart: int) -> Earned:
        return earned(passe, contest, fighter, other, ecart, True)

    wins = (
        Band(low, high, won, _shared(blow(passe, fighter, other, won.hit)[0]) if won.hit else None)
        for low, high, won in _bands(on_win)
        if won != NOTHING
    )
    return Roller(
        int(fighter.id == two[1].id),
        roll_of(passe, contest, fighter),
        sum(term.value for term in option_terms(passe, contest, fighter, other)),
        edges(passe, contest, fighter, other),
        tuple(wins),
        earned(passe, contest, fighter, other, None, False),
        earned(passe, contest, fighter, other, None, True),
    )


@lru_cache(maxsize=1024)
def _shared(struck: Blow) -> Blow:
    """One object for equal blows, which a dictionary then finds without comparing them."""
    return struck


def _bands(on_win: Callable[[int], Earned]) -> Iterator[tuple[int, int, Earned]]:
    """A wider win never earns what a narrower one stopped earning, so a search finds each step."""
    low, widest = 0, on_win(WIDEST - 1)
    while (won := on_win(low)) != widest:
        high = bisect_left(range(WIDEST), True, low, key=partial(_differs, on_win, won))
        yield low, high, won
        low = high
    yield low, WIDEST, widest


def _differs(on_win: Callable[[int], Earned], won: Earned, ecart: int) -> bool:
    return on_win(ecart) != won


def _may_strike_again(roller: Roller) -> bool:
    return roller.on_failure.second or any(each.earned.second for each in roller.wins)
