"""What each seat's page holds now, part by part."""

from functools import cache, partial

from msgspec import Struct

from tracker.export.markup import join, tag
from tracker.i18n import LANGUAGES
from tracker.model.text import msg
from tracker.session.bouts import bouts
from tracker.session.seat import SeatGuard
from tracker.session.seat_news import SeatNews
from tracker.session.session import Session
from tracker.session.views import TABLE, Seat, View
from tracker.web.parts import fighters, log
from tracker.web.parts.question import question_form, waiting
from tracker.web.parts.reveal import reveal
from tracker.web.parts.scene import scene
from tracker.web.parts.wording import Wording

Parts = dict[str, str]
"""HTML, by the id of the element that it fills."""


class _Public(Struct):
    view: View
    last_heading: str
    parts: Parts


class Pages:
    """What everyone may see is drawn once for all, and each player's own parts are added to it."""

    def __init__(self, session: Session) -> None:
        self.news = SeatNews(session)
        self._session = session
        self._logs = {lang: session.log(TABLE, lang) for lang in LANGUAGES}
        self._game = session.game
        self._view = cache(partial(session.view, TABLE))
        self._bouts = cache(partial(bouts, session, TABLE))
        self._public = cache(self._draw_public)
        self._wording = cache(self._new_wording)

    def forget(self) -> None:
        """The fight has changed."""
        for kept in (self._view, self._bouts, self._public):
            kept.cache_clear()
        if self._game is not self._session.game:
            self._game = self._session.game
            self._wording.cache_clear()

    def parts(self, seat: Seat, lang: str) -> Parts:
        wording = self._wording(lang, bool(seat.fighter))
        public = self._public(wording)
        if seat.fighter:
            return public.parts | self._own_parts(public, seat, wording)
        return public.parts | {
            "reveal": reveal(self._bouts(lang), public.last_heading, wording),
            "ask": waiting(public.view, "", wording),
        }

    def _new_wording(self, lang: str, tappable: bool) -> Wording:
        return Wording(lang, self._session.rules(lang) if tappable else {}, tappable=tappable)

    def _draw_public(self, wording: Wording) -> _Public:
        view = self._view(wording.lang)
        recent = log.recent_exchanges(self._logs[wording.lang])
        exchanges = [log.exchange(lines, with_details=wording.tappable) for lines in recent]
        parts: Parts = {
            "top": join(tag("h1", view.title or view.game), tag("p", view.heading)),
            "latest": join(exchanges[:1]),
            "scene": scene(view, wording),
            "roster": fighters.roster(view, wording),
            "earlier": join(exchanges[1:]),
        }
        headings = (lines[0].text for lines in recent if lines[0].kind == "heading")
        return _Public(view, next(headings, view.heading), parts)

    def _own_parts(self, public: _Public, seat: Seat, wording: Wording) -> Parts:
        session, view, lang = self._session, public.view, wording.lang
        me = view.fighter(seat.fighter)
        if me is None:
            absent = tag("p.waiting", wording.say(msg("You are not in the fight yet.")))
            return {"me": "", "reveal": "", "news": "", "ask": absent}
        foes, sheet = fighters.opponents(view, me), session.sheet(me.id, TABLE, lang)
        own = [e for e in self._bouts(lang) if any(side.fighter == me.id for side in e.sides)]
        return {
            "me": fighters.own_card(me, foes, sheet, wording),
            "reveal": reveal(own, public.last_heading, wording),
            "news": join(tag("p", each) for each in self.news.notices(me.id, lang)),
            "ask": question_form(view, me, SeatGuard(session, me.id).turn(lang), wording),
        }
