"""One Passe in keys: how many it takes, and that each lands where it was meant to."""

import pytest

from tests.support.correcting import correctable
from tests.tui.fights import encounter, playing, tiny
from tracker.workspace.fights import resume_fight


async def keys_for_a_passe(table, picks):
    """The first player hits with a two-digit die and the others fail. Returns the keys used."""
    used, hit = [], False

    async def press(*keys):
        used.extend(keys)
        await table.keys(*keys)

    await press(*picks)
    while not table.state.exchange and len(used) < 30:
        question = table.session.view().question
        if question.kind != "die":
            await press("enter")
        elif question.high == 20:
            await press(*("20" if hit else "13"))
            hit = True
        else:
            await press("4")
    assert "the result" in table.text
    assert "Aldo hits" in table.log
    await press("enter")
    assert "picks in secret" in table.text
    return len(used)


async def test_a_passe_of_a_duel_takes_seven_keys():
    async with playing(encounter("duel")) as table:
        assert await keys_for_a_passe(table, "11") <= 7


async def test_four_players_against_six_take_22_keys():
    async with playing(encounter("brawl", "mod Aldo +5;mod Sergent -10")) as table:
        assert await keys_for_a_passe(table, "221111" + "1211") <= 22


async def test_four_players_against_six_on_autopilot_take_16_keys():
    aldo_will_hit = "mod Aldo +9;mod Sergent -12;set Sergent cl 0;pick Sergent 2"
    async with playing(encounter("brawl", aldo_will_hit)) as table:
        await table.keys("a2", "enter")
        assert table.row("Milicien 5").autopilot == "balanced"
        assert await keys_for_a_passe(table, "1211") <= 16


async def test_damage_and_healing_take_three_keys_and_undo_and_redo_one():
    async with playing(tiny()) as table:
        await table.keys("d9", "enter", "h2", "enter")
        assert table["Bran"]["tracks"]["life"] == 23
        assert "Undone: heal Bran 2" in await table.keys("u")
        assert table["Bran"]["tracks"]["life"] == 21
        assert "Redone: heal Bran 2" in await table.keys("y")
        assert table["Bran"]["tracks"]["life"] == 23


async def test_a_burst_across_questions_fields_and_passes_loses_nothing():
    async with playing(tiny()) as table:
        await table.keys(
            *("21", "5", "enter"),
            *(":note é1", "enter", "down", "d12", "enter"),
            *("11", "6", "enter", "2"),
        )
        assert table.state.exchange == 2
        assert table["Bran"]["tracks"]["life"] == 30 - (5 - 3) - 6
        assert table["Aldo"]["tracks"]["life"] < 30 - 12
        assert "é1" in table.log
        assert table.picks == {"Bran": "guard"}


@pytest.mark.parametrize(("keys", "damage"), [("é&(", 2), ("É&§", 3), ("é&-", 3)])
async def test_the_unshifted_row_of_a_french_keyboard_gives_digits(keys, damage):
    async with playing(tiny()) as table:
        await table.keys(keys)
        assert table["Bran"]["tracks"]["life"] == 30 - damage


async def test_a_refused_digit_says_why_uses_up_his_turn_and_he_is_asked_again():
    async with playing(encounter("duel")) as table:
        assert "Bran cannot pick" in await table.keys("6")
        screen = await table.keys("2")
        assert table.picks == {"Aldo": "defensive"}
        assert "Bran picks in secret" in screen
        assert "asked again: " in screen


async def test_backspace_steps_back_through_picks_and_dice():
    async with playing(tiny()) as table:
        assert "Undone: Bran's pick" in await table.keys("1", "backspace")
        await table.keys("21", "6", "backspace", "4")
        assert table["Bran"]["tracks"]["life"] == 29
        await table.keys("enter", "1", "backspace", "1")
        assert table.picks == {"Bran": "punch"}


@pytest.mark.parametrize(
    ("keys", "face"), [(["7"], 7), (["12"], 12), (["1", "enter"], 1), (["2", "backspace", "9"], 9)]
)
async def test_a_d20_moves_on_once_no_further_digit_could_fit(keys, face):
    async with playing(encounter("duel")) as table:
        await table.keys("11", *keys, "r")
        dice = correctable(table.session, "die")
        assert dice[0].value == str(face)


async def test_enter_never_rolls_a_players_die_but_r_does():
    async with playing(encounter("duel")) as table:
        await table.keys("11", "enter")
        asked = table.session.view().question
        assert "A d20 has no 25" in await table.keys("enter", "enter", "25")
        assert table.session.view().question == asked
        await table.keys("r")
        assert table.session.view().question != asked


async def test_a_die_typed_ahead_for_nothing_does_not_become_a_pick():
    async with playing(tiny()) as table:
        assert "No die is asked for" in await table.keys("215", "1")
        assert table.picks == {}


async def test_offers_take_a_digit_for_the_fighter_and_one_for_his_offer():
    async with playing(tiny(Aldo={"luck": 1}, Bran={"luck": 1})) as table:
        await table.keys("21", "11", "enter", "5")
        assert table["Bran"]["tracks"] == {"life": 30 - (5 + 2 - 3), "luck": 1}


async def test_more_than_ten_fighters_with_offers_are_paged():
    async with playing(tiny(Bran={"luck": 1, "count": 13})) as table:
        assert "more (1/2)" in await table.keys("2" * 14)
        await table.keys("tab", "31")
        assert table["Bran 13"]["tracks"]["luck"] == 0


async def test_f_forces_a_refused_option_and_the_log_says_so_at_the_reveal():
    async with playing(tiny()) as table:
        await table.keys("22", "enter", "f2")
        assert "ruling" not in table.log
        await table.keys("1")
        assert "GM's ruling: Bran takes Guard" in table.log


async def test_undo_is_no_reroll_unless_the_gm_asks_for_one():
    async with playing(tiny(Bran={"count": 6})) as table:
        await table.keys("1111112")
        first = table.log
        assert "Every pick is in" in await table.keys("u")
        await table.keys("enter")
        assert table.log == first
        await table.keys("u", " reroll", "enter", "enter")
        assert table.state.exchange == 1
        assert table.log.splitlines()[-6:] != first.splitlines()[-6:]


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        (["1"], "Aldo picks in secret"),
        ([":set Aldo ci 3", "enter", "21"], "Enter pass"),
        (["11", "enter"], "d20 ›"),
        (["11", "enter", "13"], "d6 ›"),
        (["11", "enter", "13", "4"], "Passe 1: the result"),
        (["11", "enter", "13", "4", "enter"], "Bran picks in secret"),
        (["11", "enter", "13", "4", "u"], "Every pick is in"),
    ],
)
async def test_resuming_returns_to_the_very_question(keys, shown):
    async with playing(encounter("duel")) as table:
        before = await table.keys(*keys)
    async with playing(resume_fight()) as table:
        assert shown in table.text
        assert (
            table.text.replace("▸", " ").splitlines()[:-1]
            == (before.replace("▸", " ").splitlines()[:-1])
        )


async def test_a_d20_can_be_fixed_while_its_damage_is_still_asked():
    async with playing(encounter("duel")) as table:
        assert "d6 ›" in await table.keys("11", "enter", "13")
        await table.keys("x12", "20", "enter")
        assert table.state.exchange == 1 and "Aldo hits" not in table.log
