"""What a player sees and taps, at 360×640."""

from playwright.async_api import expect

from tests.support.staging import stage
from tests.web.browser.chromium import (
    IN_ONE_LOOP,
    button,
    choose,
    explanation,
    look_at,
    open_tab,
)
from tests.web.games import FIGHTERS, example, skirmish
from tests.web.serving import eventually, two_players
from tests.web.taps import ALL_GUARD

pytestmark = IN_ONE_LOOP

HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


async def test_an_offer_is_acknowledged_and_can_be_taken_back_until_the_dice(browser, links):
    fight = example("moulin")
    fight.run("pick Gauvain attendre; pick Reître attendre; pick Arbalétrier attendre")
    page = await browser.open((await links(fight))["Mahaut"], locale="fr-FR")
    await button(page, "Tir").tap()
    await expect(page.locator("[data-verb=pass]")).to_have_text("Non merci : aux dés")
    for _ in range(2):
        await button(page, "Précision +1").tap()
        await expect(page.locator(".taken")).to_contain_text("Pris : Précision +1")
        await expect(button(page, "Précision +1")).to_have_count(0)
        await look_at(page, "taken")
        await page.get_by_role("button", name="Annuler").tap()
        await expect(page.locator(".taken")).to_have_count(0)
    await button(page, "Précision +1").tap()
    await page.locator('[data-key="use:viser"]').tap()
    await expect(page.locator(".taken li")).to_have_count(2)
    await page.get_by_role("button", name="C'est tout : aux dés").tap()
    await eventually(lambda: fight.state.pause.question.kind != "offers")
    await page.locator('[data-verb=withdraw][data-key="use:viser"]').tap()
    await expect(page.locator(".taken li")).to_have_count(1)
    await page.get_by_role("button", name="C'est tout : aux dés").tap()
    await page.locator("[data-verb=roll]").tap()
    await expect(page.locator(".taken")).to_have_count(0)
    assert fight["Mahaut"].tracks["ps"] == fight["Mahaut"].full["ps"] - 1


async def test_a_last_offer_holds_the_dice_back_until_the_player_goes_on(browser, links):
    sides = {"Aldo": {}, "Bran": {"player": True, "cl": 1}}
    rules = {"offer_manoeuvres": False}
    fight = stage("nightprowler", {"competence": 13}, live=True, rules=rules, **sides)
    page = await browser.open((await links(fight.run("mod Bran -2; pick Aldo 1")))["Bran"])
    await button(page, "Offensive").tap()
    await button(page, "Vista").tap()
    await expect(page.locator(".taken")).to_contain_text("Taken: Vista 1 CL")
    await expect(page.locator(".choices")).to_have_count(0)
    await page.get_by_role("button", name="Take back").tap()
    await button(page, "Vista").tap()
    await page.get_by_role("button", name="Done: on to the dice").tap()
    await expect(page.locator("hgroup")).to_contain_text("Offensive against Aldo, 13 or less")
    await expect(page.locator("#reveal .die")).to_have_count(1)  # Aldo's, so it is too late
    await expect(page.locator(".taken")).to_have_count(0)


async def test_a_page_says_when_a_tap_is_final_and_what_the_gm_did_in_its_place(browser, links):
    fight = two_players().run("pick Bran guard; pick Cade guard")
    link = await links(fight)
    aldo, dora = await browser.open(link["Aldo"]), await browser.open(link["Dora"])
    await expect(dora.locator("#ask")).to_contain_text("You can change until the last pick is in.")
    fight.run("pick Aldo guard")
    await expect(aldo.locator("#news")).to_have_text("The GM answered for you: Guard.")
    await expect(dora.locator("#ask")).to_contain_text("You are the last: your tap is final.")
    await button(dora, "Guard").tap()
    await eventually(lambda: fight.state.exchange == 1)
    fight.run("undo")
    await expect(dora.locator("#news")).to_have_text("The GM has taken back Round 1.")
    for page in (aldo, dora):
        await expect(page.locator("#ask")).to_contain_text("You can change until the GM goes on.")
        await choose(page, "Punch")
        await expect(page.locator("#news")).to_be_empty()
    assert not fight.state.revealed


async def test_a_refusal_an_effect_and_an_abbreviation_explain_themselves(browser, links):
    fight = skirmish("nightprowler").run("distance Aldo Bran 18; effect Aldo coup-bas 5")
    page = await browser.open((await links(fight))["Aldo"])
    why = await explanation(page, page.locator(".refused").first.get_by_text("18 m"))
    assert "18 m" in why and "Mouvement" in why
    await page.locator(".fold").tap()
    effect = page.locator("#me .effect button")
    await expect(effect).to_contain_text("5 exchanges left")
    assert "−5" in await explanation(page, effect)
    pool = page.locator("#me").get_by_text("CI", exact=True)
    assert "Initiative" in await explanation(page, pool)


async def test_a_question_and_its_cause_are_in_sight_together(browser, links):
    fight = skirmish("solomon-kane").run("target Bran Aldo; pick Bran attaque; dice Bran 2 3")
    fight.run("pick Aldo attendre; pick Dora attendre; pick Cade attendre").play.reveal()
    page = await browser.open((await links(fight))["Aldo"])
    await expect(page.locator("hgroup")).to_contain_text("Défense")
    await expect(page.locator("hgroup")).to_contain_text("Bran")
    for part in ("hgroup", "[data-verb=dice]"):
        await expect(page.locator(part)).to_be_in_viewport(ratio=1)
    await look_at(page, "cause")


async def test_thirteen_targets_with_a_long_name_are_all_in_sight(browser, links):
    guards = {"name": "Garde du corps du Cardinal", "count": 13}
    fight = stage(
        "nightprowler", FIGHTERS["nightprowler"], live=True, Aldo={"player": True}, Bran=guards
    )
    page = await browser.open((await links(fight))["Aldo"], locale="fr-FR")
    for number in range(1, 14):
        target = page.get_by_role("button", name=f"Garde du corps du Cardinal {number}", exact=True)
        await expect(target).to_be_in_viewport(ratio=1)
    await target.tap()
    await expect(page.locator("#me")).to_contain_text("Garde du corps du Cardinal 13")
    await look_at(page, "thirteen")


async def test_thirteen_foes_in_two_groups_leave_room_for_the_options(browser, links):
    page = await browser.open((await links(example("embuscade")))["Josias"], locale="fr-FR")
    for shown in (*await page.locator("[data-verb=aim]").all(), button(page, "Tir")):
        await expect(shown).to_be_in_viewport(ratio=1)
    await look_at(page, "embuscade")


async def test_many_names_fold_away_and_leave_the_room_to_the_options(browser, links):
    names = [f"{letter * 3} the Unspeakable" for letter in "BCDEFGHIJKLMN"]
    fight = two_players().run(";".join(f'add "{name}" side=Guet life=5' for name in names))
    page = await browser.open((await links(fight))["Aldo"])
    await page.locator(".folded summary").tap()
    await look_at(page, "many-names")
    await button(page, names[-1]).tap()
    await expect(page.locator(".folded:not([open]) summary")).to_have_text(f"Target {names[-1]}")
    await expect(button(page, "Guard")).to_be_in_viewport(ratio=1)


async def test_the_damage_table_stays_on_the_page(browser, links):
    link = await links(example("moulin"))
    page = await browser.open(link["Gauvain"], locale="fr-FR")
    await page.locator(".fold").tap()
    await page.locator("#me summary").tap()
    await expect(page.locator("#me pre")).to_be_visible()
    await look_at(page, "sheet")


async def test_nobody_is_still_choosing_after_the_end(browser, links):
    fight = two_players().run(ALL_GUARD)
    page = await browser.open((await links(fight))["Aldo"])
    await expect(page.locator("#roster")).to_contain_text("choosing…")
    fight.run("damage Guet 99")
    await expect(page.locator("#ask")).to_contain_text("The fight is over")
    await expect(page.locator("#roster")).not_to_contain_text("choosing…")


async def test_a_hidden_tab_hangs_up_and_catches_up_when_it_shows(browser, links):
    fight = two_players()
    link, phone = await links(fight), await browser.device()
    for _ in range(8):  # a browser would stop loading pages at six connections
        tab = await open_tab(phone, link[""])
        await tab.evaluate(HIDE, True)
    await choose(await open_tab(phone, link["Aldo"]), "Guard")
    await expect(tab.locator(".pick.sealed")).to_have_count(0)
    await tab.evaluate(HIDE, False)
    await expect(tab.locator(".pick.sealed")).to_have_count(1)


async def test_a_tap_gets_through_with_six_pages_in_sight(browser, links):
    link, phone = await links(two_players()), await browser.device()
    for _ in range(5):
        await open_tab(phone, link[""])
    await choose(await open_tab(phone, link["Aldo"]), "Guard")
