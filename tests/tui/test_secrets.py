"""No sealed pick shows, and in hot seat a player sees only what his seat may."""

import pytest

from tests.tui.fights import encounter, playing, tiny
from tests.tui.screens import screen_strips

LOOKS = [
    *([], ["?"], ["i"], ["l"], ["c"], ["x"], [" "], [":", "up"], [":pick Sergent "]),
    *(["u"], ["y"], ["backspace"]),
]


def cells(strip):
    """Each letter with its colours, and with what the mouse would show there."""
    return [
        (letter, str(each.style), each.style.meta.get("tip"))
        if letter != " "
        else (each.style.bgcolor, each.style.reverse, each.style.underline)
        for each in strip
        for letter in each.text
    ]


async def looks_after(keys):
    """Each screen that the GM can reach, colours and highlights included."""
    seen = []
    async with playing(encounter("brawl"), (120, 26)) as table:
        await table.keys(*keys)
        for look in LOOKS:
            await table.keys(*look)
            seen.append([cells(strip) for strip in screen_strips(table.app)])
            await table.keys("escape")
    return seen


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (["221"], ["224"]),
        (["2"], ["f", "1"]),
        ([":pick Sergent 2", "enter"], [":force pick Sergent 4", "enter"]),
    ],
)
async def test_two_fights_that_differ_only_in_a_sealed_pick_look_the_same(one, other):
    assert await looks_after(one) == await looks_after(other)


async def test_the_history_keeps_commands_but_no_pick_however_it_was_mistyped():
    async with playing(tiny()) as table:
        await table.keys(":note rain", "enter", ":pick Bran guard", "enter", ":pik Aldo 1", "enter")
        assert ": note rain" in await table.keys(":", "up")


async def test_hot_seat_curtains_the_fight_and_shows_a_player_only_his_seat():
    fight = tiny("secret a trap;damage Bran 7", Cade={"hidden": True})
    async with playing(fight) as table:
        assert all(word in table.text for word in ("a trap", "Cade", "23"))
        curtain = await table.keys("z", "2", "1")
        assert "Pass the keyboard to Aldo" in curtain
        assert "Bran" not in curtain
        assert table.picks == {"Bran": "guard"}
        his = await table.keys("enter", "u", "down", ":")
        assert "Aldo picks in secret" in his
        assert table.row("Bran").condition in his
        assert not any(word in his for word in ("a trap", "Cade", "23"))
        assert table.picks == {"Bran": "guard"}
        assert "back to the GM" in await table.keys("1")
        assert "d6 ›" in await table.keys("enter")


async def test_a_player_cannot_act_on_whom_the_gm_had_selected_or_marked():
    async with playing(tiny(Cade={})) as table:
        await table.keys("22", "*23", "z", "enter")
        assert "Aldo's target" in await table.keys("t")


async def test_the_footer_shows_the_keys_of_whoever_holds_the_keyboard():
    async with playing(tiny()) as table:
        footer = (await table.keys("z2", "enter")).splitlines()[-1]
        assert "t target" in footer
        assert "u undo" not in footer
        assert "u undo" in (await table.keys("2", "enter")).splitlines()[-1]
