"""Phone-sized pages in a real Chromium, against the running app."""

import pytest
from playwright.async_api import expect

from tests.tui.screens import burst, screen_text
from tests.web.browser.chromium import BIG_SCREEN, IN_ONE_LOOP, button, choose, look_at
from tests.web.games import FIGHTERS, skirmish
from tests.web.serving import eventually, invitation, saved, serving_app, two_players
from tracker.model.facts import Rolled
from tracker.session.seat import SeatGuard
from tracker.session.views import TABLE, Seat
from tracker.store import read_save
from tracker.workspace.fights import resume_fight

EASIEST = {"pick": "pick", "offers": "pass", "choice": "choose", "number": "number", "die": "roll"}

pytestmark = IN_ONE_LOOP


@pytest.fixture(autouse=True)
def quick_gm(monkeypatch):
    """This GM needs no time to read a question that a tap has changed."""
    monkeypatch.setattr("tracker.tui.screens.fight.guard.PAUSE", 0)


async def finish_exchange(pilot, fight, pages, pictures):
    """Everyone attacks and passes. The first player's dice all show 4; the app rolls the rest."""
    session = fight.session
    players = [each.id for each in session.view().fighters if each.player]
    while not (view := session.view()).exchange:
        count, awaited = len(session.timeline.actions), view.waiting_for[0]
        question = session.question(Seat(fighter=awaited)) if awaited in players else None
        if question:
            page, stamp = pages[players.index(awaited)], SeatGuard(session, awaited).stamp(question)
            form = page.locator(f'form[data-stamp="{stamp}"]')
            await form.wait_for()
            verb = EASIEST[question.kind]
            if verb == "roll" and page is pages[0]:
                verb = "dice"
                for _ in range(question.count):
                    await page.locator('[data-face="4"]').tap()
            await look_at(page, f"{pictures}-{verb}")
            await form.locator(f"[data-verb={verb}]:enabled").first.tap()
        else:
            await burst(pilot, "1" if view.phase == "picks" else "enter")
        await eventually(lambda count=count: len(session.timeline.actions) > count)


async def test_two_phones_play_a_whole_passe(browser):
    fight = saved(skirmish("nightprowler"))
    async with serving_app(fight) as (pilot, phones):
        aldo = await browser.open(invitation(phones.server, "Aldo").link)
        dora = await browser.open(invitation(phones.server, "Dora").link, locale="fr-FR")
        await burst(pilot, "11")  # the GM seals Offensive for Bran and Cade

        rule = fight.session.rules()["offensive"]
        await aldo.get_by_label("The rule: Offensive").tap()
        await expect(aldo.get_by_role("dialog")).to_contain_text(rule.clauses[0].text)
        await look_at(aldo, "rule")
        await aldo.get_by_role("button", name="Close").tap()
        await choose(aldo, "Cade")
        await choose(aldo, "Défensive")
        await choose(aldo, "Offensive")
        await look_at(aldo, "picked")
        await expect(dora.locator(".pick.sealed")).to_have_text(["a choisi"] * 3)
        await button(dora, "Défensive").tap()

        await expect(aldo.locator("#roster .pick.shown")).to_have_count(4)
        await expect(aldo.locator("#ask")).to_have_text("Waiting for Dora…")
        await look_at(dora, "offers")
        await button(dora, "Bluff").tap()
        await expect(dora.locator(".taken")).to_contain_text("Bluff")
        await finish_exchange(pilot, fight, [aldo, dora], "passe")

        await expect(aldo.locator("#top")).to_contain_text("Passe 2")
        for page, lang in ((aldo, "en"), (dora, "fr")):
            for line in fight.session.log(TABLE, lang).result():
                await expect(page.locator("#latest")).to_contain_text(line.text)
        assert "Dora: Défensive" in await aldo.locator("#latest").inner_text()
        assert "Bluff" in await aldo.locator("#latest").inner_text()
        assert "Passe 1" in screen_text(pilot.app)

    saved_facts = [fact for action in read_save(fight.path).actions for fact in action.facts]
    assert {e.faces for e in saved_facts if isinstance(e, Rolled) and e.fighter == "f1"} == {(4,)}


@pytest.mark.parametrize("game", FIGHTERS)
async def test_each_game_fits_a_phone_and_a_big_screen(browser, game):
    fight = saved(skirmish(game))
    async with serving_app(fight) as (pilot, phones):
        aldo, dora, table = (each.link for each in phones.server.invitations())
        pages = [
            await browser.open(aldo),
            await browser.open(dora, locale="fr-FR", scheme="light"),
        ]
        table = await browser.open(table, BIG_SCREEN)
        await finish_exchange(pilot, fight, pages, game)
        for name, page in zip(("aldo", "dora", "table"), (*pages, table), strict=True):
            await expect(page.locator("#top p")).to_contain_text("2")
            await look_at(page, f"{game}-next-{name}")
        await expect(table.locator("button:visible")).to_have_count(0)


async def test_a_page_outlives_a_restart_and_sleep_and_goes_blank_when_it_is_revoked(browser):
    hostile = "<img src=x onerror=alert(1)>" + "W" * 50
    fight = saved(two_players(title=hostile, Bran={"name": hostile}, Cade={"name": "\"'><b>"}))
    async with serving_app(fight) as (pilot, phones):
        page = await browser.open(invitation(phones.server, "Aldo").link)
        await choose(page, "\"'><b>")
        await expect(page.locator("#roster")).to_contain_text(hostile)
        await expect(page.locator("img")).to_have_count(0)
        await look_at(page, "hostile")
    await expect(page.locator("#offline")).to_be_visible()

    fight = resume_fight()
    fight.session.execute("note The bell rings")
    async with serving_app(fight) as (pilot, phones):
        await expect(page.locator("#latest")).to_contain_text("The bell rings")
        await expect(page.locator("#offline")).to_be_hidden()

        # A phone that slept holds a connection on which nothing comes any more.
        phones.server._feed.streams()[0].show = lambda parts: None
        fight.session.execute("note Dawn breaks")
        await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        await expect(page.locator("#latest")).to_contain_text("Dawn breaks")

        await page.get_by_role("link", name="FR").tap()
        await page.locator('[data-key="guard"]').tap()
        await expect(page.locator("#roster")).to_contain_text("a choisi")
        await burst(pilot, "pr")
        await expect(page.locator("#closed")).to_be_visible()
        await expect(page.locator("main")).to_have_text("")
