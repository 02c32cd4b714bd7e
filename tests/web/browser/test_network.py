"""The real program and a real browser on two hosts, which are network namespaces of the test's own.

Each host has one link, to a switch in a third namespace. None is joined to any other network.
"""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
from playwright.async_api import expect

from benchmarks.pairs.terminal import Terminal
from tests.web.browser.chromium import (
    IN_ONE_LOOP,
    QUIET,
    Browser,
    button,
    choose,
    chromium_path,
    give_up,
)

pytestmark = IN_ONE_LOOP

ADDRESSES = {"gm": "192.168.77.1", "phone": "192.168.77.2"}


def namespace(host):
    return f"passe-{os.getpid()}-{host}"


def ip(host, command):
    subprocess.run(["ip", "-n", namespace(host), *command.split()], check=True)


@pytest.fixture
def network():
    if not shutil.which("ip"):
        give_up("no ip command on PATH")
    with ExitStack() as stack:
        for host in ("switch", *ADDRESSES):
            if subprocess.run(["ip", "netns", "add", namespace(host)]).returncode:
                give_up("making a network namespace needs root")
            stack.callback(subprocess.run, ["ip", "netns", "delete", namespace(host)])
        ip("switch", "link add wifi up type bridge")
        for host, address in ADDRESSES.items():
            ip("switch", f"link add {host} type veth peer name wlan0 netns {namespace(host)}")
            ip("switch", f"link set {host} master wifi up")
            ip(host, f"address add {address}/24 dev wlan0")
            ip(host, "link set wlan0 up")
            ip(host, "link set lo up")
        # A container's bridge, which the app must not prefer to the real network.
        ip("gm", "link add docker0 up type bridge")
        ip("gm", "address add 192.168.0.1/24 dev docker0")
        yield


def app_on_the_gms_host(folder):
    passe = [sys.executable, "-m", "tracker", "new", "duel", "--serve"]
    env = os.environ | {"TERM": "xterm-256color", "PYTHONPATH": os.pathsep.join(sys.path)}
    return Terminal(["ip", "netns", "exec", namespace("gm"), *passe], folder, env)


async def chromium_on_the_phone(playwright, folder):
    launcher = folder / "chromium"
    launcher.write_text(
        f'#!/bin/sh\nexec ip netns exec {namespace("phone")} {chromium_path()} "$@"'
    )
    launcher.chmod(0o700)
    return await playwright.chromium.launch(executable_path=launcher, args=QUIET)


async def test_a_phone_finds_the_default_address_and_outlives_a_link_that_drops(
    network, playwright, tmp_path
):
    async def gm(keys, shown):
        await asyncio.to_thread(app.press, keys, lambda text: re.search(shown, text))

    with app_on_the_gms_host(tmp_path) as app:
        await asyncio.to_thread(app.opens, lambda text: "192.168.77.1:8642" in text)
        await gm("p", "http://")
        link = re.search(r"http://192\.168\.77\.1:8642/[\w-]{22}", app.text)[0]
        await gm("q", r"\A(?![^\0]*http://)")
        async with await chromium_on_the_phone(playwright, tmp_path) as launched:
            browser = Browser(launched)
            page = await browser.open(link)
            await choose(page, "Défensive")

            # The phone's Wi-Fi goes off.
            ip("phone", "link set wlan0 down")
            await expect(page.locator("#offline")).to_be_visible()
            await gm(":note The bell rings\r", "bell rings")
            ip("phone", "link set wlan0 up")
            await expect(page.locator("#latest")).to_contain_text("The bell rings")
            await expect(page.locator("#offline")).to_be_hidden()

            # Out of range, packets vanish and neither end is told.
            ip("switch", "link set phone nomaster")
            await button(page, "Offensive").tap()
            await expect(page.locator("#failed")).to_be_visible()
            await gm(":note Dawn breaks\r", "Dawn breaks")
            ip("switch", "link set phone master wifi")
            await expect(page.locator("#latest")).to_contain_text("Dawn breaks")
            await choose(page, "Mouvement")
            await browser.close_devices()
