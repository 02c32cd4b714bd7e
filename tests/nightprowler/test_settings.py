"""Every setting changes play, and `?` says so."""

from pathlib import Path

import pytest

from tests.nightprowler.stage import stage
from tests.support.staging import cases_in, check_case
from tracker.model.errors import BadInput
from tracker.systems.nightprowler.rules.settings import SETTINGS

CASES = cases_in(Path(__file__).parent / "cases" / "settings.toml")


@pytest.mark.parametrize(("suite", "case"), CASES)
def test_the_fight_ends_otherwise_without_its_setting(suite, case):
    assert list(case["rules"]) == [case["name"]]
    with pytest.raises((AssertionError, BadInput, pytest.fail.Exception)):
        check_case(suite, case | {"rules": {}})


def test_no_setting_lacks_its_fight():
    tested_elsewhere = {
        "offer_manoeuvres",
        "coup_bas_cercle",
        "healing_per_day",
        "fatigue_rest_hours",
    }
    assert {each.id for each in CASES} | tested_elsewhere == {each.key for each in SETTINGS}


@pytest.mark.parametrize(("offered", "kind"), [(True, "offers"), (False, "die")])
def test_offer_manoeuvres_stops_a_plain_passe(offered, kind):
    staged = stage(live=True, Aldo={"player": True}, rules={"offer_manoeuvres": offered})
    staged.play.pick("f1", "1")
    staged.play.pick("f2", "1")
    assert staged.session.view().question.kind == kind


def test_a_sentence_whose_switch_is_flipped_is_followed_by_the_gms_own():
    book = stage(rules={"criticals": True, "contre_ecart": 8}).session.rules()
    ours, his = book["roll"].clauses[-2:]
    assert (ours.standing, his.standing) == ("house", "own")
    assert his.text == "Changed for this fight. 1 always succeeds and 20 always fails: Yes."
    assert [each.standing for each in book["defensive"].clauses] == ["inferred", "house"]
    assert "8 or more" in book["defensive"].clauses[-1].text
