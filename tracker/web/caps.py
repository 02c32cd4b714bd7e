"""How much a phone may ask of the GM's computer. docs/phones.md lists these."""

import time
from collections.abc import Callable

BODY_BYTES = 2_048
BODY_SECONDS = 5
IDLE_SECONDS = 10
STALL_SECONDS = 20
BURST = 40
PER_SECOND = 10
FILE_COST = 0.1
"""A page loads about ten small files, which together count as one request."""
PAGES_PER_SEAT = 4
PAGES_PER_TABLE = 24
CONNECTIONS_PER_DEVICE = 48
CONNECTIONS = 160
"""Well under the 256 files that macOS lets a process open, as the save needs some too."""


class Rate:
    """A bucket for each caller: a request takes from it, and time fills it again."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._buckets: dict[str, tuple[float, float]] = {}

    def allows(self, caller: str, cost: float = 1) -> bool:
        now = self._clock()
        left, then = self._buckets.get(caller, (BURST, now))
        left = min(BURST, left + (now - then) * PER_SECOND)
        self._buckets[caller] = (left - cost if left >= cost else left, now)
        return left >= cost
