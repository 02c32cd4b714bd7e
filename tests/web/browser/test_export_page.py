"""The HTML export, on a phone."""

from tests.export.fights import actions, three_rounds
from tests.web.browser.chromium import IN_ONE_LOOP, keep_picture
from tracker.export.document import export

pytestmark = IN_ONE_LOOP


async def test_long_names_leave_the_summary_no_wider_than_a_phone(browser):
    fight = three_rounds(
        Bran={"side": "W" * 60}, Aldo={"player": True, "luck": 2, "side": "Un " * 20}
    )
    fight.run("heal Aldo 1; add Zed side=Guet; flee Zed; damage Bran 9")
    page = await (await browser.device()).new_page()
    await page.set_content(export(actions(fight), "html", lang="fr"))
    await keep_picture(page, "export")
    too_wide = "all => all.filter(each => each.scrollWidth > each.clientWidth).length"
    assert await page.locator("html, .scrolls").evaluate_all(too_wide) == 0
    signs = "all => all.map(each => getComputedStyle(each, '::before').content)"
    assert await page.locator(".arrival, .departure, li.fall").evaluate_all(signs) == [
        f'"{sign}"' for sign in "→←†"
    ]
