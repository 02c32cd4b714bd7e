"""Each fighter's health over the fight, for every chart."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from msgspec import Struct

from tracker.engine.game import Game
from tracker.model.state import State
from tracker.model.timeline import Moment, state_at_close

_BLOCKS = " ▁▂▃▄▅▆▇█"
_NOTHING_LEFT = "×"

Reading = tuple[int, int] | None
"""What is left of a fighter's health and its maximum, or None before the fighter appears."""


class Curve(Struct, frozen=True, cache_hash=True):
    points: tuple[int | None, ...]
    """The health left at the start, then after each exchange. None until the fighter appears.

    One more point follows where somebody's health has changed since the last close.
    """
    top: int
    """The most that the fighter could have."""

    @property
    def known(self) -> list[int]:
        return [point for point in self.points if point is not None]

    def shrunk(self, width: int) -> list[int | None]:
        """At most `width` points. Each is the worst of those that it stands for."""
        count = len(self.points)
        if count <= width:
            return list(self.points)
        bounds = pairwise(ceil(column * count / width) for column in range(width + 1))
        spans = (self.points[start:end] for start, end in bounds)
        return [min((each for each in span if each is not None), default=None) for span in spans]

    def bar(self, point: int | None, height: int = 1) -> str:
        """A character for each row, from the top. Only the unhurt reach the greatest height."""
        if point is None or point <= 0:
            return ("" if point is None else _NOTHING_LEFT).rjust(height)
        gap = 1 if height == 1 else 4  # so that a bar never touches the one above it
        eighths = 1 + (8 * height - gap - 1) * point // self.top
        return "".join(_BLOCKS[max(0, min(8, eighths - 8 * row))] for row in range(height))[::-1]

    def sparkline(self, width: int) -> str:
        return "".join(map(self.bar, self.shrunk(width)))


def curves(moments: Sequence[Moment], game: Game, fighter_ids: Sequence[str]) -> dict[str, Curve]:
    """Only the fighters asked for shape the result, so it tells nothing of the others."""
    exchanges = pairwise(moment.state.exchange for moment in moments)
    closes = [index for index, (before, after) in enumerate(exchanges, 1) if after > before]
    first_seen = _first_seen(moments, fighter_ids)

    def health(index: int, state: State) -> list[Reading]:
        return [
            game.health(state.fighters[each])
            if first_seen.get(each, len(moments)) <= index and each in state.fighters
            else None
            for each in fighter_ids
        ]

    columns = [health(index, state_at_close(moments, index)) for index in (0, *closes)]
    if (now := health(len(moments) - 1, moments[-1].state)) != columns[-1]:
        columns.append(now)
    as_entered = moments[-1].state.entered | moments[0].state.fighters
    return {
        each: _curve(list(readings), game.health(as_entered[each]))
        for each, readings in zip(fighter_ids, zip(*columns, strict=True), strict=True)
    }


def _first_seen(moments: Sequence[Moment], fighter_ids: Sequence[str]) -> dict[str, int]:
    """The index of the moment at which each arrived or appeared."""
    found: dict[str, int] = {}
    unseen = set(fighter_ids)
    for index, moment in enumerate(moments):
        fighters = moment.state.fighters
        seen = {each for each in unseen if each in fighters and not fighters[each].hidden}
        found |= dict.fromkeys(seen, index)
        unseen -= seen
        if not unseen:
            break
    return found


def _curve(readings: list[Reading], as_entered: tuple[int, int]) -> Curve:
    # A newcomer may be hurt before the first close: the curve must still start where they did.
    first = next((index for index, reading in enumerate(readings) if reading), 0)
    if first and readings[first] != as_entered:
        readings[first - 1] = as_entered
    top = max((max(reading) for reading in readings if reading), default=1)
    return Curve(tuple(reading[0] if reading else None for reading in readings), max(top, 1))
