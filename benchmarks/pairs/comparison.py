"""Taking samples in turns, and judging the ratio of their medians."""

from collections.abc import Callable, Sequence
from statistics import median, quantiles
from typing import NamedTuple, TypeVar

T = TypeVar("T")

_ROW = "{:7}{:54}{:>16}{:>16}{:>8}{:>7}  {}"
HEADINGS = _ROW.format("", "work / yardstick", "work", "yardstick", "ratio", "goal", "").rstrip()
_SCALES = {"ms": 1e3, "MB": 1e-6}


class Unavailable(Exception):
    """This machine cannot take the measurement."""


class Comparison(NamedTuple):
    what: str
    work: Sequence[float]
    """In seconds, or in bytes."""
    yardstick: Sequence[float]
    goal: float | None
    unit: str = "ms"

    def row(self, name: str) -> str:
        ratio = median(self.work) / median(self.yardstick)
        figures = (self._figure(self.work), self._figure(self.yardstick))
        goal, verdict = "", ""
        if self.goal:
            goal, verdict = f"{self.goal:g}x", "holds" if ratio <= self.goal else "MISSED"
        return _ROW.format(name, self.what, *figures, f"{ratio:.2f}x", goal, verdict).rstrip()

    def _figure(self, samples: Sequence[float]) -> str:
        low, middle, high = (q * _SCALES[self.unit] for q in quantiles(samples, method="inclusive"))
        digits = 2 if middle < 10 else 1 if middle < 100 else 0
        return f"{middle:.{digits}f} ±{(high - low) / 2:.{digits}f} {self.unit}"


def in_turns(rounds: int, *takes: Callable[[], T]) -> list[list[T]]:
    """Each one's samples. The order turns about, and a first round only warms the caches."""
    samples: list[list[T]] = [[] for _ in takes]
    for number in range(1 + rounds):
        for take, taken in list(zip(takes, samples, strict=True))[:: -1 if number % 2 else 1]:
            taken.append(take())
    return [taken[1:] for taken in samples]
