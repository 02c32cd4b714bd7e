"""A real WebKit, the engine of every iPhone, driven through WebKitGTK's WebDriver server."""

import asyncio
import os
import shutil
import socket
import subprocess
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

import aiohttp

from tests.web.browser.chromium import give_up

PATIENCE = 60
_TIMEOUT = aiohttp.ClientTimeout(PATIENCE)
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # the key that the WebDriver standard fixes


class WebKitPage:
    def __init__(self, client, session_url):
        self._client = client
        self._url = session_url

    async def send(self, path, body=None):
        method = "GET" if body is None else "POST"
        async with self._client.request(method, self._url + path, json=body) as reply:
            value = (await reply.json())["value"]
            assert reply.ok, value
            return value

    async def evaluate(self, expression, *args):
        return await self.send("/execute/sync", {"script": f"return {expression}", "args": args})

    async def wait_for(self, selector):
        async with asyncio.timeout(PATIENCE):
            while not (
                found := await self.evaluate("document.querySelector(arguments[0])", selector)
            ):
                await asyncio.sleep(0.05)
        return found[_ELEMENT]

    async def click(self, selector):
        await self.send(f"/element/{await self.wait_for(selector)}/click", {})

    async def text(self, selector):
        return await self.send(f"/element/{await self.wait_for(selector)}/text")


@asynccontextmanager
async def webkit(link):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        give_up("no WebKitWebDriver or no Xvfb on PATH")
    async with AsyncExitStack() as stack:
        screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x900x24"]
        display = stack.enter_context(_running(screen)).stdout.readline().strip()
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        env = os.environ | {"DISPLAY": f":{display}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        stack.enter_context(
            _running(["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"], env)
        )
        client = await stack.enter_async_context(aiohttp.ClientSession(timeout=_TIMEOUT))
        url = await _new_session(client, f"http://127.0.0.1:{port}/session")
        stack.push_async_callback(client.delete, url)
        page = WebKitPage(client, url)
        await page.send("/window/rect", {"width": 390, "height": 740})
        await page.send("/url", {"url": link})
        yield page


async def _new_session(client, url):
    async with asyncio.timeout(PATIENCE):
        while True:
            try:
                async with client.post(url, json={"capabilities": {}}) as reply:
                    return f"{url}/{(await reply.json())['value']['sessionId']}"
            except aiohttp.ClientConnectorError:  # the driver is still starting
                await asyncio.sleep(0.05)


@contextmanager
def _running(command, env=None):
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=env, text=True, **quiet) as process:
        try:
            yield process
        finally:
            process.terminate()
