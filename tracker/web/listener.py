"""The listening socket. It counts connections as they open, before a byte of them is read.

It does not use `loop.create_server`: on Windows, that closes the socket for good, and in silence,
as soon as one phone gives up while connecting (CPython issue 93821).
"""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress

from tracker.web import caps
from tracker.web.address import Address, cannot_listen

RETRY_SECONDS = 0.05
"""The rest after a failed accept, so that a lasting fault such as too many files cannot spin."""

Http = Callable[[], asyncio.BaseProtocol]


class Listener:
    def __init__(self, listening: socket.socket, http: Http) -> None:
        self.port: int = listening.getsockname()[1]
        self._socket = listening
        self._http = http
        self._devices: dict[asyncio.BaseTransport, str] = {}
        self.accepting = asyncio.create_task(self._accept())
        """It ends by itself only if the socket is closed under it."""

    async def close(self) -> None:
        self.accepting.cancel()
        await asyncio.wait([self.accepting])
        self._socket.close()

    async def _accept(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            try:
                connection, (device, *_) = await loop.sock_accept(self._socket)
                await self._admit(connection, device)
            except OSError:
                if self._socket.fileno() < 0:
                    raise
                await asyncio.sleep(RETRY_SECONDS)

    async def _admit(self, connection: socket.socket, device: str) -> None:
        self._devices = {
            each: host for each, host in self._devices.items() if not each.is_closing()
        }
        from_there = sum(each == device for each in self._devices.values())
        if len(self._devices) >= caps.CONNECTIONS or from_there >= caps.CONNECTIONS_PER_DEVICE:
            connection.close()
            return
        _give_up_on_silence(connection)
        loop = asyncio.get_running_loop()
        transport, _ = await loop.connect_accepted_socket(self._http, connection)
        self._devices[transport] = device


async def listen(address: Address, http: Http) -> Listener:
    """Raises BadInput if it cannot."""
    loop = asyncio.get_running_loop()
    try:
        found = await loop.getaddrinfo(address.host, address.port or 0, type=socket.SOCK_STREAM)
        family, *_, where = min(found, key=lambda each: each[0] != socket.AF_INET)
        both_kinds = address.host == "::" and socket.has_dualstack_ipv6()
        listening = socket.create_server(where, family=family, dualstack_ipv6=both_kinds)
    except (OSError, UnicodeError) as error:
        raise cannot_listen(address, error) from error
    listening.setblocking(False)
    return Listener(listening, http)


def _give_up_on_silence(connection: socket.socket) -> None:
    """Linux would keep writing to a phone that left the Wi-Fi, and show it online, for minutes."""
    if option := getattr(socket, "TCP_USER_TIMEOUT", None):
        with suppress(OSError):
            connection.setsockopt(socket.IPPROTO_TCP, option, int(1000 * caps.STALL_SECONDS))
