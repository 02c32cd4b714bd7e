from pathlib import Path

import pytest

from tests.support.idle_settings import idle_settings
from tests.support.staging import cases_in, check_case
from tracker.engine.registry import find_game

CASES = cases_in(*sorted((Path(__file__).parent / "cases").glob("*.toml")))
PROVED_ELSEWHERE = {"healing_per_day", "opposed_by_margin"}
"""In test_amendments.py."""


@pytest.mark.parametrize(("suite", "case"), CASES)
def test_case(suite, case):
    check_case(suite, case)


def test_every_setting_changes_the_end_of_some_case():
    assert idle_settings(find_game("solomon-kane")({}), CASES) == PROVED_ELSEWHERE
