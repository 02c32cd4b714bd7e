"""A field never drops or changes a key in silence, and any key acts on all who are marked."""

import pytest

from tests.tui.fights import encounter, playing, tiny


def life(table, name="Bran"):
    return table[name]["tracks"]["life"]


async def test_an_amount_shows_its_outcome_before_enter():
    async with playing(tiny()) as table:
        assert "30 → 25" in await table.keys("d3+2")
        assert life(table) == 30
        await table.keys("enter")
        assert life(table) == 25
        assert "25 → 24…19" in await table.keys("d1d6")
        await table.keys("enter")
        assert 19 <= life(table) <= 24


@pytest.mark.parametrize("typed", ["-2", "3x", "2d", "1,5", ""])
async def test_what_cannot_be_read_is_refused_and_stays_in_the_field(typed):
    async with playing(tiny()) as table:
        screen = await table.keys("d", typed, "enter")
        assert "✗" in screen
        assert f"│ {typed}" in screen
        assert life(table) == 30


async def test_in_s_a_leading_sign_moves_the_number_on_any_keyboard():
    async with playing(tiny()) as table:
        for keys, left in (
            ("s1-3", 27),
            ("s1+1", 28),
            ("s120", 20),
            ("s&-é", 18),
            ("s&)é", 16),
            ("s&-", 6),
        ):
            await table.keys(keys, "enter")
            assert life(table) == left


async def test_a_hyphen_is_a_six_only_once_the_keyboard_is_known_to_be_french():
    async with playing(tiny()) as table:
        await table.keys("d9-2", "enter")
        assert life(table) == 23
        await table.keys("d&-", "enter")
        assert life(table) == 7
    async with playing(tiny()) as table:
        await table.keys("d-", "enter")
        assert life(table) == 24


async def test_a_hash_is_a_letter_on_the_command_line():
    async with playing(tiny()) as table:
        await table.keys(":note coffre #2 vide # vraiment", "enter")
        assert table.log == "coffre #2 vide # vraiment"


async def test_marks_last_for_several_keys_and_end_at_escape_or_the_next_answer():
    async with playing(tiny(Bran={"count": 3})) as table:
        names = ("Aldo", "Bran 1", "Bran 2", "Bran 3")
        await table.keys("*24", "d5", "enter", "h1", "enter")
        assert [life(table, name) for name in names] == [30, 26, 30, 26]
        await table.keys("escape", "d1", "enter", "/2", "d2", "enter", "1", "d3", "enter")
        assert [life(table, name) for name in names] == [30, 23, 25, 24]
        assert table.picks == {"Bran 1": "punch"}


async def test_the_outcome_of_a_typed_die_shows_even_when_the_log_has_no_row():
    async with playing(encounter("brawl")) as table:
        screen = await table.keys("=32", "enter", "9")
        assert table.log.splitlines()[-1][:40] in screen.splitlines()[-1]
