"""Finding the settings that no case proves to do anything."""

import pytest

from tests.support.staging import check_case
from tracker.model.errors import BadInput


def idle_settings(game, cases):
    """A setting is proved by a case that sets it, and no longer holds without it."""
    idle = set(game.settings)
    for suite, case in (each.values for each in cases):
        for key in idle & case.get("rules", {}).keys():
            others = {other: value for other, value in case["rules"].items() if other != key}
            if not _holds(suite, case | {"rules": others}):
                idle.remove(key)
    return idle


def _holds(suite, case):
    try:
        check_case(suite, case)
    except (AssertionError, KeyError, BadInput, pytest.fail.Exception):
        return False
    return True
