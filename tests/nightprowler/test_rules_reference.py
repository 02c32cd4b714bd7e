"""The pages under docs/rules come from the games' own data, and cannot drift from it."""

import pytest

from tools.rules_reference import FOLDER, bundled, page


@pytest.mark.parametrize("system", bundled())
def test_the_page_is_fresh(system):
    stale = f"run `python -m tools.rules_reference {system}`"
    assert (FOLDER / f"{system}.md").read_text(encoding="utf-8") == page(system), stale
