"""Serving one fight, in the event loop of whoever starts it."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path

from aiohttp import web
from msgspec import Struct

from tracker.model.text import Msg, msg
from tracker.session.seat import fight_mark
from tracker.session.session import Session
from tracker.web import caps
from tracker.web.address import USUAL_PORT, Address, PortInUse, for_links
from tracker.web.feed import Feed
from tracker.web.links import Links
from tracker.web.listener import listen
from tracker.web.routes import Routes


class Invitation(Struct, frozen=True):
    seat: str
    name: str
    """The fighter's. Empty for the table view."""
    link: str
    pages: int
    """How many have it open."""


class Server:
    def __init__(
        self,
        session: Session,
        save: Path,
        folder: Path,
        *,
        tell_gm: Callable[[Msg], None] = lambda notice: None,
        on_presence: Callable[[], None] = lambda: None,
    ) -> None:
        """`folder` keeps the private file of tokens. `on_presence` hears pages come and go."""
        self.links = Links(folder, save, fight_mark(session))
        self.address: Address | None = None
        """As links give it, while it listens."""
        self._session = session
        self._tell_gm = tell_gm
        self._feed = Feed(session, on_presence)
        self._routes = Routes(session, self.links, self._feed, tell_gm)
        self._running = AsyncExitStack()

    @property
    def connected(self) -> int:
        """How many seats have a page open."""
        return len({stream.seat for stream in self._feed.streams()})

    @property
    def online(self) -> frozenset[str]:
        """The ids of the fighters whose players have a page open, or had one a moment ago."""
        seats = map(self._feed.seats.get, self._feed.present)
        return frozenset(seat.fighter for seat in seats if seat and seat.fighter)

    async def start(self, address: Address, *, any_port: bool = False) -> None:
        """Raises BadInput if it cannot listen. `any_port` gives up the links of last time."""
        host = for_links(address).host
        http = web.Server(
            self._routes.handle,
            handler_cancellation=True,  # so that a closed page is seen to leave at once
            keepalive_timeout=caps.IDLE_SECONDS,
            lingering_time=1,
            auto_decompress=False,
            access_log=None,  # paths hold tokens
            logger=logging.getLogger(__name__),
        )
        required = 0 if any_port else address.port or self.links.port
        usual = USUAL_PORT if address.port is None else 0
        try:
            listener = await listen(Address(address.host, required or usual), http)
        except PortInUse:
            if required:
                raise
            listener = await listen(Address(address.host, 0), http)
        self.address = Address(host, listener.port)
        self.links.keep_port(self.address.port or 0)
        self._session.listeners.append(self._feed.changed)
        self._feed.changed()
        feeding = asyncio.create_task(self._feed.run())
        feeding.add_done_callback(self._feed_ended)
        listener.accepting.add_done_callback(self._listener_ended)

        # These run from the last to the first.
        self._running.push_async_callback(http.shutdown, 0.2)
        self._running.callback(http.pre_shutdown)
        self._running.callback(feeding.cancel)
        self._running.callback(self._session.listeners.remove, self._feed.changed)
        self._running.push_async_callback(listener.close)

    async def stop(self) -> None:
        self.address = None
        self._feed.close()
        await self._running.aclose()

    def invitations(self) -> list[Invitation]:
        """One for each player's fighter, then the table's."""
        view = self._session.view()
        return [
            Invitation(
                name,
                view.name(seat.fighter),
                f"http://{self.address}/{self.links.token(name)}",
                len(self._feed.streams(name)),
            )
            for name, seat in self._feed.seats.items()
        ]

    def revoke(self, seat: str) -> None:
        """Its link stops working at once, and it gets a new one."""
        self.links.renew(seat)
        for stream in self._feed.streams(seat):
            self._feed.leave(stream, "closed")

    def _feed_ended(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled():
            why = repr(task.exception())
            self._tell_gm(msg("The phones' pages have stopped following the fight: {why}", why=why))

    def _listener_ended(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled():
            why = str(task.exception())
            self._tell_gm(msg("Phones can no longer connect ({why}): serve again.", why=why))
