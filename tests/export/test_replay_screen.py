import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from tests.export.fights import HOSTILE, actions, brawl, named, round_of, three_rounds
from tests.support.staging import Staged
from tests.tui.screens import assert_snapshot, burst, click_on, screen_text
from tracker.i18n import set_language
from tracker.store import SaveFile
from tracker.tui.app import PasseApp
from tracker.tui.screens.replay import ReplayScreen, autoplay
from tracker.tui.widgets.initiative import MASK
from tracker.workspace.fights import resume_fight

SNAPSHOTS = Path(__file__).parent / "snapshots"


@pytest.fixture
def save(tmp_path):
    return tmp_path / "alley.json"


@pytest.fixture
def replaying(save):
    @asynccontextmanager
    async def replaying(staged=None, size=(80, 24)):
        if staged:
            SaveFile.create(save, actions(staged)).close()
        async with PasseApp(replay=save).run_test(size=size) as pilot:
            await pilot.pause()
            yield pilot

    return replaying


async def after(pilot, *keys):
    await burst(pilot, *keys)
    return screen_text(pilot.app)


def crowd(a_side):
    sides = ({"name": name, "side": name, "count": a_side, "life": 99} for name in ("Rat", "Cat"))
    staged = Staged({"system": "brawl", "fighter": list(sides)}, may_roll=True)
    return staged.run(";".join(f'pick "{e.name}" 1' for e in staged.state.fighting) + ";resolve")


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize(
    ("name", "keys"),
    [("step", ["3", "right", "a"]), ("chart", ["3c"]), ("export", ["x"]), ("keys", ["?"])],
)
async def test_snapshots(replaying, lang, name, keys):
    set_language(lang)
    async with replaying(three_rounds()) as pilot:
        await burst(pilot, *keys)
        assert_snapshot(pilot.app, SNAPSHOTS / f"{name}-{lang}.txt")


async def test_stepping_back_shows_the_same_screens_again(replaying):
    async with replaying(three_rounds()) as pilot:
        screens = [screen_text(pilot.app)] + [await after(pilot, "right") for _ in range(3)]
        assert [each.count(MASK) for each in screens] == [0, 1, 2, 0]
        assert "Aldo hits Bran for 4." in screens[3]
        assert [await after(pilot, "left") for _ in range(3)] == screens[2::-1]


async def test_a_sealed_pick_changes_nothing_on_the_screen(replaying, save):
    screens = []
    for option in ("punch", "guard"):
        async with replaying(three_rounds().run(f"pick Aldo {option}")) as pilot:
            screens.append(
                [await after(pilot, key) for key in ("end", "c", "l", "/guard", "enter")]
            )
        save.unlink()
    assert screens[0] == screens[1]


async def test_a_step_that_says_more_than_fits_is_read_page_by_page(replaying):
    staged = crowd(5)
    async with replaying(staged) as pilot:
        await burst(pilot, "end", "left")
        pages = [await after(pilot, "right") for _ in range(4)]
    hits = [line.text for line in staged.session.log().lines() if line.kind == "hit"]
    assert len(hits) == 10 and all(hit in "".join(pages) for hit in hits)
    assert hits[-1] not in pages[0]


async def test_digits_go_to_an_exchange_on_a_french_keyboard_too(replaying):
    staged = brawl().run(";".join([round_of(1, 1)] * 12))
    async with replaying(staged) as pilot:
        assert (await after(pilot, "é")).startswith("  Round 2 ")
        assert (await after(pilot, "&&")).startswith("  Round 11 ")
        assert (await after(pilot, "1", "enter")).startswith("  Round 1 ")
        assert "There is no exchange 19" in await after(pilot, "19")
        assert (await after(pilot, "pagedown", "pagedown", "pageup")).startswith("  Round 2 ")


async def test_search_shows_the_arithmetic_that_it_found(replaying):
    async with replaying(three_rounds()) as pilot:
        assert "5 + 2 luck = 7" in await after(pilot, "/2 luck", "enter")
        assert 'No line holds "[/]"' in await after(pilot, "/[/]", "enter")
        assert "for 3." in await after(pilot, "/bran hits", "enter", "n")
        assert "for 3." not in await after(pilot, "p")


async def test_following_the_selected_fighter(replaying):
    async with replaying(three_rounds().run("damage Aldo 1; heal Bran 1")) as pilot:
        narrowed = await after(pilot, "end", "up", "f")
        assert "Log · Bran" in narrowed and "on Bran" in narrowed and "1 damage" not in narrowed
        assert "1 damage" in await after(pilot, "f")


async def test_autoplay_runs_to_the_end_and_a_step_pauses_it(replaying, monkeypatch):
    async with replaying(three_rounds()) as pilot:
        assert "▶" in await after(pilot, " ")
        assert "▶" not in await after(pilot, "left")
        monkeypatch.setattr(autoplay, "SECONDS_A_STEP", 0.001)
        monkeypatch.setattr(autoplay, "SECONDS_A_LINE", 0)
        await burst(pilot, " ")
        async with asyncio.timeout(20):
            while "▶" in screen_text(pilot.app):
                await pilot.pause(0.01)
        assert "Round 4" in screen_text(pilot.app)


async def test_the_mouse_moves_along_the_progress_line_and_the_chart(replaying):
    async with replaying(three_rounds()) as pilot:
        await pilot.click(offset=(78, 22))
        assert (await after(pilot, "c")).startswith("  Round 4 ")
        await click_on(pilot, "█")
        assert screen_text(pilot.app).startswith("  Round 1 ")


async def test_exports_go_beside_the_save_and_overwrite_nothing(replaying, save):
    async with replaying(three_rounds().run("secret a trap")) as pilot:
        assert "Written to" in await after(pilot, "x1x1x", "tab", "2")
    written = {file.name: file.read_text("utf-8") for file in save.parent.glob("alley*.*")}
    assert written.keys() >= {"alley-players.html", "alley-players-2.html", "alley.md"}
    assert "a trap" in written["alley.md"] and "a trap" not in written["alley-players.html"]


async def test_what_if_plays_on_in_a_new_save(replaying, save):
    async with replaying(three_rounds()) as pilot:
        before = save.read_bytes()
        await burst(pilot, "2w", "enter")
        fight = pilot.app.fight
        assert not isinstance(pilot.app.screen, ReplayScreen)
        assert "The alley (what if)" in screen_text(pilot.app)
        fight.session.execute("damage Bran 1")
    assert fight.path != save and save.read_bytes() == before
    resumed = resume_fight()
    assert resumed.session.view().fighters[1].vitals[0].value == 15
    resumed.close()


async def test_it_reads_a_save_that_is_open_and_torn_and_changes_nothing(replaying, save):
    with SaveFile.create(save, actions(three_rounds())):
        save.write_bytes(torn := save.read_bytes()[:-20])
        async with replaying() as pilot:
            assert "cut short" in screen_text(pilot.app)
            assert (await after(pilot, "end")).startswith("  Round 3 ")
    assert save.read_bytes() == torn


@pytest.mark.parametrize("name", [*HOSTILE[:3], HOSTILE[-1]])
async def test_a_name_is_never_markup(replaying, name):
    async with replaying(named(name)) as pilot:
        for keys in (["end"], ["f"], ["c"], ["l"]):
            assert f"{name} goes down." in await after(pilot, *keys)


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_thirty_fighters_can_each_be_reached_in_the_chart(replaying, size):
    async with replaying(crowd(15), size) as pilot:
        screen = await after(pilot, "c", "up")
        assert "▸ Cat 15" in screen and "q quit" in screen.splitlines()[-1]


async def test_a_fight_with_nobody_in_it_takes_every_key(replaying):
    async with replaying(Staged({"system": "brawl"})) as pilot:
        screen = await after(pilot, "right", "left", "down", "f c1", "pagedown", "end", "x3")
        assert "Nobody" in screen and "Written to" in screen
        await burst(pilot, "q")
        assert pilot.app.return_code == 0
