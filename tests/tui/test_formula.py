"""A test that is built in parts, by keys."""

from tests.support.staging import encounter_table
from tests.tui.fights import fight_of, playing

ALDO = {
    "player": True,
    "corps": 4,
    "esprit": 5,
    "perception": 1,
    "action": 3,
    "mineral": 1,
    "precision": 1,
    "talents": {"Nage": 1, "[b]Vol": 2},
}


def table():
    return playing(fight_of(encounter_table("simulacres", {}, Aldo=ALDO)))


async def test_nine_keys_roll_a_players_formula_with_an_energie_to_decline():
    async with table() as fight:
        assert "4 Corps + 3 Action + … = 7" in await fight.keys("=1", "12")
        shown = await fight.keys("1")
        assert "+ 1 Minéral = 8: 58%" in shown and "[b]Vol" in shown
        await fight.keys("1", "enter", "34")
        assert "Corps + Action + Minéral + Nage: success (3+4 < 9, Bon, MR 2)" in fight.log


async def test_arrows_set_the_difficulty_and_letters_find_a_talent():
    async with table() as fight:
        assert "− 2 Difficile" in await fight.keys("=1", "1", "left", "left")
        await fight.keys("21", "escal", "enter", "enter", "12")
        assert "Escalade: success (1+2 < 4" in fight.log


async def test_backspace_takes_back_a_part():
    async with table() as fight:
        await fight.keys("=1", "11", "backspace", "backspace", "221", "enter", "enter", "12")
        assert "Esprit + Action + Minéral: success" in fight.log


async def test_a_ready_test_skips_the_other_columns_and_tab_asks_for_more():
    async with table() as fight:
        assert "against a foe" in await fight.keys("=1", "tab", "5")
        await fight.keys("enter", "12")
        assert "Aldo, Choc: success" in fight.log
