"""The GM's last word: quick keys, the palette, the command line and the mouse."""

from pathlib import Path

import pytest

from tests.tui.fights import encounter, fight_of, playing, tiny
from tests.tui.screens import click_on
from tracker.tui.keys import DIGITS, key_event, key_name
from tracker.tui.screens.fight.screen import FightScreen


def test_no_key_has_two_meanings():
    keys = [key for binding in FightScreen.BINDINGS for key in binding.key.split(",")]
    assert len(set(keys)) == len(keys)
    assert [key for key in keys if key_event(key).character in DIGITS] == []


def test_every_key_is_in_the_manual():
    page = (Path(__file__).parents[2] / "docs" / "playing.md").read_text(encoding="utf-8")
    names = [key_name(each.key.split(",")[0]) for each in FightScreen.BINDINGS if each.id]
    assert [name for name in names if f"`{name}`" not in page] == []


@pytest.mark.parametrize(
    ("keys", "command"),
    [
        (["m-2", "enter", "3", "enter"], "mod Bran -2 3"),
        (["M+é", "enter", "enter"], "mod Bran +2"),
        (["s15", "enter"], "set Bran sante 5"),
        (["s3", "up", "enter"], "adjust Bran ci +1"),
        (["eblee", "enter", "3", "enter"], "effect Bran bleeding 3"),
        (["eon fire", "enter", "enter"], 'effect Bran "on fire"'),
        (["wdague", "enter"], "weapon Bran dague"),
        (["g1"], "flee Bran"),
        (["g4"], "side Bran Voleurs"),
        (["v1"], "hide Bran"),
        (["v1v1"], "appear Bran"),
        (["+", "enter", "2", "enter", "enter"], "add Bran count=2 side=Guet"),
        (["+milic", "enter", "enter", "1"], "add Milicien side=Voleurs"),
        (["a2", "enter"], "autopilot Guet balanced"),
        (["a12", "up", "a1", "enter"], "autopilot Bran off"),
        (["k"], "rolls Bran typed"),
        (["n2a # b", "enter"], 'secret "a # b"'),
        (["n3liar", "enter"], "memo Bran liar"),
        (["j2d6+1", "enter", "j", "enter"], "roll 2d6+1"),
        ([" rename", "enter", "Old Bran", "enter"], 'rename Bran "Old Bran"'),
        ([":dam", "tab", "a", "tab", "2", "enter"], "damage Aldo 2"),
    ],
)
async def test_a_few_keys_give_a_command_that_undo_takes_back(keys, command):
    async with playing(encounter("duel")) as table:
        assert f"Undone: {command}\n" in await table.keys(*keys, "u")


async def test_an_effect_shows_its_timer_and_the_same_list_takes_it_off():
    async with playing(tiny("effect Bran dazed 3")) as table:
        assert "dazed(3)" in table.text
        await table.keys("e", "enter")
        assert table["Bran"]["effects"] == []


async def test_a_new_target_reopens_his_pick():
    async with playing(tiny(Dora={})) as table:
        await table.keys("12")
        assert set(table.picks) == {"Bran", "Dora"}
        await table.keys("up", "t2")
        assert table.row("Bran").target == table.row("Dora").id
        assert set(table.picks) == {"Dora"}


async def test_the_gm_overrules_the_autopilot():
    async with playing(tiny("autopilot Bran brute")) as table:
        await table.keys("down", "c2", "1")
        assert "Bran: Guard" in table.log


async def test_f_forces_the_command_that_was_just_refused_and_no_older_one():
    async with playing(tiny(Cade={})) as table:
        assert "same side" in await table.keys(":target Bran Cade", "enter")
        await table.keys("u", "f")
        assert table.row("Bran").target != table.row("Cade").id
        await table.keys(":target Bran Cade", "enter", "f")
        assert table.row("Bran").target == table.row("Cade").id


async def test_the_palette_offers_a_games_own_choices_by_name():
    fighters = [{"name": "Kane", "side": "A"}, {"name": "Loup", "side": "B"}]
    fight = fight_of({"system": "solomon-kane", "fighter": fighters})
    peril = next(iter(fight.session.commands["peril"].params[1].choices))
    async with playing(fight) as table:
        assert f":peril {peril}" in await table.keys(f" peril {peril}")
        await table.keys("enter", "1", "enter")
        assert "Kane" in table.log


async def test_help_shows_the_rule_behind_an_option_with_its_label_and_setting():
    async with playing(encounter("duel")) as table:
        screen = await table.keys("?2")
        assert "Défensive ·" in screen
        assert any(label in screen for label in ("[stated]", "[inferred]", "[house default]"))
        assert "u undo" in screen
        assert "contre_ecart = " in await table.keys("tab", "contre_ecart")
        await table.keys("escape")
        assert table.picks == {}


async def test_a_passe_can_be_played_with_the_mouse_alone():
    async with playing(tiny()) as table:
        for text in ("2 Guard", "1 Punch", "5 6", "go on"):
            await click_on(table.pilot, text)
        assert table["Bran"]["tracks"]["life"] == 28
        await click_on(table.pilot, "28")
        await table.keys("9", "enter")
        assert table["Bran"]["tracks"]["life"] == 9
        await click_on(table.pilot, "Aldo")
        assert table.selected == "Aldo"
