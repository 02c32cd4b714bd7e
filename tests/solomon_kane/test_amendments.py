from pathlib import Path

import pytest

from tests.solomon_kane.table import fight
from tracker.library.lasting import after_fight
from tracker.library.rest import Rest
from tracker.session.views import TABLE
from tracker.systems.solomon_kane.settings import ADDED_RULES
from tracker.workspace.loading import read_fight

TWO_SHOTS = "pick Aldo 5; pick Bran 6; dice Aldo 5 6 5 6; resolve"


def test_only_the_gm_is_reminded_of_a_missing_pistol():
    staged = fight(Aldo={"pistols": 1}).run(TWO_SHOTS)
    assert "Aldo: no second pistol" in staged.log()
    assert "no second pistol" not in staged.log(TABLE)
    assert "no second pistol" not in fight(Aldo={"pistols": 2}).run(TWO_SHOTS).log()


def test_the_reminder_shows_before_the_pick():
    choices = fight(live=True).session.question().choices
    assert [each.cost for each in choices if each.number == 5] == ["no second pistol"]


def test_fatigue_is_named_in_the_arithmetic():
    staged = fight().run("fatigue Aldo; fatigue Aldo; dice Aldo 1 2; test Aldo force")
    assert "7 − 2 fatigue = 5" in staged.log()


def test_a_save_from_before_these_rules_plays_on_without_them():
    save = Path(__file__).parents[1] / "store/fixtures/format-1-solomon-kane-pick.json"
    settings = read_fight(save)[0].game.settings
    assert [settings[key] for key in ADDED_RULES] == [False] * 3
    assert [fight().session.game.settings[key] for key in ADDED_RULES] == [True] * 3


def test_of_two_successes_the_larger_margin_wins_unless_the_house_says_otherwise():
    usual = fight().session.game.trials()
    assert [usual.beats(3, 1), usual.beats(1, 1), usual.beats(0, None)] == [True, False, True]
    lone = fight(rules={"opposed_by_margin": False}).session.game.trials()
    assert [lone.beats(3, 1), lone.beats(0, None)] == [False, True]


@pytest.mark.parametrize(("rules", "wounds"), [({}, 3), ({"healing_per_day": 2}, 1)])
def test_each_full_day_heals_a_wound(rules, wounds):
    staged = fight(rules=rules).run("damage Aldo 5")
    resting = staged.session.begin()
    resting.game.recover(resting, staged["Aldo"], hours=60)
    assert resting.fighter("f1").tracks == {
        "endurance": 8 - wounds,
        "destin": 0,
        "blessures": wounds,
    }


@pytest.mark.parametrize(
    ("rest", "effects"), [(Rest(), [{"id": "fatigue", "mod": -2}]), (Rest("pools"), None)]
)
def test_fatigue_follows_a_hero_into_the_next_fight_until_a_rest(rest, effects):
    staged = fight(Aldo={"player": True}).run("fatigue Aldo; fatigue Aldo")
    table = after_fight(staged.session.game, staged.state, "f1", {"name": "Aldo"}, {}, rest)
    assert table.get("effects") == effects
