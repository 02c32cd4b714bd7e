"""Starting and stopping the server of one fight."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING

from textual.signal import Signal

from tracker.i18n import _
from tracker.model.errors import BadInput
from tracker.model.text import Msg, msg
from tracker.tui.screens.phones.screen import PhonesScreen
from tracker.web.address import parse_address
from tracker.workspace.folders import data_folder

if TYPE_CHECKING:
    from textual.app import App

    from tracker.web.server import Server
    from tracker.workspace.fights import OpenFight


class Phones:
    def __init__(self, app: App[None], fight: OpenFight, on_notice: Callable[[Msg], None]) -> None:
        """`on_notice` hears what the GM should know of, such as a tap that could not be saved."""
        self.server: Server | None = None
        """While it listens."""
        self.problem: BadInput | None = None
        """Why the last start failed."""
        self.starting = False
        self.changed: Signal[None] = Signal(app, "phones")
        """Published when serving starts or stops, and when a page comes or goes."""
        self._on_notice = on_notice
        self._app = app
        self._fight = fight
        self._address: str | None = None
        self._saved_at = fight.path
        self._switching = asyncio.Lock()

    @property
    def status(self) -> str:
        """A few words for the top line. Empty when nothing is served."""
        if not self.server:
            return ""
        return _(
            "{address} · {n} online", address=str(self.server.address), n=self.server.connected
        )

    @property
    def online(self) -> frozenset[str]:
        """The ids of the fighters whose players have a page open."""
        return self.server.online if self.server else frozenset()

    @property
    def announcement(self) -> Msg:
        """Where it listens, and so who can reach it."""
        address = str(self.server.address) if self.server else ""
        if self._address and address.startswith(("127.", "localhost:", "[::1]")):
            return msg("Only this computer can join, at {address}.", address=address)
        if self._address:
            return msg("Phones can join at {address}.", address=address)
        return msg("Phones on the local network can join at {address}.", address=address)

    async def start(self, address: str | None = None, *, any_port: bool = False) -> None:
        """With no address: the one given before, or else the local network. Raises BadInput."""
        self._address = address or self._address
        async with self._switching:
            self.starting, self.problem = True, None
            try:
                self.server = self.server or await self._serve(any_port)
            except BadInput as problem:
                self.problem = problem
                raise
            finally:
                self.starting = False
                self._publish()

    async def stop(self) -> None:
        async with self._switching:
            if server := self.server:
                self._follow_save()
                self._fight.session.listeners.remove(self._follow_save)
                self.server = None
                await server.stop()
                self._publish()

    def show(self) -> None:
        """Open the screen of QR codes, and start serving if need be."""
        if not self.server:
            self.start_soon()
        self._app.push_screen(PhonesScreen(self))

    def start_soon(self, *, any_port: bool = False) -> None:
        async def start() -> None:
            with suppress(BadInput):  # it stays in `problem`
                await self.start(any_port=any_port)

        self.starting = True
        self._publish()
        self._app.run_worker(start())

    async def _serve(self, any_port: bool) -> Server:
        address = parse_address(self._address)
        # aiohttp takes a quarter of a second to import, and keys should not wait for it.
        await asyncio.to_thread(import_module, "tracker.web.server")
        from tracker.web.server import Server

        self._saved_at = self._fight.path
        server = Server(
            self._fight.session,
            self._saved_at,
            data_folder() / "phones",
            tell_gm=self._on_notice,
            on_presence=self._publish,
        )
        await server.start(address, any_port=any_port)
        self._fight.session.listeners.append(self._follow_save)
        return server

    def _follow_save(self) -> None:
        if self.server and self._fight.path != self._saved_at:
            self._saved_at = self._fight.path
            self.server.links.move(self._saved_at)

    def _publish(self) -> None:
        self.changed.publish(None)
