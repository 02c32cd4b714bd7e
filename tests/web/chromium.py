"""A real Chromium, and pages that fail their test on any error or breach of the policy."""

import os
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import async_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
BIG_SCREEN = {"viewport": {"width": 1280, "height": 720}}


class Browser:
    def __init__(self, browser):
        self.errors = []
        self._browser = browser

    async def open(self, link, device=PHONE, locale="en-GB", scheme="dark"):
        context = await self._browser.new_context(**device, locale=locale, color_scheme=scheme)
        page = await context.new_page()
        page.on("pageerror", self.errors.append)
        page.on("console", lambda said: "Security" in said.text and self.errors.append(said.text))
        await page.goto(link)
        await page.locator("#top h1").wait_for()
        return page


@asynccontextmanager
async def chromium():
    path = os.environ.get("PASSE_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not path:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("no Chromium on PATH or in PASSE_CHROMIUM: the pages were not tried in a browser")
    async with async_playwright() as playwright:
        launched = await playwright.chromium.launch(executable_path=path, args=QUIET)
        try:
            yield (browser := Browser(launched))
        finally:
            await launched.close()
    assert not browser.errors


async def look_at(page, name):
    """Nothing sticks out sideways, and each button is big enough for a thumb."""
    if folder := os.environ.get("PASSE_SCREENSHOTS"):
        await page.screenshot(path=Path(folder) / f"{name}.png")
    too_wide = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.tagName)"
    assert await page.locator("html, main, #ask").evaluate_all(too_wide) == []
    too_small = "all => all.filter(e => Math.min(e.offsetWidth, e.offsetHeight) < 44).length"
    assert await page.locator("#ask button").evaluate_all(too_small) == 0
