"""A server on the loopback address, and clients that do what the page's script does."""

import asyncio
import json
import re
import time
from contextlib import asynccontextmanager
from html import unescape

from tests.support.brawl import at_the_table
from tracker.tui.app import PasseApp
from tracker.web.address import Address
from tracker.web.feed import GATHER_SECONDS
from tracker.workspace.fights import fork_fight

LOOPBACK = Address("127.0.0.1", 0)


def two_players(**changes):
    """Aldo and Dora, whose dice are typed, against the GM's Bran and Cade."""
    dora = {"player": True, **changes.pop("Dora", {})}
    return at_the_table(Dora=dora, **{"Cade": {}, **changes})


def invitation(server, name):
    """The table's has no name."""
    return next(each for each in server.invitations() if each.name == name)


async def eventually(check):
    async with asyncio.timeout(10):
        while not check():
            await asyncio.sleep(0.005)


async def quiet():
    """Long enough, in time and in turns of the loop, for all that is due to have been sent."""
    await asyncio.sleep(2 * GATHER_SECONDS)
    for _ in range(20):
        await asyncio.sleep(0.001)


def random_tap(ask, rng):
    """What a thumb could do with this part of a page, as the page's script would send it."""
    buttons = re.findall(r'<button data-verb="(\w+)"(?: data-key="([^"]*)")?([^>]*)>', ask)
    legal = [each for each in buttons if "disabled" not in each[2]]
    wanted = [each for each in legal if each[0] != "aim" or rng.random() < 0.1]
    verb, key, _ = rng.choice(wanted)
    fields = re.findall(r'<input[^>]* min="(-?\d+)" max="(-?\d+)"', ask)
    numbers = [rng.randint(int(low), int(high)) for low, high in fields if verb != "roll"]
    stamp = re.search(r'data-stamp="(\w+)"', ask)[1]
    return {"stamp": stamp, "verb": verb, "key": unescape(key), "numbers": numbers}


class Phone:
    def __init__(self, client, link):
        self.client = client
        self.link = link
        self.received = b""
        self.parts = {}
        self.ending = None
        self.heard_at = 0.0

    async def open(self, query=""):
        self._response = await self.client.get(f"{self.link}/events{query}")
        assert self._response.status == 200
        self.listening = asyncio.create_task(self._listen())
        await eventually(lambda: self.parts)
        return self

    def close(self):
        self.listening.cancel()
        self._response.close()

    @property
    def stamp(self):
        return re.search(r'data-stamp="(\w+)"', self.parts["ask"])[1]

    @property
    def text(self):
        return re.sub(r"( ?<[^>]*> ?)+", " ", "".join(self.parts.values()))

    async def tap(self, verb, key="", **more):
        tap = {"stamp": more.pop("stamp", None) or self.stamp, "verb": verb, "key": key, **more}
        async with self.client.post(f"{self.link}/tap", json=tap) as response:
            self.reply = await response.read()
            return response.status

    async def _listen(self):
        pending = b""
        async for chunk in self._response.content.iter_any():
            self.received += chunk
            *events, pending = (pending + chunk).split(b"\n\n")
            for event in events:
                name, data = re.fullmatch(rb"event: (\w+)\ndata: (.*)", event).groups()
                if name == b"end":
                    self.ending = json.loads(data)
                else:
                    self.parts |= json.loads(data)
                self.heard_at = time.perf_counter()


@asynccontextmanager
async def serving_app(fight, address="127.0.0.1:0"):
    """The app on an OpenFight, once it has tried to listen. Gives its pilot and its Phones."""
    async with PasseApp(fight, serve=address).run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        await pilot.app.workers.wait_for_complete()
        yield pilot, pilot.app.screen.phones


def saved(staged):
    return fork_fight(staged.session.timeline.actions)
