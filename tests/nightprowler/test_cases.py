"""One small staged fight for each sentence of the rules."""

from pathlib import Path

import pytest

from tests.support.staging import cases_in, check_case

FILES = sorted((Path(__file__).parent / "cases").glob("*.toml"))


@pytest.mark.parametrize(("suite", "case"), cases_in(*FILES))
def test_case(suite, case):
    check_case(suite, case)
