"""The real app and a real page, with the GM's keys and a player's taps crossing."""

import pytest
from playwright.async_api import expect

from tests.tui.screens import burst, screen_text
from tests.web.browser.chromium import IN_ONE_LOOP, button, choose
from tests.web.serving import eventually, invitation, saved, serving_app, two_players
from tests.web.taps import ALL_GUARD, revealed
from tracker.tui.screens.fight import guard

pytestmark = IN_ONE_LOOP


@pytest.fixture(autouse=True)
def stopped_clock(monkeypatch):
    """However slow the machine, a key comes just after a tap until the test says otherwise."""
    monkeypatch.setattr(guard, "monotonic", lambda: 0.0)


async def after_a_look(pilot, monkeypatch, *keys):
    later = guard.monotonic() + 2 * guard.PAUSE
    monkeypatch.setattr(guard, "monotonic", lambda: later)
    await burst(pilot, *keys)


def action_count(fight):
    return len(fight.session.timeline.actions)


async def test_digits_pass_an_online_seat_by_until_the_gm_takes_over(browser, monkeypatch):
    fight = saved(two_players())
    async with serving_app(fight) as (pilot, phones):
        aldo = await browser.open(invitation(phones.server, "Aldo").link)
        await after_a_look(pilot, monkeypatch, "2222")
        assert fight.session.view().waiting_for == ("f1",)
        assert action_count(fight) == 4  # the start, then Bran, Cade and Dora
        assert "Waiting for Aldo" in screen_text(pilot.app)
        await expect(aldo.locator("#ask")).to_contain_text("your tap is final")

        await after_a_look(pilot, monkeypatch, ">2")
        await expect(aldo.locator("#news")).to_have_text("The GM answered for you: Guard.")


async def test_a_digit_meant_for_a_pick_is_refused_once_the_player_has_tapped(browser, monkeypatch):
    fight = saved(two_players().run("pick Bran guard; pick Cade guard"))
    async with serving_app(fight) as (pilot, phones):
        aldo = await browser.open(invitation(phones.server, "Aldo").link)
        await after_a_look(pilot, monkeypatch, ">")
        assert "Aldo picks" in screen_text(pilot.app)
        await choose(aldo, "Guard")
        count = action_count(fight)
        await burst(pilot, "2")
        assert action_count(fight) == count
        assert "Aldo has answered by phone" in screen_text(pilot.app)

        await after_a_look(pilot, monkeypatch, "2")
        assert fight.session.view().exchange == 1


async def test_a_face_meant_for_one_die_does_not_become_the_next_players(browser, monkeypatch):
    fight = saved(revealed(Bran={"life": 50}, Cade={"life": 50}))
    async with serving_app(fight) as (pilot, phones):
        aldo = await browser.open(invitation(phones.server, "Aldo").link)
        await after_a_look(pilot, monkeypatch, ">")
        await aldo.locator('[data-face="5"]').tap()
        await aldo.locator("[data-verb=dice]").tap()
        await expect(aldo.locator("#ask")).to_have_text("Waiting for Dora…")
        count = action_count(fight)
        await burst(pilot, "5", "enter")
        assert action_count(fight) == count


async def test_undo_at_a_result_takes_back_the_round_and_tells_the_early_picker(browser):
    fight = saved(two_players())
    async with serving_app(fight) as (pilot, phones):
        aldo = await browser.open(invitation(phones.server, "Aldo").link)
        for line in ALL_GUARD.split(";"):
            fight.session.execute(line)
        await expect(aldo.locator("#top p")).to_have_text("Round 2")
        await choose(aldo, "Punch")
        await burst(pilot, "u")
        assert "Undone: Round 1" in screen_text(pilot.app)
        told = ["The GM has taken back Round 1.", "Taken back: Punch."]
        await expect(aldo.locator("#news p")).to_have_text(told)
        await expect(button(aldo, "Guard")).to_have_attribute("aria-pressed", "true")


async def test_the_gm_is_asked_again_for_a_player_whose_page_has_closed(browser, monkeypatch):
    monkeypatch.setattr("tracker.web.feed.RETURN_SECONDS", 0)
    fight = saved(two_players().run("pick Bran guard; pick Cade guard; pick Dora guard"))
    async with serving_app(fight) as (pilot, phones):
        aldo = await browser.open(invitation(phones.server, "Aldo").link)
        await eventually(lambda: "Waiting for Aldo" in screen_text(pilot.app))
        await aldo.close()
        await eventually(lambda: "Aldo picks" in screen_text(pilot.app))
