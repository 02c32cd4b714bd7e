"""One whole Passe in WebKit."""

from tests.support.staging import stage
from tests.web.browser.chromium import IN_ONE_LOOP
from tests.web.browser.webkit import webkit
from tests.web.games import FIGHTERS
from tests.web.serving import eventually
from tracker.session.seat import SeatGuard
from tracker.session.views import TABLE

pytestmark = IN_ONE_LOOP


async def test_a_phone_plays_a_whole_passe_in_webkit(links):
    fight = stage(
        "nightprowler", FIGHTERS["nightprowler"], live=True, Aldo={"player": True}, Cade={}
    )
    session, guard = fight.session, SeatGuard(fight.session, fight["Aldo"].id)
    fight.run("pick Bran offensive; pick Cade defensive")

    async def tap(*selectors):
        count, stamp = len(session.timeline.actions), guard.turn().stamp
        for selector in selectors:
            await page.click(f'form[data-stamp="{stamp}"]:not([inert], .busy) {selector}')
        await eventually(lambda: len(session.timeline.actions) > count)

    async with webkit((await links(fight))["Aldo"] + "?lang=en") as page:
        await page.click("form:not([inert]) .choices .rule")
        assert "Offensive" in await page.text("dialog[open]")
        await page.click("dialog button")
        await tap('[data-key="Cade"]')
        await tap('[data-key="Bran"]')
        await tap('[data-key="offensive"]')
        await tap('[data-key="use:bluff"]')
        await tap('[data-verb="withdraw"]')
        await tap('[data-verb="pass"]')
        while not fight.state.exchange:
            question = guard.turn().question
            if question is None:
                fight.play.decline()
            elif question.kind == "die":
                face = f'[data-face="{min(13, question.high)}"]'  # the best roll under 13
                await tap(*[face] * question.count, '[data-verb="dice"]')
            else:
                await tap('[data-verb="choose"]')

        await page.wait_for('form[data-topic="pick 1"]')
        await page.click("form:not([inert]) .fold")
        latest = " ".join((await page.text("#latest")).split())
        assert all(line.text in latest for line in session.log(TABLE, "en").recent(3))
        assert "Aldo hits Bran" in latest
        assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")
