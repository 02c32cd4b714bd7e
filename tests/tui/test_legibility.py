"""What a glance at the fight screen must tell, and what it must not seem to tell."""

import re

import pytest
from textual.content import Content

from tests.support.staging import encounter_table
from tests.tui.fights import encounter, fight_of, playing, tiny
from tests.tui.screens import screen_strips, settle
from tracker.i18n import set_language
from tracker.library.encounters import load_encounter
from tracker.library.examples import examples
from tracker.tui.widgets.text import GAP, fit, separated
from tracker.workspace.fights import start_fight

SIZES = [(80, 24), (120, 36), (140, 40), (160, 45)]
A_BLOW = ("1111", "enter", "1256343")
TROUBLE = 'effect Aldo tenailles;effect Aldo coup-bas 3;effect "Milicien 2" bleeding'


def row_with(text, words):
    return next(row for row in text.splitlines() if words in row)


def roster_of(text):
    rows = text.splitlines()
    return "\n".join(rows[: next(n for n, row in enumerate(rows) if row.startswith("╰"))])


@pytest.mark.parametrize(("size", "language"), [(SIZES[0], "en"), *((e, "fr") for e in SIZES)])
async def test_ten_fighters_show_with_whole_names_and_states(size, language):
    set_language(language)
    async with playing(encounter("brawl", TROUBLE), size) as table:
        roster = roster_of(table.text)
        for fighter in table.session.view().fighters:
            assert re.search(rf"\d {fighter.name} ", roster)
            assert all(badge.label in roster for badge in fighter.badges)
        assert "…" not in roster


async def test_with_a_state_on_each_of_ten_fighters_they_still_all_show():
    script = "effect Voleurs,Guet coup-bas 3;effect Voleurs,Guet bleeding;effect Guet entangled"
    async with playing(encounter("brawl", script)) as table:
        roster = roster_of(table.text)
        assert all(each.name in roster for each in table.session.view().fighters)
        assert "…" not in roster and " +2" in roster
        assert "2 Défensive" in table.text


async def test_the_row_and_each_option_show_the_number_to_roll_under():
    async with playing(encounter("duel", "effect Aldo coup-bas 3")) as table:
        text = await table.keys("1")
        assert "14→9" in row_with(text, "Aldo  ")
        assert re.search(r"1 Offensive +9  a win hits", text)
        assert re.search(r"2 Défensive +14  foes −5", text)


async def test_those_who_are_out_share_a_row_and_only_the_dead_get_a_dagger():
    script = 'flee Sergent;status "Milicien 1" down;status "Milicien 2" dead'
    async with playing(encounter("brawl", script)) as table:
        assert "→ Sergent  × Milicien 1  † Milicien 2" in table.text


async def test_at_80_columns_the_scene_is_one_key_away():
    async with playing(encounter("brawl")) as table:
        assert "Scene" not in table.text
        text = await table.keys("right")
        assert re.search(r"Aldo .*┬◄═══► .*Sergent", text) and "picks in secret" in text
        assert "out of reach" in row_with(text, "┄")
        assert "Nobody is on: Milicien 4, Milicien 5" in text
        assert "Combatants" in await table.keys("right")


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_the_gm_knows_who_won_before_the_damage_is_asked(size):
    async with playing(encounter("duel", "dice Bran 3"), size) as table:
        text = await table.keys("21", "enter")
        assert "[?]" in text
        text = await table.keys("8")
        assert "damage on Bran" in text
        assert re.search(r"\[8\]≤9 \[\?\] +◄ écart 5 +\[3\]≤", text)


async def test_a_larger_terminal_shows_more_of_the_fight():
    shown = []
    async with playing(encounter("brawl")) as table:
        await table.keys("2211111211", "enter", "rrrr")
        for size in (*SIZES, SIZES[0]):
            await table.pilot.resize_terminal(*size)
            await settle(table.pilot)
            shown.append(len(re.findall(r"\w", table.text)))
    assert shown[:-1] == sorted(shown[:-1]) and shown[3] > 2 * shown[0] == 2 * shown[-1]


@pytest.mark.parametrize("example", examples(), ids=lambda each: each.path.stem)
async def test_no_example_cuts_a_name_or_an_option(example, tmp_path):
    set_language("fr")
    async with playing(start_fight(load_encounter(example.path, tmp_path), seed=1)) as table:
        assert "…" not in roster_of(table.text)
        question = table.session.view().question
        assert all(each.label in table.text for each in (question.choices if question else ()))


async def test_a_long_roster_scrolls_to_the_selected_fighter_under_its_headings():
    sides = [{"name": name, "side": f"{name}s", "count": 15, "life": 9} for name in ("Rat", "Cat")]
    async with playing(fight_of({"system": "brawl", "fighter": sides})) as table:
        rows = (await table.keys("up")).splitlines()
        assert "Cats" in rows[2] and "Life" in rows[2]
        assert "▸  Cat 15" in table.text


async def test_the_selected_and_the_marked_differ_by_more_than_colour():
    async with playing(encounter("brawl")) as table:
        text = await table.keys("*12", "enter")
        assert "✓ Aldo" in text and "✓ Lise" in text and "✓ Dora" not in text
        reversed_ = [e.text for row in screen_strips(table.app)[1:] for e in row if e.style.reverse]
        assert reversed_ == ["Sergent"]


async def test_the_gm_sees_an_alias_a_counter_and_a_countdown():
    script = "alias Bran Ombre;counter Aldo bolts 6;timer 3 the watch;busy Aldo 2"
    async with playing(tiny(script), (120, 36)) as table:
        assert "“Ombre”" in table.text and "bolts 6" in table.text and "busy(2)" in table.text
        assert "◷ the watch (3)" in table.text.splitlines()[0]


async def test_the_body_of_the_selected_fighter_stands_beside_the_log():
    async with playing(encounter("simulacres"), (80, 26)) as table:
        assert "╭─ Reître ─" in row_with(table.text, "╭─ Log")
        assert "█ 5/5" in table.text
        assert "╭─ Mahaut ─" in row_with(await table.keys("up"), "╭─ Log")


async def test_a_result_shows_the_body_that_was_hit_and_the_cell_that_was_read():
    async with playing(encounter("simulacres"), (80, 32)) as table:
        text = await table.keys(*A_BLOW)
        assert "█ 1/5" in text
        assert "[4]" in row_with(text, "PV F")


async def test_a_result_too_long_for_all_its_arithmetic_keeps_that_of_the_hits():
    async with playing(encounter("simulacres")) as table:
        text = await table.keys(*A_BLOW)
        assert "3 + 4 + 6 margin" in text
        assert "5 Corps" not in text
        assert "5 Corps" in await table.keys("tab")


async def test_why_a_fighter_picks_nothing_is_said_once_and_with_its_timer():
    async with playing(encounter("solomon-kane", "effect Josias surprised 2")) as table:
        assert roster_of(table.text).count("surprised") == 1 and "surprised(2)" in table.text


async def test_a_fighter_asked_again_is_told_what_was_refused():
    async with playing(encounter("duel")) as table:
        assert "asked again: School (none learnt)" in await table.keys("61")


async def test_a_command_on_a_side_is_answered_for_each_of_them():
    async with playing(encounter("duel", "add Garde side=Guet")) as table:
        notice = (await table.keys("g2")).splitlines()[-1]
        assert "Bran" in notice
        assert "Garde" in notice


def test_a_row_is_as_wide_as_its_text_even_with_a_separator_that_was_measured():
    parts = [fit(Content("a"), 3), fit(Content("b"), 3)]
    assert GAP.cell_length == 2
    assert separated(GAP, parts).cell_length == len("a    b  ")


@pytest.mark.parametrize(
    ("preset", "title", "top"),
    [
        ("none", "Le pont", "Le pont · Nightprowler  "),
        ("brisk", "Le pont", "Le pont · Nightprowler · Brisk  "),
        ("brisk", "Le pont" * 7, "Le pont · Brisk  "),
    ],
)
async def test_the_top_line_names_the_preset_even_with_no_room_for_the_game(preset, title, top):
    table = encounter_table("nightprowler", {"competence": 12})
    async with playing(fight_of(table | {"title": title, "rules": {"preset": preset}})) as shown:
        assert top in shown.text.splitlines()[0]
