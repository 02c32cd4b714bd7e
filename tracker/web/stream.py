"""One open page's server-sent events."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Literal

import msgspec

from tracker.web import caps
from tracker.web.pages import Parts

PULSE_SECONDS = 15
"""A page that hears nothing for much longer knows that its connection is dead."""

Ending = Literal["closed", "replaced", "offline"]


class Stream:
    """It holds the latest page and no queue, so a slow phone skips ahead and costs nothing."""

    def __init__(self, seat: str, lang: str) -> None:
        self.seat = seat
        self.lang = lang
        self._latest: Parts = {}
        self._ending: Ending | None = None
        self._wake = asyncio.Event()

    def show(self, parts: Parts) -> None:
        if parts != self._latest:
            self._latest = parts
            self._wake.set()

    def end(self, why: Ending) -> None:
        self._ending = why
        self._wake.set()

    async def run(self, write: Callable[[bytes], Awaitable[None]]) -> None:
        """Send the parts that change, until the end. Raises TimeoutError if the phone stalls."""
        sent: Parts = {}
        while True:
            await self._news_or_pulse()
            if ending := self._ending:
                event = _event("end", ending)
            else:
                changed = {key: html for key, html in self._latest.items() if sent.get(key) != html}
                event, sent = _event("parts", changed), self._latest
            async with asyncio.timeout(caps.STALL_SECONDS):
                await write(event)
            if ending:
                return

    async def _news_or_pulse(self) -> None:
        pulse = asyncio.get_running_loop().call_later(PULSE_SECONDS, self._wake.set)
        try:
            await self._wake.wait()
        finally:
            pulse.cancel()
        self._wake.clear()


def _event(name: str, data: object) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (
        name.encode(),
        msgspec.json.encode(data, enc_hook=str.__str__),
    )
