import random

import pytest

from tests.tui.screens import burst, screen_text
from tracker.library.checking import check_file
from tracker.tui.app import PasseApp

KEYS = [
    *["enter", "tab", "down"] * 4,
    *("escape", "up", "left", "right", "backspace", "delete", "pagedown", "shift+tab", "ctrl+r"),
    *"1234579aechloprstux+- é,=[剣",
]


@pytest.mark.parametrize("seed", range(3))
async def test_no_run_of_keys_crashes_or_writes_a_broken_file(library, party, seed):
    dice, seen = random.Random(seed), set()
    async with PasseApp().run_test() as pilot:
        builder = ("n", str(seed + 1), "2 a", "enter", "tab")
        for way_in in (builder, (*builder, "e"), ("b",)):
            pilot.app.open_home()
            await burst(pilot, *way_in)
            for key in dice.choices(KEYS, k=25):
                seen.add(type(pilot.app.screen).__name__)
                if pilot.app.fight or len(pilot.app.screen_stack) < 3:
                    break
                await burst(pilot, key)
        assert screen_text(pilot.app).strip()
    assert {"BuilderScreen", "FormDialog", "LibraryScreen"} <= seen
    for path in library.folder.glob("*/*.toml"):
        if path.parent.name != "parties":  # one may name a member who has been deleted
            check_file(path, library.folder)
