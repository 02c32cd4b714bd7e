from pathlib import Path

import pytest

from tests.support.staging import cases_in, check_case

CASES = cases_in(*sorted((Path(__file__).parent / "cases").glob("*.toml")))


@pytest.mark.parametrize(("suite", "case"), CASES)
def test_case(suite, case):
    check_case(suite, case)
