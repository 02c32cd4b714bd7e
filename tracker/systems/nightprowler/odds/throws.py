"""How the 400 throws of two d20s fall, for two thresholds."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from tracker.systems.nightprowler.passe.comparison import D20, Reading, Stance, compare, unopposed


class Fall(NamedTuple):
    winner: int | None
    ecart: int
    both_succeeded: bool


@lru_cache(maxsize=8192)
def tally(reading: Reading, stances: tuple[Stance, ...]) -> dict[Fall, int]:
    """How many throws end in each way. One stance alone is an unopposed roll."""
    counts: dict[tuple[int | None, int, bool], int] = {}
    if len(stances) == 1:
        for die, ways in _distinct_faces(reading, stances[0], 0):
            alone = unopposed(reading, stances[0], die)
            key = (alone.winner, alone.ecart, False)
            counts[key] = counts.get(key, 0) + ways
    else:
        a, b = stances
        faces_b = _distinct_faces(reading, b, a.feint)
        for die_a, ways_a in _distinct_faces(reading, a, b.feint):
            for die_b, ways_b in faces_b:
                found = compare(reading, a, b, die_a, die_b)
                key = (found.winner, found.ecart, bool(found.a.plain and found.b and found.b.plain))
                counts[key] = counts.get(key, 0) + ways_a * ways_b
    return {Fall(*key): count for key, count in counts.items()}


@lru_cache(maxsize=1024)
def _distinct_faces(reading: Reading, stance: Stance, feinted: int) -> list[tuple[int, int]]:
    """One face for all those that read alike, such as the failures, and how many they are."""
    first, ways = dict[tuple[int, int], int](), Counter[int]()
    for die in range(1, D20 + 1):
        read = (
            reading.qualite(die, stance.threshold),
            reading.qualite(die, stance.threshold + feinted),
        )
        ways[first.setdefault(read, die)] += 1
    return list(ways.items())
