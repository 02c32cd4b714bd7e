"""Keeps every open page up to date, in the time that the GM's keys leave free."""

import asyncio
from collections.abc import Callable

from tracker.session.seat import player_seats
from tracker.session.session import Session
from tracker.session.views import TABLE, Seat
from tracker.web import caps
from tracker.web.links import TABLE_SEAT
from tracker.web.pages import Pages
from tracker.web.stream import Ending, Stream

GATHER_SECONDS = 0.03
"""After a key, this lets the GM's own screen go first, and makes one update of a burst."""
RETURN_SECONDS = 3
"""How long a seat stays online with no page, so that a reload does not hand it to the GM."""


class Feed:
    def __init__(self, session: Session, on_presence: Callable[[], None]) -> None:
        self._session = session
        self._on_presence = on_presence
        self._pages = Pages(session)
        self._streams: list[Stream] = []
        self._returning: dict[str, asyncio.TimerHandle] = {}
        self._seats: dict[str, Seat] = {}
        self._due = asyncio.Event()

    @property
    def seats(self) -> dict[str, Seat]:
        """Those that a link opens now, by name."""
        if not self._seats:
            players = player_seats(self._session).items()
            self._seats = {name: Seat(fighter=each) for name, each in players} | {TABLE_SEAT: TABLE}
        return self._seats

    @property
    def present(self) -> set[str]:
        """The names of the seats that are online."""
        return {stream.seat for stream in self._streams} | self._returning.keys()

    def changed(self) -> None:
        """This runs inside the GM's key press, so it only takes note."""
        self._seats = {}
        self._pages.forget()
        self._due.set()

    def streams(self, seat: str | None = None) -> list[Stream]:
        return [each for each in self._streams if seat in (None, each.seat)]

    def join(self, seat: str, lang: str) -> Stream:
        # The oldest gives way: it is usually what a phone left behind when it fell asleep.
        most = caps.PAGES_PER_TABLE if seat == TABLE_SEAT else caps.PAGES_PER_SEAT
        if len(others := self.streams(seat)) >= most:
            self.leave(others[0], "replaced")
        self._streams.append(stream := Stream(seat, lang))
        self._due.set()
        self._on_presence()
        return stream

    def leave(self, stream: Stream, why: Ending) -> None:
        if stream in self._streams:
            self._streams.remove(stream)
            stream.end(why)
            self._stop_waiting(stream.seat)
            if why == "offline":
                later = asyncio.get_running_loop().call_later
                self._returning[stream.seat] = later(RETURN_SECONDS, self._give_up, stream.seat)
            self._on_presence()

    def close(self) -> None:
        for stream in self.streams():
            self.leave(stream, "offline")
        for seat in list(self._returning):
            self._stop_waiting(seat)

    async def run(self) -> None:
        while True:
            await self._due.wait()
            by_a_tap = self._session.timeline.actions[-1].seat
            await asyncio.sleep(0 if by_a_tap else GATHER_SECONDS)
            self._due.clear()
            self._pages.news.catch_up()  # also for the seats that are away
            for name, lang in dict.fromkeys((each.seat, each.lang) for each in self._streams):
                self._update(name, lang)
                await asyncio.sleep(0)  # a key waits for one page at most

    def _stop_waiting(self, seat: str) -> None:
        if timer := self._returning.pop(seat, None):
            timer.cancel()

    def _give_up(self, seat: str) -> None:
        self._stop_waiting(seat)
        self._on_presence()

    def _update(self, name: str, lang: str) -> None:
        seat = self.seats.get(name)
        parts = self._pages.parts(seat, lang) if seat else None
        for stream in self.streams(name):
            if parts is None:
                self.leave(stream, "closed")
            elif stream.lang == lang:
                stream.show(parts)
