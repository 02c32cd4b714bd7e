"""A real Chromium, and pages that fail their test on any error or breach of the policy."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.async_api import expect

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--no-proxy-server"),
]
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
BIG_SCREEN = {"viewport": {"width": 1920, "height": 1080}}

IN_ONE_LOOP = pytest.mark.asyncio(loop_scope="session")
"""For the tests that share the one browser, and so its event loop."""

expect.set_options(timeout=30_000)


def give_up(why):
    """CI must have every tool; elsewhere the test is skipped."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(why)


def chromium_path():
    path = os.environ.get("PASSE_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    return path or give_up("no Chromium on PATH or in PASSE_CHROMIUM")


class Browser:
    def __init__(self, launched):
        self._launched = launched
        self._errors = []

    async def device(self, device=PHONE, locale="en-GB", scheme="dark", **more):
        context = await self._launched.new_context(
            **device, locale=locale, color_scheme=scheme, **more
        )
        context.on("weberror", lambda raised: self._errors.append(raised.error))
        context.on("console", self._heard)
        return context

    async def open(self, link, device=PHONE, **options):
        return await open_tab(await self.device(device, **options), link)

    async def close_devices(self):
        for context in self._launched.contexts:
            await context.close()
        assert not self._errors

    def _heard(self, said):
        if "Security" in said.text:
            self._errors.append(said.text)


async def open_tab(device, link):
    page = await device.new_page()
    await page.goto(link)
    await page.locator("#top h1").wait_for()
    return page


def button(page, name):
    return page.locator("#ask [data-verb]").filter(has=page.get_by_text(name, exact=True))


async def choose(page, name):
    await button(page, name).tap()
    await expect(button(page, name)).to_have_attribute("aria-pressed", "true")


async def explanation(page, term):
    """What a tap on it says."""
    await term.tap()
    text = await page.get_by_role("dialog").inner_text()
    await page.get_by_role("dialog").get_by_role("button").tap()
    return text


async def keep_picture(page, name):
    if folder := os.environ.get("PASSE_SCREENSHOTS"):
        await page.screenshot(path=Path(folder) / f"{name}.png", animations="disabled")


async def look_at(page, name):
    """Nothing sticks out sideways, and each button is big enough for a thumb."""
    await keep_picture(page, name)
    too_wide = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.id || e.tagName)"
    assert await page.locator("html, main, #ask, .targets, pre").evaluate_all(too_wide) == []
    too_small = "all => all.filter(e => Math.min(e.offsetWidth, e.offsetHeight) < 44).length"
    assert await page.locator("#ask button:visible").evaluate_all(too_small) == 0
