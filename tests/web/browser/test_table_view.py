"""The screen that everyone watches, at 1920×1080."""

import random

import pytest
from playwright.async_api import expect

from tests.support.random_play import answer_at_random
from tests.support.staging import stage
from tests.web.browser.chromium import BIG_SCREEN, IN_ONE_LOOP, keep_picture
from tests.web.games import FIGHTERS, example, skirmish
from tests.web.serving import two_players
from tests.web.taps import ALL_GUARD
from tracker.session.views import TABLE

pytestmark = IN_ONE_LOOP

CUT_OFF = """panels => panels.filter(panel => {
  const box = panel.getBoundingClientRect();
  const spills = panel.scrollHeight > panel.clientHeight || panel.scrollWidth > panel.clientWidth;
  return spills || box.top < 0 || box.bottom > innerHeight;
}).map(panel => panel.id)"""


def play_an_exchange(fight, rng):
    played = fight.state.exchange
    while fight.state.exchange == played:
        answer_at_random(fight.play, fight.session.view(), rng)


def crowd():
    sides = {"Aldo": {"player": True, "count": 12}, "Bran": {"count": 18}}
    return stage("simulacres", FIGHTERS["simulacres"] | {"pv": 40, "ps": 40}, live=True, **sides)


@pytest.mark.parametrize(("make", "exchanges"), [(lambda: example("brawl"), 14), (crowd, 2)])
async def test_every_panel_shows_whole_after_each_exchange(browser, links, make, exchanges):
    fight, rng = make(), random.Random(1)
    page = await browser.open((await links(fight))[""], BIG_SCREEN, locale="fr-FR")
    while fight.state.exchange < exchanges and not fight.state.over:
        play_an_exchange(fight, rng)
        heading, *_ = fight.session.log(TABLE, "fr").result()
        await expect(page.locator("#latest h2")).to_have_text(heading.text)
        assert await page.locator("#roster, #scene, #reveal, #latest").evaluate_all(CUT_OFF) == []
    await keep_picture(page, f"table-{exchanges}")


@pytest.mark.parametrize("game", FIGHTERS)
async def test_each_pair_has_its_picks_and_dice_side_by_side(browser, links, game):
    fight = skirmish(game).run("target Aldo Bran; target Bran Aldo; rolls Voleurs rolled")
    page = await browser.open((await links(fight))[""], BIG_SCREEN)
    await expect(page.locator("#scene")).to_contain_text("Aldo and Bran face each other.")
    for name in ("Aldo", "Bran", "Cade", "Dora"):
        fight.run(f"pick {name} 1")
    fight.play.reveal()
    while not fight.state.exchange:
        fight.play.decline()
    pair = page.locator(".bout", has_text="Aldo").filter(has_text="Bran").locator(".side")
    await expect(pair.locator("h3")).to_have_text(["Aldo", "Bran"])
    for side in await pair.all():
        await expect(side.locator(".option")).not_to_be_empty()
        await expect(side.locator(".die").first).to_be_visible()
    left, right = [await side.bounding_box() for side in await pair.all()]
    assert left["y"] == right["y"] and left["x"] < right["x"]
    await keep_picture(page, f"table-{game}")


async def test_a_screen_reader_hears_each_new_line_once(browser, links):
    fight = two_players()
    page = await browser.open((await links(fight))[""], BIG_SCREEN)
    heard = page.get_by_role("log").locator("p")
    await expect(heard).to_have_text(["Waiting for Aldo, Dora…"])
    fight.run(ALL_GUARD)
    await expect(heard.nth(1)).to_have_text("Round 1")
    count = await heard.count()
    fight.run("note The bell rings")
    await expect(heard.last).to_have_text("The bell rings")
    assert await heard.count() == count + 1
    tree = await page.locator("#scene").aria_snapshot()
    assert "Aldo and Bran face each other." in tree and "img" not in tree


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
async def test_the_reveal_moves_unless_motion_is_turned_off(browser, links, motion, moves):
    fight = two_players()
    page = await browser.open((await links(fight))[""], BIG_SCREEN, reduced_motion=motion)
    fight.run(ALL_GUARD)
    await page.locator(".option").first.wait_for()
    animated = "all => all.some(each => getComputedStyle(each).animationName !== 'none')"
    assert await page.locator("body *").evaluate_all(animated) == moves


async def test_an_arrival_and_a_flight_do_not_look_like_a_fall(browser, links):
    fight = two_players().run("add Zed side=Guet; flee Cade; damage Bran 99")
    page = await browser.open((await links(fight))[""], BIG_SCREEN)
    lines = [page.locator("#latest p", has_text=name).last for name in ("Zed", "Cade", "Bran")]
    arrival, flight, fall = [await e.evaluate("e => getComputedStyle(e).color") for e in lines]
    assert fall not in (arrival, flight)
    fled = page.locator("#roster h3", has_text="Cade")
    await expect(fled).to_have_css("text-decoration-line", "none")
