"""What a click, the wheel and a resting pointer do on each pane."""

from textual import events

from tests.tui.fights import encounter, playing
from tests.tui.screens import click_on, settle
from tracker.tui.widgets.combatants import Combatants

WIDE = (160, 45)


def place_of(table, words):
    rows = table.text.splitlines()
    y = next(y for y, row in enumerate(rows) if words in row)
    return rows[y].index(words), y


async def test_a_click_picks_an_option():
    async with playing(encounter("duel")) as table:
        await click_on(table.pilot, "a contre")
        assert table.picks == {"Bran": "defensive"}


async def test_a_click_in_the_scene_selects_and_with_ctrl_one_in_the_roster_marks():
    async with playing(encounter("brawl"), WIDE) as table:
        x, y = place_of(table, "Nobody is on: M")
        await table.pilot.click(offset=(x + 15, y))
        await table.pilot.click(offset=place_of(table, "Dora"), control=True)
        await settle(table.pilot)
        assert "▸9 Milicien 4" in table.text and "✓ Dora" in table.text


async def test_a_click_on_a_number_changes_it_and_one_on_an_effect_shows_its_rule():
    async with playing(encounter("duel", "effect Aldo coup-bas 3")) as table:
        await click_on(table.pilot, "■")
        await table.keys("7", "enter")
        assert table["Aldo"]["tracks"]["sante"] == 7
        await click_on(table.pilot, "coup bas(3)")
        assert "Coup bas · " in table.text


async def test_a_heading_and_a_number_explain_themselves_under_the_pointer():
    async with playing(encounter("duel", "effect Aldo coup-bas 3")) as table:
        pane, tips = table.app.screen.query_one(Combatants), []
        for words in ("Fat ", "14→9"):
            await table.pilot.hover(offset=place_of(table, words))
            tips.append(pane.tooltip.plain)
        assert tips[0].startswith("Fatigue: ") and tips[1] == "14 − 5 coup bas = 9"


async def test_the_wheel_over_the_fighters_moves_the_selection():
    async with playing(encounter("brawl")) as table:
        pane = table.app.screen.query_one(Combatants)
        pane.post_message(events.MouseScrollDown(pane, 5, 5, 0, 0, 0, False, False, False))
        await settle(table.pilot)
        assert "▸6 Milicien 1" in table.text
