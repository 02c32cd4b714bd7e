"""Keys typed ahead wait here, so that a burst ends as the same keys would if typed slowly.

Textual sends a key at once to whatever has the focus. In a burst, that is a widget which the
keys before it are about to close, or not yet the dialog which they are about to open.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from textual.app import App
from textual.dom import DOMNode
from textual.events import Event
from textual.message import Message

from tracker.tui.flows import at_work

_POLL = 0.001


class KeyOrder:
    def __init__(self, app: App[Any], deliver: Callable[[Event], Awaitable[None]]) -> None:
        self._app = app
        self._deliver = deliver
        self._waiting: deque[Event] = deque()
        self._listening = asyncio.Lock()

    def add(self, event: Event) -> None:
        self._waiting.append(event)
        if len(self._waiting) == 1:
            self._app.run_worker(self._deliver_all, "keys", "keys")  # type: ignore[arg-type]

    async def drained(self) -> None:
        """Wait until every key that was sent has had its whole effect."""
        await self._settle()
        while self._waiting and self._running:
            await asyncio.sleep(_POLL)
        await self._settle()

    @property
    def _running(self) -> bool:
        app = self._app
        return app.is_running and app.return_code is None and bool(app.screen_stack)

    async def _deliver_all(self) -> None:
        while self._waiting:
            await self._settle()
            if self._running:
                await self._deliver(self._waiting[0])
            self._waiting.popleft()

    async def _settle(self) -> None:
        """Wait until no flow is at work, and a key would travel its road without meeting any
        other message. By then a new screen is mounted, and the focus is where it will stay."""
        while self._running:
            if at_work(self._app):
                await asyncio.sleep(_POLL)
                continue
            async with self._listening:
                road = self._road()
                if await self._is_quiet(road) and road == self._road() and not at_work(self._app):
                    return

    def _road(self) -> list[DOMNode]:
        """The nodes that a key passes through, from the focused widget up to the app.

        A screen below is only on the road while it has messages, since a marker repaints it.
        """
        app = self._app
        below = (screen for screen in app.screen_stack[:-1] if screen.message_queue_size)
        return [*(app.focused or app.screen).ancestors_with_self[:-1], *below, app]

    async def _is_quiet(self, road: list[DOMNode]) -> bool:
        """Send a marker through each node's queue in turn, and see that nothing else passes."""
        handled: list[Message] = []
        listening = [node for node in road if node.is_running]
        for node in listening:
            node.message_signal.subscribe(self._app, handled.append, immediate=True)
        for node in road:
            reached = asyncio.get_running_loop().create_future()
            sent = node.call_later(_arrive, reached)
            # A node that is removed meanwhile drops its marker.
            while sent and node.is_attached and self._running and not reached.done():
                await asyncio.wait([reached], timeout=10 * _POLL)
        for node in listening:
            node.message_signal.unsubscribe(self._app)
        await asyncio.sleep(0)
        if not self._running or len(handled) > len(road) or listening != road:
            return False
        everyone = (*road, *self._app.screen.walk_children())
        return not any(node.message_queue_size for node in everyone)


def _arrive(reached: asyncio.Future[None]) -> None:
    reached.set_result(None)
