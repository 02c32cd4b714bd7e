import random

import pytest

from tests.tui.screens import burst, screen_text
from tracker.library.checking import check_file
from tracker.tui.app import PasseApp

KEYS = [
    *["enter", "tab", "down"] * 4,
    *("escape", "up", "left", "right", "backspace", "delete", "pagedown", "shift+tab"),
    *"123459aechprstuxnb+- é,=[剣",
]


@pytest.mark.parametrize("seed", range(3))
async def test_no_run_of_keys_crashes_or_writes_a_broken_file(library, party, seed):
    dice, seen = random.Random(seed), set()
    async with PasseApp().run_test() as pilot:
        for _ in range(8):
            pilot.app.open_home()
            way_in = ("n", str(seed % 3 + 1), "2 a", "enter", "tab") if dice.random() < 0.7 else "b"
            await burst(pilot, *way_in)
            for key in dice.choices(KEYS, k=40):
                if pilot.app.fight:
                    break
                pilot.app.screen.press(key)
                rows = pilot.app.screen.draw(80, 24)
                seen.add(type(pilot.app.screen).__name__)
                assert len(rows) <= 24
            await pilot.pause()
        assert screen_text(pilot.app).strip()
    assert {"BuilderScreen", "FormScreen"} <= seen
    for path in library.folder.rglob("*.toml"):
        check_file(path, library.folder)
