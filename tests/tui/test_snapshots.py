"""Each face of the fight screen, with its colours. UPDATE_SNAPSHOTS=1 rewrites the stored files."""

from pathlib import Path

import pytest

from tests.tui.fights import encounter, playing
from tests.tui.screens import assert_snapshot
from tracker.i18n import set_language

SNAPSHOTS = Path(__file__).parent / "snapshots"
TOURS = {
    "brawl": {
        "picks": ["22111"],
        "scene": ["right"],
        "offers": ["right", "11211"],
        "die": ["enter", "1"],
        "result": ["3", "20", "20", "20"],
        "arithmetic": ["tab"],
        "fix": ["escape", "x"],
        "help": ["escape", "enter", "?"],
        "palette": ["escape", " "],
        "command-line": ["escape", ":set Aldo "],
        "hot-seat": ["escape", "z222222"],
    },
    "duel": {
        "sheet": [":memo Bran Owes Aldo money", "enter", "i"],
        "effects": ["escape", "e"],
        "over": ["escape", "g1", "down"],
        "whole-log": ["l"],
    },
    "solomon-kane": {"solomon-kane": ["11"]},
    "simulacres": {
        "simulacres": ["1"],
        "diagram": ["i"],
        "blow": ["escape", "111", "enter", "1256343"],
    },
}


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("name", TOURS)
async def test_snapshots(name, language):
    set_language(language)
    async with playing(encounter(name)) as table:
        for face, keys in TOURS[name].items():
            await table.keys(*keys)
            assert_snapshot(table.app, SNAPSHOTS / f"{face}-{language}.txt")


@pytest.mark.parametrize(("name", "keys"), [("brawl", "2211111211"), ("simulacres", "1111")])
async def test_a_large_screen(name, keys):
    set_language("fr")
    async with playing(encounter(name), (160, 45)) as table:
        await table.keys(keys, "enter", "rr")
        assert_snapshot(table.app, SNAPSHOTS / f"large-{name}-fr.txt")
