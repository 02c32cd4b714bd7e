"""The brisk preset: it leaves the stated rules alone, and fights under it are short."""

from statistics import median
from types import SimpleNamespace

import pytest

from tests.nightprowler.stage import stage
from tools.brisk import __main__ as tool
from tools.brisk import matchups
from tools.brisk.measures import Goal, Trial
from tracker.systems.nightprowler.rules.presets import BRISK

STATED = {"short_win", "offensive_ecart", "lancer_vise_ecart"}
"""Settings that the first release had, for numbers that the source gives."""


def test_it_changes_only_house_and_inferred_numbers():
    clauses = [each for rule in stage().session.game.rulebook().values() for each in rule.clauses]
    ours = {key for each in clauses if each.standing != "stated" for key in each.settings}
    assert BRISK.settings.keys() <= ours - STATED


def test_the_help_says_which_numbers_are_the_presets():
    clauses = stage(rules={"preset": "brisk"}).session.rules()["damage"].clauses
    assert "own" not in {each.standing for each in clauses}
    assert "Preset Brisk. What a mace damages: Fatigue only." in [each.text for each in clauses]


@pytest.mark.parametrize(
    ("fights", "name", "low", "high"),
    [(matchups.equals, "rapière / épée", 4, 9), (matchups.crowds, "brawl", 1, 14)],
)
def test_fights_are_short(fights, name, low, high):
    ((_, ends),) = Trial(BRISK.settings, 15).play({name: fights()[name]})
    assert low <= median(length for length, _ in ends) <= high


def test_a_goal_says_how_far_it_is_missed():
    goal = Goal("Passes", 4, 10, {"short": 3, "right": 10, "long": 15})
    assert (goal.misses, goal.distance) == ({"short": 3, "long": 15}, 0.75)


def test_the_search_walks_to_settings_that_meet_the_goals(monkeypatch, capsys):
    def trial(settings, fights):
        goal = Goal("bonus", 5, 5, {"duel": settings["hit_bonus"]})
        return SimpleNamespace(goals=lambda: [goal])

    monkeypatch.setattr(tool, "Trial", trial)
    assert tool.search({"hit_bonus": 3}, 1)
    assert 'with {"hit_bonus": 5}' in capsys.readouterr().out
