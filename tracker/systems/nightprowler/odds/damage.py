"""What a blow deals, in exact figures, without going through every total of its two rolls."""

from bisect import bisect_left
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise

from tracker.model.dice import Dice
from tracker.systems.nightprowler.passe.wins import Blow

_ways = lru_cache(maxsize=256)(Dice.ways)


def most(struck: Blow) -> int:
    return struck.damage(struck.dice.most, struck.extra.most)


@lru_cache(maxsize=1024)
def mean(struck: Blow) -> Fraction:
    return below(struck, most(struck) + 1)[1]


def below(struck: Blow, limit: int) -> tuple[Fraction, Fraction]:
    """The chance of less than `limit`, and the part of the mean that those rolls make."""
    if limit <= struck.least:
        return Fraction(), Fraction()
    count, total = _sums_below(struck, limit)
    raised, raised_total = _sums_below(struck, struck.least)
    throws = sum(_ways(struck.dice).values()) * sum(_ways(struck.extra).values())
    return Fraction(count, throws), Fraction(total - raised_total + raised * struck.least, throws)


def _sums_below(struck: Blow, limit: int) -> tuple[int, int]:
    """How many throws come to less than `limit` before the least damage counts, and their sum."""
    extras, counts, totals = _running(struck.extra)
    count = total = 0
    for roll, ways in _ways(struck.dice).items():
        fixed = roll * struck.multiplier + struck.bonus
        end = bisect_left(extras, limit - fixed)
        count += ways * counts[end]
        total += ways * (totals[end] + fixed * counts[end])
    return count, total


@lru_cache(maxsize=256)
def _running(dice: Dice) -> tuple[list[int], list[int], list[int]]:
    """The totals in order, with how many throws come before each and what those add up to."""
    ways = sorted(_ways(dice).items())
    counts = accumulate((count for _, count in ways), initial=0)
    totals = accumulate((total * count for total, count in ways), initial=0)
    return [total for total, _ in ways], list(counts), list(totals)


@lru_cache(maxsize=1024)
def roughly(struck: Blow, steps: int = 12) -> tuple[tuple[float, float], ...]:
    """At most `steps` amounts with their chances, which stand for all that it can deal."""
    low, high = struck.damage(struck.dice.least, struck.extra.least), most(struck) + 1
    limits = sorted({low + (high - low) * step // steps for step in range(steps + 1)})
    sums = [below(struck, limit) for limit in limits]
    slices = ((b[0] - a[0], b[1] - a[1]) for a, b in pairwise(sums))
    return tuple((float(total / chance), float(chance)) for chance, total in slices if chance)
