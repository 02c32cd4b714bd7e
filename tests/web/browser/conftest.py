import pytest_asyncio
from playwright.async_api import async_playwright

from tests.web.browser.chromium import QUIET, Browser, chromium_path
from tests.web.serving import LOOPBACK
from tracker.web.server import Server


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def playwright():
    async with async_playwright() as playwright:
        yield playwright


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def chromium(playwright):
    launched = await playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)
    yield launched
    await launched.close()


@pytest_asyncio.fixture(loop_scope="session")
async def browser(chromium):
    yield (browser := Browser(chromium))
    await browser.close_devices()


@pytest_asyncio.fixture(loop_scope="session")
async def links(tmp_path):
    """Serves a staged fight with no app, and gives its links by name. The table's has none."""
    servers = []

    async def links(fight):
        servers.append(Server(fight.session, tmp_path / f"{len(servers)}.json", tmp_path))
        await servers[-1].start(LOOPBACK)
        return {each.name: each.link for each in servers[-1].invitations()}

    yield links
    for server in servers:
        await server.stop()
