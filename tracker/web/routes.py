"""The HTTP side. Every path starts with a token, and without one all get the same refusal."""

import asyncio
import re
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

import msgspec
from aiohttp import web

from tracker.i18n import LANGUAGES, language, render
from tracker.model.errors import BadInput, SaveFailed
from tracker.model.text import Msg
from tracker.session.seat import SeatGuard, Stale, Tap
from tracker.session.session import Session
from tracker.web import caps
from tracker.web.feed import Feed
from tracker.web.links import TABLE_SEAT, Links
from tracker.web.parts.shell import CLOSED, shell

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    "Server": "passe",
}
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_STATIC = {e.name: e for e in Path(__file__).with_name("static").iterdir() if e.suffix in _TYPES}


class Routes:
    def __init__(
        self, session: Session, links: Links, feed: Feed, tell_gm: Callable[[Msg], None]
    ) -> None:
        self._session = session
        self._links = links
        self._feed = feed
        self._tell_gm = tell_gm
        self._rate = caps.Rate()

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        token, _, route = request.path.removeprefix("/").partition("/")
        seat = self._seat_of(token)
        # Strangers share one bucket, and cannot empty a seat's.
        if not self._rate.allows(seat or "", caps.FILE_COST if seat and route in _STATIC else 1):
            return _bare(HTTPStatus.TOO_MANY_REQUESTS)
        if seat is None:
            return _not_found()
        match request.method, route:
            case "GET" | "HEAD", "":
                page = shell(token, _language(request), table=seat == TABLE_SEAT)
                return web.Response(text=page, content_type="text/html", headers=HEADERS)
            case "GET", name if name in _STATIC:
                return _static(_STATIC[name])
            case "GET", "events":
                return await self._events(request, seat)
            case "POST", "tap" if seat != TABLE_SEAT:
                return await self._tap(request, token)
        return _not_found()

    def _seat_of(self, token: str) -> str | None:
        seat = self._links.seat_of(token)
        return seat if seat in self._feed.seats else None

    async def _events(self, request: web.BaseRequest, seat: str) -> web.StreamResponse:
        response = web.StreamResponse(headers={**HEADERS, "Content-Type": "text/event-stream"})
        stream = self._feed.join(seat, _language(request))
        try:
            await response.prepare(request)
            await stream.run(response.write)
        except (ConnectionError, TimeoutError):
            if request.transport:
                request.transport.abort()
        finally:
            self._feed.leave(stream, "offline")
        return response

    async def _tap(self, request: web.BaseRequest, token: str) -> web.Response:
        if request.content_length is None or request.content_length > caps.BODY_BYTES:
            return _bare(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        try:
            async with asyncio.timeout(caps.BODY_SECONDS):
                tap = msgspec.json.decode(await request.read(), type=Tap)
        except (ValueError, TimeoutError):
            return _bare(HTTPStatus.BAD_REQUEST)
        seat = self._seat_of(token)  # it may have been revoked while the body came in
        return _bare(self._act(self._feed.seats[seat].fighter, tap)) if seat else _not_found()

    def _act(self, fighter_id: str, tap: Tap) -> HTTPStatus:
        """A status and no words: an error's text is written for the GM, who may see anything."""
        try:
            if notice := SeatGuard(self._session, fighter_id).act(tap):
                self._tell_gm(notice)
        except Stale:
            return HTTPStatus.CONFLICT
        except SaveFailed as error:
            self._tell_gm(error.cause)
            return HTTPStatus.SERVICE_UNAVAILABLE
        except BadInput:
            return HTTPStatus.UNPROCESSABLE_ENTITY
        return HTTPStatus.NO_CONTENT


def _language(request: web.BaseRequest) -> str:
    """The page's switch, then the phone's languages, which it lists best first, then the GM's."""
    phone = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("Accept-Language", "").lower())
    wanted = (request.query.get("lang", ""), *phone)
    return next((code for code in wanted if code in LANGUAGES), language())


def _static(file: Path) -> web.Response:
    text = file.read_text(encoding="utf-8")
    return web.Response(text=text, content_type=_TYPES[file.suffix], headers=HEADERS)


def _bare(status: HTTPStatus) -> web.Response:
    return web.Response(status=status, headers=HEADERS)


def _not_found() -> web.Response:
    text = "\n".join(render(CLOSED, lang) for lang in LANGUAGES)
    return web.Response(status=HTTPStatus.NOT_FOUND, text=text, headers=HEADERS)
