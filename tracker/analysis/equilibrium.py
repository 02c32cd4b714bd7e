"""The mix of options that no reply can exploit: the equilibrium of a zero-sum matrix game."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain, combinations
from operator import itemgetter, mul

from tracker.engine.tactics import Payoffs

_Matrix = tuple[tuple[int, ...], ...]

_STEPS = 100_000
"""Payoffs are rounded to this many steps of the largest, so that equal ones compare as equal."""


def equilibrium(payoffs: Payoffs) -> tuple[float, ...]:
    """The chance of each row, for the player who wants the most. Ties go to the earlier row."""
    return _solved(tuple(map(tuple, payoffs)))


def varied(payoffs: Payoffs, tastes: Sequence[float], tolerance: float) -> tuple[float, ...]:
    """The equilibrium, blended with the rows that are nearly as safe.

    The nearer a row is, the more of its taste it gets as a weight. Against any reply, the
    blend earns the value of the game less `tolerance`, or more.
    """
    best = equilibrium(payoffs)
    value = min([sum(map(mul, best, column)) for column in zip(*payoffs, strict=True)])
    weights = [
        share + (taste * max(0, 1 - (value - min(row)) / tolerance) if share < 1 else 0)
        for share, row, taste in zip(best, payoffs, tastes, strict=True)
    ]
    total = sum(weights)
    return tuple([weight / total for weight in weights])


@cache
def _pure(chosen: int, rows: int) -> tuple[float, ...]:
    return tuple(float(row == chosen) for row in range(rows))


@lru_cache(maxsize=20_000)
def _solved(payoffs: tuple[tuple[float, ...], ...]) -> tuple[float, ...]:
    scale = _STEPS / (max(map(abs, chain.from_iterable(payoffs))) or 1)
    floors = [round(min(row) * scale) for row in payoffs]
    ceiling = round(min(map(max, zip(*payoffs, strict=True))) * scale)
    if max(floors) == ceiling:
        # A saddle point: one row is best even if the other player knows of it.
        safest = [row for row, floor in enumerate(floors) if floor == ceiling]
        best = max(safest, key=lambda row: round(sum(payoffs[row]) * scale))
        return _pure(best, len(payoffs))
    return _mixed(tuple([tuple([round(gain * scale) for gain in row]) for row in payoffs]))


def _mixed(matrix: _Matrix) -> tuple[float, ...]:
    if len(matrix[0]) == 2:
        return _against_two(matrix)
    rows, core = _without_dominated(matrix)
    shares = _against_two(core) if len(core[0]) == 2 else _linear_programme(core)
    by_row = dict(zip(rows, shares, strict=True))
    return tuple(by_row.get(row, 0.0) for row in range(len(matrix)))


def _without_dominated(matrix: _Matrix) -> tuple[list[int], _Matrix]:
    """The rows that are worth playing, and their payoffs against the columns that are."""
    rows = list(range(len(matrix)))
    while True:
        kept = _undominated(matrix)
        losses = tuple(zip(*([-gain for gain in matrix[row]] for row in kept), strict=True))
        columns = _undominated(losses)
        smaller = tuple(tuple(matrix[row][column] for column in columns) for row in kept)
        if smaller == matrix:
            return rows, matrix
        rows, matrix = [rows[row] for row in kept], smaller


def _undominated(matrix: _Matrix) -> list[int]:
    """The rows that no other matches or beats everywhere. Of two equal rows, the first stays."""
    return [
        index
        for index, row in enumerate(matrix)
        if row not in matrix[:index]
        and not any(other != row and all(map(int.__ge__, other, row)) for other in matrix)
    ]


def _against_two(matrix: _Matrix) -> tuple[float, ...]:
    """The best mix is one row, or two that are each better against a different column."""
    rows = list(enumerate(matrix))
    mixes: list[tuple[float, dict[int, float]]] = [(min(row), {place: 1}) for place, row in rows]
    for (first, (a, b)), (other, (c, d)) in combinations(rows, 2):
        if (a - b) * (c - d) < 0:
            share = (d - c) / (a - b - c + d)  # it earns the same against both columns
            mixes.append(((a * d - b * c) / (a - b - c + d), {first: share, other: 1 - share}))
    _, best = max(mixes, key=itemgetter(0))
    return tuple(float(best.get(place, 0)) for place, _ in rows)


def _linear_programme(matrix: _Matrix) -> tuple[float, ...]:
    """With every payoff made positive, the least total weight that earns 1 against each column
    is the best mix, but for its scale."""
    import highspy  # with NumPy, a tenth of a second that most fights never need

    # A new solver each time: a warm start could tip a tie, and so one seed could give two fights.
    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("presolve", "off")
    solver.setOptionValue("threads", 1)
    rows = list(range(len(matrix)))
    for _ in rows:
        solver.addCol(1, 0, highspy.kHighsInf, 0, [], [])
    for column in zip(*matrix, strict=True):
        solver.addRow(1, highspy.kHighsInf, len(rows), rows, [2 + gain / _STEPS for gain in column])
    solver.run()
    if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return _safest(matrix)
    weights = [weight if weight > 1e-9 else 0.0 for weight in solver.getSolution().col_value]
    return tuple(weight / sum(weights) for weight in weights)


def _safest(matrix: _Matrix) -> tuple[float, ...]:
    """Where the solver fails: the one row whose worst payoff is the best."""
    return _pure(matrix.index(max(matrix, key=min)), len(matrix))
