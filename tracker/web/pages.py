"""What each seat's page holds now, part by part."""

from msgspec import Struct

from tracker.i18n import LANGUAGES, render
from tracker.model.text import msg
from tracker.session.seat import SeatGuard
from tracker.session.session import Session
from tracker.session.views import TABLE, RuleView, Seat, View
from tracker.web.html import join, tag
from tracker.web.parts import fighters, log
from tracker.web.parts.question import QuestionForm, waiting

Parts = dict[str, str]
"""HTML, by the id of the element that it fills."""

LOG_LINES = 120


class _Public(Struct):
    view: View
    parts: Parts


class Pages:
    """A player's page is the table's, drawn once for all, with his own card and question."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._public: dict[str, _Public] = {}
        self._rules: dict[str, dict[str, RuleView]] = {}
        self._logs = {lang: session.log(TABLE, lang) for lang in LANGUAGES}
        self._game = session.game

    def forget(self) -> None:
        """The fight has changed."""
        self._public.clear()
        if self._game is not self._session.game:
            self._game = self._session.game
            self._rules.clear()

    def parts(self, seat: Seat, lang: str) -> Parts:
        if lang not in self._public:
            self._public[lang] = self._draw_public(lang)
        public = self._public[lang]
        return public.parts | (self._own_parts(public.view, seat, lang) if seat.fighter else {})

    def _draw_public(self, lang: str) -> _Public:
        view = self._session.view(TABLE, lang)
        exchanges = log.exchanges(self._logs[lang].recent(LOG_LINES))
        parts: Parts = {
            "top": join(tag("h1", view.title or view.game), tag("p", view.heading)),
            "latest": join(exchanges[:1]),
            "roster": fighters.roster(view, lang),
            "earlier": join(exchanges[1:]),
            "ask": tag("p.waiting", waiting(view, "", lang)),
        }
        return _Public(view, parts)

    def _own_parts(self, view: View, seat: Seat, lang: str) -> Parts:
        session = self._session
        me = view.fighter(seat.fighter)
        if me is None:
            absent = render(msg("You are not in the fight yet."), lang)
            return {"me": "", "ask": tag("p.waiting", absent)}
        if question := session.question(seat, lang):
            if lang not in self._rules:
                self._rules[lang] = session.rules(lang)
            stamp = SeatGuard(session, me.id).stamp(question)
            ask = QuestionForm(view, me, self._rules[lang], lang).html(question, stamp)
        else:
            ask = tag("p.waiting", waiting(view, me.id, lang))
        foes, sheet = fighters.opponents(view, me), session.sheet(me.id, TABLE, lang)
        return {"me": fighters.own_card(me, foes, sheet, lang), "ask": ask}
