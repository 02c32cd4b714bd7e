"""What a glance at the fight screen must tell, and what it must not seem to tell."""

from tests.support.staging import encounter_table
from tests.tui.fights import encounter, fight_of, playing, tiny

A_BLOW = ("1111", "enter", "1256343")


def row_with(text, words):
    return next(row for row in text.splitlines() if words in row)


async def test_the_body_of_the_selected_fighter_stands_beside_the_log():
    async with playing(encounter("simulacres")) as table:
        assert "╭ Reître ─" in row_with(table.text, "╭ Log")
        assert "█ 5/5" in table.text
        assert "╭ Mahaut ─" in row_with(await table.keys("up"), "╭ Log")


async def test_a_result_shows_the_body_that_was_hit_and_the_cell_that_was_read():
    async with playing(encounter("simulacres")) as table:
        text = await table.keys(*A_BLOW)
        assert "╭ Reître ─" in row_with(text, "the result")
        assert "█ 1/5" in text
        assert "[4]" in row_with(text, "PV F")


async def test_a_result_too_long_for_all_its_arithmetic_keeps_that_of_the_hits():
    async with playing(encounter("simulacres")) as table:
        text = await table.keys(*A_BLOW)
        assert "3 + 4 + 6 margin" in text
        assert "5 Corps" not in text
        assert "5 Corps" in await table.keys("tab")


async def test_effects_that_do_not_fit_are_not_counted_like_a_modifier():
    script = ";".join(f'effect Bran "{each} and hopeless" 3' for each in "abcdefgh")
    async with playing(tiny(script)) as table:
        assert "(3)+…" in row_with(table.text, "▸ Bran")


async def test_why_he_picks_nothing_is_said_once_and_with_its_timer():
    async with playing(encounter("solomon-kane", "effect Josias surprised 2")) as table:
        row = row_with(table.text, "(2)")
        assert row.count("surp") == 1


async def test_a_fighter_asked_again_is_told_what_was_refused():
    async with playing(encounter("duel")) as table:
        assert "asked again: School (he has none)" in await table.keys("61")


async def test_one_long_refusal_does_not_put_each_option_on_a_row_of_its_own():
    fists = encounter_table("nightprowler", {"competence": 12, "weapon": "poings"})
    async with playing(fight_of(fists)) as table:
        assert "3 Mouvement" in row_with(table.text, "1 Offensive")


async def test_the_sign_of_a_modifier_stands_before_its_digits():
    async with playing(encounter("duel")) as table:
        assert "› −2" in await table.keys("m-2")


async def test_only_the_dead_get_a_dagger():
    script = "flee Sergent;status Aldo down;status Lise dead"
    async with playing(encounter("brawl", script)) as table:
        assert [row.split()[1] for row in table.text.splitlines() if "†" in row] == ["Lise"]


async def test_a_command_on_a_side_is_answered_for_each_of_them():
    async with playing(encounter("duel", "add Garde side=Guet")) as table:
        notice = (await table.keys("g2")).splitlines()[-1]
        assert "Bran" in notice
        assert "Garde" in notice
