"""Correcting the past by keys, and the recap of a fight that is resumed."""

import time

import pytest

from tests.tui.fights import encounter, playing, tiny
from tracker.tui.screens.fight import recap
from tracker.workspace.fights import resume_fight
from tracker.workspace.loading import read_fight

ROUND = "pick Aldo 1; pick Bran 1; dice Aldo 4; dice Bran 2; resolve;"


def life(table, name):
    return table[name]["tracks"]["life"]


async def test_a_d20_of_three_passes_ago_is_fixed_in_at_most_ten_keys():
    passe = "pick Aldo 1; pick Bran 1; dice Aldo {} {}; dice Bran 20; resolve;".format
    fight = encounter("duel", "set Bran sante 18;" + passe(7, 3) + 3 * passe(20, ""))
    keys = ["x", "left", "left", "left", "1", "2", "1", "7", "enter"]
    assert len(keys) <= 10
    async with playing(fight) as table:
        await table.keys("escape")
        hurt = table["Bran"]["tracks"]["sante"]
        preview = await table.keys(*keys[:-1])
        assert "7 → 17" in preview and f"Bran {hurt} → 18" in preview
        assert table["Bran"]["tracks"]["sante"] == hurt < 18
        await table.keys(keys[-1])
        assert (table["Bran"]["tracks"]["sante"], table.state.exchange) == (18, 4)
        await table.keys("u")
        assert table["Bran"]["tracks"]["sante"] == hurt


async def test_a_pick_is_fixed_and_its_new_die_asked_for():
    async with playing(tiny("pick Aldo 2; pick Bran 1; dice Bran 5; resolve")) as table:
        assert "needs this d6" in await table.keys("x111")
        assert "Bran 30 → 24." in await table.keys("6")
        await table.keys("enter")
        assert (life(table, "Bran"), life(table, "Aldo")) == (24, 25)


@pytest.mark.parametrize("key", ["r", "enter"])
async def test_the_app_rolls_a_new_die_when_told_to(key):
    async with playing(tiny("pick Aldo 2; pick Bran 1; dice Bran 5; resolve")) as table:
        assert "Bran 30 → 2" in await table.keys("x111", key)


async def test_a_later_pick_that_has_become_illegal_is_asked_again():
    async with playing(tiny(ROUND + "pick Aldo 2; pick Bran 2; resolve")) as table:
        assert "Aldo can no longer pick Guard" in await table.keys("x", "left", "112")
        await table.keys("1", "r", "enter")
        assert table.state.last_options["f1"] == "punch"


@pytest.mark.parametrize("keys", [["3"], ["escape"]])
async def test_a_correction_that_is_left_changes_nothing(keys):
    async with playing(tiny(ROUND)) as table:
        count = len(table.session.timeline.actions)
        assert "Bran 26 → 24." in await table.keys(":fix 1 Aldo die 1 6", "enter")
        await table.keys(*keys)
        assert len(table.session.timeline.actions) == count


async def test_a_fork_holds_the_correction_and_leaves_the_first_fight_alone():
    async with playing(fight := tiny(ROUND)) as table:
        assert "(what if)" in await table.keys("x126", "2")
        first, fork = (read_fight(each.path)[0] for each in (fight, table.app.fight))
    lives = [each.timeline.state.fighters["f2"].tracks["life"] for each in (first, fork)]
    assert lives == [26, 24] and first.fight_id != fork.fight_id


async def test_a_past_command_is_changed_then_dropped():
    async with playing(tiny("damage Bran 5;" + ROUND)) as table:
        assert ":damage Bran 5" in await table.keys("x")
        assert "✗" in await table.keys("31", "x", "enter")
        await table.keys("backspace", "backspace", "9", "enter", "enter")
        assert life(table, "Bran") == 17
        await table.keys("x32", "enter")
        assert life(table, "Bran") == 26


async def test_the_log_leads_to_the_exchange_that_it_shows():
    async with playing(tiny(ROUND * 6)) as table:
        assert "Fix · Round 6" in await table.keys("escape", "l", "x")
        await table.keys("escape", "l")
        await table.keys("home")
        assert "Fix · Round 1" in await table.keys("x")
        assert "Fix · Round 4" in await table.keys("g4")


@pytest.mark.parametrize("already_open", [False, True])
async def test_the_replay_leads_to_the_exchange_that_it_has_reached(already_open):
    fight = tiny(ROUND * 3)
    if not already_open:
        fight.close()
    async with playing(fight if already_open else tiny()) as table:
        table.app.open_replay(fight.path)
        await table.keys()
        await table.keys("pagedown", "pagedown")
        await table.keys("e")
        assert "Fix · Round 2" in await table.keys()
        await table.keys("126", "enter")
        assert table.app.fight.path == fight.path
    assert read_fight(fight.path)[0].timeline.state.fighters["f2"].tracks["life"] == 30 - 14


async def test_a_double_click_in_the_log_leads_to_that_lines_exchange():
    async with playing(tiny(ROUND * 2), (160, 45)) as table:
        await table.keys("escape")
        rows = table.text.splitlines()
        y = next(n for n, row in enumerate(rows) if "── Round 1" in row)
        await table.pilot.double_click(offset=(rows[y].index("Round 1"), y))
        assert "Fix · Round 1" in await table.keys()


async def test_nothing_to_fix_and_no_sealed_pick_to_see():
    async with playing(tiny("pick Bran 2")) as table:
        assert "nothing to fix yet" in await table.keys("x")
    async with playing(tiny(ROUND + "pick Bran 2")) as table:
        assert "Guard" not in (await table.keys("x", "right")).split("Fix ·")[1]


async def test_a_recap_that_hides_the_question_keeps_the_first_digit_from_answering_it(monkeypatch):
    monkeypatch.setattr(recap, "BREAK_SECONDS", -1)
    async with playing(encounter("brawl", "note Rain")) as table:
        assert "Where were we?" in table.text
        assert "picks in secret" in await table.keys("2") and not table.picks
        await table.keys("2")
        assert len(table.picks) == 1


async def test_a_long_preview_scrolls_and_keeps_its_three_choices_in_sight():
    async with playing(tiny("add Rat side=Guet count=30 life=9; damage Rat 1")) as table:
        shown = await table.keys("x22")
        assert "Rat 1 8 → 9." in shown and "Leave it" in shown and "Rat 30 8 → 9." not in shown
        assert "Rat 30 8 → 9." in await table.keys("pagedown", "pagedown")


@pytest.mark.parametrize(("hours", "long_fight"), [(0, 1000), (4, 1000), (4, 0)])
async def test_the_recap_shows_after_a_break_until_the_first_key(hours, long_fight, monkeypatch):
    (fight := tiny(ROUND + "note The lamp falls")).close()
    now = time.time() + hours * 3600
    monkeypatch.setattr(time, "time", lambda: now)
    monkeypatch.setattr(recap, "_LONG_FIGHT", long_fight)
    async with playing(resume_fight(fight.path)) as table:
        await table.app.workers.wait_for_complete()
        assert ("Note: The lamp falls" in await table.keys()) == bool(hours)
        assert "Bran picks in secret" in table.text
        assert "Where were we?" not in await table.keys("2")
        assert table.picks == {"Bran": "guard"}
