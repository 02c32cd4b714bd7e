"""What a player's page shows of the GM's commands."""

import pytest
from playwright.async_api import expect

from tests.web.browser.chromium import IN_ONE_LOOP, look_at
from tests.web.games import example, skirmish
from tests.web.serving import two_players
from tests.web.taps import ALL_PUNCH

pytestmark = IN_ONE_LOOP


@pytest.mark.parametrize(
    ("game", "command", "cause"),
    [
        ("nightprowler", "test Aldo robustesse vs=Bran", "Bran"),
        ("simulacres", "test Aldo choc", "The GM"),
        ("solomon-kane", "terreur Aldo", "terror"),
        ("solomon-kane", "peril Aldo chute", "peril"),
        ("nightprowler", "damage Bran 1d6 by=Aldo", "Bran"),
    ],
)
async def test_a_die_that_the_gm_calls_for_names_its_cause(browser, links, game, command, cause):
    fight = skirmish(game)
    page = await browser.open((await links(fight))["Aldo"])
    fight.run(command)
    await expect(page.locator("hgroup")).to_contain_text(cause)
    await expect(page.locator("hgroup")).to_be_in_viewport(ratio=1)
    await look_at(page, f"called-{command.split()[0]}-{game}")
    await page.locator("[data-verb=roll]").tap()
    await expect(page.locator("#latest")).to_contain_text("Aldo")


async def test_damage_and_healing_read_as_what_they_are(browser, links):
    page = await browser.open((await links(fight := example("brawl")))["Aldo"])
    fight.run("damage Sergent 4; heal Sergent 2")
    await expect(page.locator("#latest p")).to_have_count(2)
    hurt, healed = await page.locator("#latest p").all_inner_texts()
    assert "damage" in hurt and "heal" in healed


async def test_hidden_foes_are_betrayed_by_no_victory_arrival_or_flight(browser, links):
    fight = two_players(Bran={"hidden": True, "count": 2}, Cade={"hidden": True})
    page = await browser.open((await links(fight))["Aldo"])
    await expect(page.locator("#ask")).to_have_text("No foe is in sight.")
    fight.run("add Bran; appear Cade; flee Guet; note Silence")
    await expect(page.locator("#latest")).to_contain_text("Silence")
    assert "Bran" not in await page.content()
    assert {each.status for each in fight.state.fighters.values() if each.hidden} == {"active"}


async def test_a_page_follows_a_correction_and_says_so(browser, links):
    fight = two_players(Bran={"life": 50, "target": "Dora"}, Cade={"target": "Dora"})
    fight.run(f"target Aldo Bran; {ALL_PUNCH}; dice Aldo 2; dice Dora 1; resolve")
    page = await browser.open((await links(fight))["Aldo"])
    fight.run("fix 1 Aldo die 1 6")
    await expect(page.locator("#news")).to_have_text("The GM has corrected the fight.")
    await expect(page.locator("#reveal .die")).to_have_text("6")
    await expect(page.locator("#latest")).to_contain_text("Aldo hits Bran for 6.")
