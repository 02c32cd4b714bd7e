"""Any burst of keys, across any dialogs, ends as the same keys typed slowly."""

import os
import random
import tomllib

import pytest
from rich.cells import cell_len

from tests.tui.fights import fight_of, playing
from tests.tui.screens import spelt_out
from tracker.engine.registry import find_game
from tracker.i18n import set_language

GAMES = ("nightprowler", "solomon-kane", "simulacres")
SEEDS = range(int(os.environ.get("BURST_SEEDS", "3")))
# Whole gestures, so that a burst gets through dialogs, and single keys, which land anywhere.
GESTURES = [
    *(["d3+2", "enter"], ["h1", "tab", "2"], ["m-2", "enter", "enter"], ["s1+1", "enter"]),
    *(["esa", "enter", "2", "enter"], ["n1é #", "enter"], [":no", "tab", "x", "enter"]),
    *([" reroll", "enter"], [" deal", "enter", "1", "enter"], ["*12"], ["/1"], ["=11", "enter"]),
    *(["$112"], ["?a", "escape"], ["j", "enter"], ["+", "enter", "enter", "enter"]),
    *([key] for key in "112233456r" * 2 + "uyxfctwgvakilzé>"),
    *[["enter"]] * 8,
    *[["escape"]] * 6,
    *([key] for key in ("up", "down", "right", "tab", "backspace", "pageup")),
]


async def ending(game, keys, size, *, slowly):
    file = sorted((find_game(game).folder() / "examples").glob("*.toml"))[0]
    async with playing(fight_of(tomllib.loads(file.read_text("utf-8"))), size) as table:
        # A slip must not quit, or open a screen that is not the fight's.
        table.app.remap(
            dict.fromkeys(("fight.quit", "fight.home", "fight.odds", "fight.phones"), "f12")
        )
        for some in [[key] for key in keys] if slowly else [keys]:
            rows = (await table.keys(*some)).splitlines()
            assert len(rows) == size[1]
            assert max(map(cell_len, rows)) <= size[0]
        facts = [action.facts for action in table.session.timeline.actions]
        return facts, [type(each) for each in table.app.screen_stack], table.text


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_burst_ends_as_the_same_keys_typed_slowly(seed, tmp_path, monkeypatch):
    chance = random.Random(seed)
    set_language(chance.choice(["en", "fr"]))
    size = chance.choice([(80, 24), (80, 24), (120, 30)])
    keys = spelt_out([key for gesture in chance.choices(GESTURES, k=30) for key in gesture])
    endings = []
    for slowly in (False, True):
        monkeypatch.setenv("PASSE_HOME", str(tmp_path / str(slowly)))
        endings.append(await ending(GAMES[seed % 3], keys, size, slowly=slowly))
    assert endings[0] == endings[1], keys
