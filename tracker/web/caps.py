"""How much a phone may ask of the GM's computer. docs/phones.md lists these."""

import asyncio
import time
from collections.abc import Callable

BODY_BYTES = 2_048
BODY_SECONDS = 5
IDLE_SECONDS = 10
STALL_SECONDS = 20
BURST = 40
PER_SECOND = 10
PAGES_PER_SEAT = 4
PAGES_PER_TABLE = 24
CONNECTIONS_PER_DEVICE = 48
CONNECTIONS = 160
"""Well under the 256 files that macOS lets a process open, as the save needs some too."""


class Rate:
    """A bucket for each caller: a request takes one from it, and time fills it again."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._buckets: dict[str, tuple[float, float]] = {}

    def allows(self, caller: str) -> bool:
        now = self._clock()
        left, then = self._buckets.get(caller, (BURST, now))
        left = min(BURST, left + (now - then) * PER_SECOND)
        self._buckets[caller] = (left - (left >= 1), now)
        return left >= 1


class Door:
    """Counts connections as they open, before a byte of them is read."""

    def __init__(self, http: Callable[[], asyncio.Protocol]) -> None:
        self._http = http
        self._devices: dict[asyncio.Transport, str] = {}

    def protocol(self) -> asyncio.Protocol:
        return _Knock(self)

    def admit(self, transport: asyncio.Transport) -> None:
        devices = {each: host for each, host in self._devices.items() if not each.is_closing()}
        host = (transport.get_extra_info("peername") or ("",))[0]
        from_there = sum(each == host for each in devices.values())
        if len(devices) >= CONNECTIONS or from_there >= CONNECTIONS_PER_DEVICE:
            transport.abort()
            return
        self._devices = {**devices, transport: host}
        http = self._http()
        transport.set_protocol(http)
        http.connection_made(transport)


class _Knock(asyncio.Protocol):
    def __init__(self, door: Door) -> None:
        self._door = door

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._door.admit(transport)
