import asyncio
import threading
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from tests.analysis.encounters import DAGGER, SWORD, encounter
from tests.tui.screens import assert_snapshot, burst, screen_text
from tracker.analysis import grid
from tracker.i18n import _, set_language
from tracker.tui.app import PasseApp
from tracker.tui.screens.odds import OddsScreen
from tracker.workspace.fights import start_fight

SNAPSHOTS = Path(__file__).with_name("snapshots")
CROWDED = {"weapon": DAGGER, "dual": True, "ecole": "madarale"}


@asynccontextmanager
async def odds_of(system="nightprowler", script=(), **changes):
    fight = start_fight(encounter(system, **changes), seed=1)
    for line in script:
        fight.session.execute(line)
    async with PasseApp(fight).run_test(size=(80, 24)) as pilot:
        await until(pilot, lambda text: "Aldo" in text)
        await burst(pilot, "o")
        await until(pilot, lambda text: isinstance(pilot.app.screen, OddsScreen) and settled(text))
        yield pilot


async def press(pilot, *keys):
    """A key is played, and its screen drawn, before `burst` returns. Only the grid comes later."""
    await burst(pilot, *keys)
    await until(pilot, settled)


def settled(text):
    return bool(text.strip()) and _("Working out the odds…") not in text


async def until(pilot, shows):
    """A pilot's pause only guesses that the app is idle, which a busy machine proves wrong."""
    async with asyncio.timeout(60):
        while not shows(screen_text(pilot.app)):
            await pilot.pause(0.01)


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("system", ["nightprowler", "solomon-kane", "simulacres"])
async def test_the_grid_of_each_game(system, lang):
    set_language(lang)
    bran = {"weapon": SWORD, "ecole": "madarale"} if system == "nightprowler" else {}
    async with odds_of(system, Bran=bran) as pilot:
        assert_snapshot(pilot.app, SNAPSHOTS / f"{system}-{lang}.txt")


async def test_keys_reach_any_pair_but_no_hidden_foe_and_then_go_back():
    async with odds_of(Cade={}, Dora={"hidden": True}) as pilot:
        assert "Aldo against Bran" in screen_text(pilot.app)
        await press(pilot, "s", "tab")
        assert "Bran against Aldo" in screen_text(pilot.app)
        await press(pilot, "s", "tab")
        assert "Aldo against Cade" in screen_text(pilot.app) and "Cade →" in screen_text(pilot.app)
        await press(pilot, "escape")
        assert not isinstance(pilot.app.screen, OddsScreen)


async def test_a_grid_too_big_for_the_screen_scrolls():
    async with odds_of(Aldo=CROWDED, Bran=CROWDED) as pilot:
        assert "↓ → more options" in screen_text(pilot.app)
        assert "surprise" not in screen_text(pilot.app)
        await press(pilot, *["down", "right"] * 5)
        assert screen_text(pilot.app).count("surprise") == 2
        assert "← ↑ more options" in screen_text(pilot.app)


async def test_a_long_legend_takes_the_room_that_the_grid_leaves():
    set_language("fr")
    async with odds_of(Aldo={"name": "Aldo de la Tour du Guet d'en haut"}) as pilot:
        assert screen_text(pilot.app).splitlines()[-3].strip("│ ").endswith("bas.")


async def test_a_sealed_pick_does_not_show():
    async with odds_of(script=["pick Aldo 1"]) as pilot:
        first = screen_text(pilot.app)
    async with odds_of(script=["pick Aldo 5"]) as pilot:
        assert screen_text(pilot.app) == first


async def test_the_grid_follows_the_fight_to_its_end():
    async with odds_of() as pilot:
        before = screen_text(pilot.app)
        pilot.app.fight.session.execute("damage Aldo 12")
        await press(pilot)
        assert screen_text(pilot.app) != before and "Offensive" in screen_text(pilot.app)
        pilot.app.fight.session.execute("remove Aldo")
        await press(pilot, "s", "tab")
        assert "no foe to face" in screen_text(pilot.app)


async def test_a_game_with_no_odds_says_so():
    async with odds_of("brawl") as pilot:
        assert "Brawl has no odds" in screen_text(pilot.app)


async def test_a_key_does_not_wait_for_a_slow_grid(monkeypatch):
    released, odds_grid = threading.Event(), grid.odds_grid

    def slow_grid(*args):
        released.wait()
        return odds_grid(*args)

    async with odds_of() as pilot:
        monkeypatch.setattr(grid, "odds_grid", slow_grid)
        try:
            await burst(pilot, "s")
            assert "Working out" in screen_text(pilot.app)
            await burst(pilot, "escape")
            assert not isinstance(pilot.app.screen, OddsScreen)
        finally:
            released.set()
