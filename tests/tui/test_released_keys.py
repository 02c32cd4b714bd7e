"""Key sequences that GMs learnt in the first release still do what they did then."""

import pytest

from tests.tui.fights import encounter, playing, tiny
from tests.tui.screens import burst, showing
from tracker.tui.dialogs import NumberDialog
from tracker.workspace import settings


@pytest.mark.parametrize("french", [False, True])
async def test_m_asks_for_the_sign_first_by_its_key_or_its_digit(french):
    settings.put("french_keyboard", french)
    spellings = {"m22": -2, "m-2": -2, "m12": 2, "m+2": 2, "m-é": -2, "méé": -2, "m)é": -2}
    spellings |= {"m&&à": 10, "m--": -6, "mé-": -6, "m+-": 6}
    async with playing(tiny()) as table:
        for keys, modifier in spellings.items():
            await table.keys(keys, "enter", "enter")
            typed = table.log
            await table.keys("u", f":mod Bran {modifier}", "enter")
            assert typed == table.log != "", keys
            await table.keys("u")


async def test_a_stray_enter_takes_nothing_from_a_list_that_acts_at_once():
    async with playing(tiny()) as table:
        for key in "gvctm":
            assert "Type a digit" in await table.keys(key, "enter")
            await table.keys("escape")
        assert len(table.session.timeline.actions) == 1
        await table.keys("g", "down", "enter")
        assert table["Bran"]["status"] == "gone"


async def test_arrows_step_a_number_and_never_turn_it_into_a_change():
    async with playing(tiny()) as table:
        for keys, left in ((["s15", "up"], 6), (["s1", "up"], 7), (["s11", "down", "down"], 0)):
            await table.keys(*keys, "enter")
            assert table["Bran"]["tracks"]["life"] == left


async def test_the_count_of_reinforcements_steps_from_one():
    async with playing(tiny()) as table:
        await table.keys("+", "enter", "up", "enter", "enter")
        assert len(table.session.view().fighters) == 4


async def test_backspace_leaves_an_empty_amount():
    async with playing(tiny()) as table:
        await table.keys("d5", "backspace", "backspace", "1")
        assert table.picks == {"Bran": "punch"}


async def test_loose_dice_keep_their_minus_on_a_french_keyboard():
    settings.put("french_keyboard", True)
    async with playing(tiny()) as table:
        assert "1…11" in await table.keys("j2d6-1")
        assert "1…11" in await table.keys("escape", "jéd--&")


@pytest.mark.parametrize(
    ("sides", "keys", "face"),
    [(10, ["0"], 10), (20, ["01"], 1), (20, ["7"], 7), (100, ["00", "enter"], 100)],
)
async def test_a_corrected_die_is_typed_as_at_the_table(sides, keys, face):
    answers = []
    async with showing(NumberDialog("Under it")) as pilot:
        dialog = NumberDialog("Die", low=1, high=sides, quick=True)
        await pilot.app.push_screen(dialog, answers.append)
        await burst(pilot, *keys)
    assert answers == [face]


async def test_tab_goes_down_the_palette():
    async with playing(tiny()) as table:
        assert "Mark fighters" in await table.keys(" ", "tab", "tab", "enter")


async def test_the_palette_gives_first_aid_to_the_selected_fighter_without_asking_who():
    async with playing(encounter("duel", "effect Aldo,Bran bleeding")) as table:
        patient = table.selected
        await table.keys(" first-aid", "enter")
        assert "bleeding" not in [each.id for each in table.row(patient).effects]


async def test_a_mistyped_action_keeps_the_palette_open_so_that_no_digit_becomes_a_pick():
    async with playing(tiny()) as table:
        assert "Nothing matches" in await table.keys(" zzqq", "enter", "1")
        assert table.picks == {}
        await table.keys("escape", " :remove", "enter")
        assert table["Bran"]["status"] == "gone"
