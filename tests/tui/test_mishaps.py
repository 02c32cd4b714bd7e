"""What must not go wrong: a full disk, a phone that cuts in, odd names, odd sizes, any keys."""

import pytest
from rich.cells import cell_len
from textual import events

from tests.tui.fights import encounter, fight_of, playing, tiny
from tests.tui.screens import screen_strips
from tracker.i18n import set_language
from tracker.model.errors import SaveFailed
from tracker.model.text import msg
from tracker.session.play import Play
from tracker.store import read_save
from tracker.tui.app import PasseApp


class FullDisk:
    def append(self, action):
        raise SaveFailed(msg("the disk is full"))


async def test_a_refusing_disk_is_reported_and_the_fight_goes_on_elsewhere(tmp_path):
    async with playing(tiny()) as table:
        table.session.journal = FullDisk()
        screen = await table.keys("21")
        assert all(words in screen for words in ("the disk is full", "NOT SAVED", "save elsewhere"))
        assert table.picks == {}
        nowhere, elsewhere = tmp_path / "no" / "such.json", tmp_path / "elsewhere.json"
        assert "Save elsewhere" in await table.keys("s", "ctrl+u", str(nowhere), "enter")
        assert "NOT SAVED" not in await table.keys("ctrl+u", str(elsewhere), "enter")
        assert table.picks == {"Bran": "guard"}
    assert read_save(elsewhere).timeline.state == table.state


async def test_a_phone_acts_without_breaking_what_the_gm_is_typing():
    async with playing(tiny()) as table:
        await table.keys("d1")
        Play(table.session).pick(table.row("Bran").id, "guard")
        assert "◆◆◆" in await table.keys()
        await table.keys("2", "enter")
        assert table["Bran"]["tracks"]["life"] == 18


async def test_pasted_text_is_text_and_never_keys():
    async with playing(tiny()) as table:
        table.app.post_message(events.Paste("12q"))
        assert "never taken for keys" in await table.keys()
        await table.keys(":")
        table.app.post_message(events.Paste("note a\nb"))
        await table.keys()
        await table.keys("enter")
        assert (table.picks, table.log) == ({}, "a b")


@pytest.mark.parametrize("name", ["[/]", "[bold]x", '"Le" #1', "宮本武蔵" * 9, "\x1b[31mRed"])
async def test_any_name_stays_text_and_keeps_the_columns_straight(name):
    async with playing(tiny(title=name, Bran={"name": name, "side": name})) as table:
        shown = table.session.view().fighters[1].name
        assert shown[:4] in table.text
        for keys in (["d3", "enter"], ["i"], ["escape", "a"], ["escape", "116"], ["x"]):
            screen = await table.keys(*keys)
            assert "\x1b" not in screen
            assert {cell_len(row) for row in screen.splitlines()[1:-3]} == {80}
        assert table[shown]["tracks"]["life"] == 30 - 3 - 6


@pytest.mark.parametrize("language", ["en", "fr"])
async def test_ten_fighters_and_all_their_options_fit_80_by_24(language):
    set_language(language)
    async with playing(encounter("brawl")) as table:
        for key in "221111121":
            view, screen = table.session.view(), table.text
            assert all(each.name in screen for each in view.fighters)
            assert all(each.label in screen for each in view.question.choices)
            await table.keys(key)


async def test_thirty_fighters_scroll_to_the_one_who_is_asked():
    async with playing(tiny(Bran={"count": 29})) as table:
        await table.keys("1" * 25)
        assert table.selected == "Bran 26"
        await table.keys("1111")
        assert table.selected == "Aldo"


async def test_a_small_terminal_says_so_and_a_resize_loses_nothing():
    async with playing(tiny()) as table:
        await table.keys("2", ":note half")
        await table.pilot.resize_terminal(60, 15)
        assert "too small" in await table.keys()
        await table.pilot.resize_terminal(140, 40)
        screen = await table.keys()
        assert ": note half" in screen
        assert "too small" not in screen
        assert table.picks == {"Bran": "guard"}


async def test_a_fight_with_nobody_in_it_is_not_an_error():
    async with playing(fight_of({"system": "brawl"})) as table:
        assert "Nobody" in await table.keys("1t", "?", "escape", "down", "i")
        assert "Cade" in await table.keys(":add Cade side=Guet", "enter")


async def test_no_color_leaves_no_colour_and_the_selection_still_shows(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(tiny()) as table:
        styles = [each.style for strip in screen_strips(table.app) for each in strip]
        colours = [colour for style in styles for colour in (style.color, style.bgcolor) if colour]
        assert all(colour.is_default for colour in colours)
        assert table.selected == "Bran"


async def test_the_fight_leads_to_the_other_screens_and_back():
    async with playing(encounter("duel")) as table:
        assert "Odds" in await table.keys("o")
        await table.keys("escape", "2", " replay this", "enter")
        assert type(table.app.screen).__name__ == "ReplayScreen"
        await table.keys("q")
        assert table.picks == {"Bran": "defensive"}
        assert "After the fight" in await table.keys("g1", "enter")
        assert "Duel sur le pont" in await table.keys("escape", "b")
        assert type(table.app.screen).__name__ == "HomeScreen"


def test_a_bug_is_raised_to_the_caller_and_prints_no_locals(monkeypatch, capfd):
    monkeypatch.setattr(Play, "pick", lambda *args, **options: 1 / 0)

    async def press_a_key(pilot):
        pilot.app.post_message(events.Key("1", "1"))

    with pytest.raises(ZeroDivisionError):
        PasseApp(tiny()).run(headless=True, auto_pilot=press_a_key)
    assert capfd.readouterr() == ("", "")
