"""The app starts under `textual serve`, on the loopback address, and takes a key there."""

import asyncio
import shlex
import socket
import sys
from pathlib import Path

import aiohttp
import pytest

ENCOUNTER = Path(__file__).parent / "encounters" / "duel.toml"
PATIENCE = 120


@pytest.mark.skipif(sys.platform == "win32", reason="the command is quoted for a POSIX shell")
async def test_a_browser_sees_the_fight_and_seals_a_pick():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    app = "exec " + shlex.join([sys.executable, "-m", "tracker", "new", str(ENCOUNTER)])
    server = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "textual_dev", "serve", "-h", "127.0.0.1", "-p", str(port)),
        *("-c", app),
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        async with asyncio.timeout(PATIENCE), aiohttp.ClientSession() as browser:
            page = await connected(browser, f"http://127.0.0.1:{port}/ws?width=80&height=24")
            await until_it_shows(page, "picks in secret")
            await page.send_json(["stdin", "2"])
            await until_it_shows(page, "◆◆◆")
            await page.close()
    finally:
        server.terminate()
        await server.wait()


async def connected(browser, url):
    while True:
        try:
            return await browser.ws_connect(url)
        except aiohttp.ClientConnectorError:
            await asyncio.sleep(0.05)


async def until_it_shows(page, text):
    drawn = b""
    async for message in page:
        drawn += message.data if isinstance(message.data, bytes) else b""
        if text.encode() in drawn:
            return
    pytest.fail(f"the app stopped after drawing {drawn[-500:]!r}")
