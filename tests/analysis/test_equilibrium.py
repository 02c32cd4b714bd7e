import random
import subprocess
import sys

import highspy
import nashpy
import numpy
import pytest

from tracker.analysis.equilibrium import equilibrium, varied

ROCK_PAPER_SCISSORS = [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]


def guaranteed(mix, payoffs):
    return min(numpy.array(mix) @ numpy.array(payoffs))


def random_game(seed, draw):
    rng = random.Random(seed)
    rows, columns = rng.randint(1, 5), rng.randint(1, 5)
    return [[draw(rng) for _ in range(columns)] for _ in range(rows)]


@pytest.mark.parametrize("seed", range(40))
def test_the_mix_is_the_one_that_nashpy_finds(seed):
    payoffs = random_game(seed, lambda rng: rng.uniform(-5, 5))
    expected, _ = nashpy.Game(numpy.array(payoffs)).linear_program()
    assert equilibrium(payoffs) == pytest.approx(tuple(expected), abs=2e-3)


@pytest.mark.parametrize("seed", range(60))
def test_a_game_full_of_ties_gets_its_value_too(seed):
    payoffs = random_game(seed, lambda rng: rng.randint(-2, 2))
    expected, _ = nashpy.Game(numpy.array(payoffs)).linear_program()
    mix = equilibrium(payoffs)
    assert sum(mix) == pytest.approx(1) and min(mix) >= 0
    assert guaranteed(mix, payoffs) == pytest.approx(guaranteed(expected, payoffs), abs=1e-4)


@pytest.mark.parametrize("seed", range(30))
def test_any_number_of_rows_against_two_columns_gets_the_value_of_the_game(seed):
    rng = random.Random(seed)
    payoffs = [[rng.randint(-3, 3), rng.randint(-3, 3)] for _ in range(7)]
    payoffs = [[a, min(b, 1 - a)] for a, b in payoffs]  # no row is good against both
    expected, _ = nashpy.Game(numpy.array(payoffs)).linear_program()
    mix = equilibrium(payoffs)
    assert sum(mix) == pytest.approx(1) and min(mix) >= 0
    assert guaranteed(mix, payoffs) == pytest.approx(guaranteed(expected, payoffs), abs=1e-4)


@pytest.mark.parametrize("unwise", [(), (5,)])
def test_a_row_that_pays_the_same_against_both_columns_can_beat_every_mix(unwise):
    assert equilibrium([(*row, *unwise) for row in ((-2, 1), (0, 0), (1, -2))]) == (0, 1, 0)


def test_of_two_equal_rows_the_earlier_is_mixed():
    assert equilibrium([(1, -1), (-1, 1), (1, -1)]) == (0.5, 0.5, 0)


def test_rock_paper_scissors_is_a_third_each():
    assert equilibrium(ROCK_PAPER_SCISSORS) == pytest.approx([1 / 3] * 3)


def test_the_unit_of_the_payoffs_is_no_matter():
    assert equilibrium([[3e-9, 0], [0, 1e-9]]) == pytest.approx([0.25, 0.75], abs=1e-4)


def test_of_two_equally_safe_rows_he_takes_the_one_that_punishes_a_mistake():
    assert equilibrium([[0, 1], [0, 2], [0, 2]]) == (0, 1, 0)


def test_when_nothing_matters_he_takes_the_first_row():
    assert equilibrium([[0, 0], [0, 0]]) == (1, 0)


def test_the_solver_is_imported_only_for_a_game_that_needs_it():
    script = f"""
import sys
from tracker.analysis.autopilot import equilibrium
equilibrium([[1, 2], [0, 3]])
equilibrium([[3, 0], [2, 2], [0, 3], [2.5, 1]])
equilibrium([[3, 0], [2.5, 1], [0, 3]])
equilibrium([[1, 0, 2], [0, 1, 2], [-1, -1, 0]])
print("highspy" in sys.modules)
equilibrium({ROCK_PAPER_SCISSORS})
print("highspy" in sys.modules)
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.split() == ["False", "True"]


def test_a_solver_that_fails_leaves_the_safest_option(monkeypatch):
    failed = highspy.HighsModelStatus.kSolveError
    monkeypatch.setattr(highspy.Highs, "getModelStatus", lambda solver: failed)
    assert equilibrium([[0, -7, 5], [3, 0, -2], [-6, 4, 0]]) == (0, 1, 0)


def test_variety_gives_a_share_to_a_row_that_is_nearly_as_safe_and_to_no_other():
    payoffs = ((1.0, 2.0), (0.75, 1.0), (0.0, 1.0), (0.75, 1.0))
    assert varied(payoffs, (1, 2, 2, 0), 0.5) == (0.5, 0.5, 0, 0)
