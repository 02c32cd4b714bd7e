"""What each seat's page holds now, part by part."""

from tracker.model.text import msg
from tracker.session.seat import SeatGuard
from tracker.session.session import Session
from tracker.session.views import TABLE, RuleView, Seat, View
from tracker.web.html import Html, join, tag
from tracker.web.parts import fighters, log
from tracker.web.parts.question import QuestionForm, waiting
from tracker.words import render

Parts = dict[str, str]
"""HTML, by the id of the element that it fills."""

LOG_LINES = 120


class Pages:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._logs: dict[str, list[Html]] = {}
        self._rules: dict[str, dict[str, RuleView]] = {}
        self._game = session.game

    def forget(self) -> None:
        """The fight has changed."""
        self._logs.clear()
        if self._game is not self._session.game:
            self._game = self._session.game
            self._rules.clear()

    def parts(self, seat: Seat, lang: str) -> Parts:
        view = self._session.view(seat, lang)
        if lang not in self._logs:
            self._logs[lang] = log.exchanges(self._session.log(TABLE, lang).recent(LOG_LINES))
        return {
            "top": join(tag("h1", view.title or view.game), tag("p", view.heading)),
            "me": "",
            "latest": join(self._logs[lang][:1]),
            "roster": fighters.roster(view, lang),
            "earlier": join(self._logs[lang][1:]),
            "ask": tag("p.waiting", waiting(view, seat.fighter, lang)),
            **(self._own_parts(view, seat, lang) if seat.fighter else {}),
        }

    def _own_parts(self, view: View, seat: Seat, lang: str) -> Parts:
        me = next((each for each in view.fighters if each.id == seat.fighter), None)
        if me is None:
            return {"ask": tag("p.waiting", render(msg("You are not in the fight yet."), lang))}
        parts: Parts = {"me": fighters.own_card(me, self._session.sheet(me.id, seat, lang), lang)}
        if view.question:
            if lang not in self._rules:
                self._rules[lang] = self._session.rules(lang)
            stamp = SeatGuard(self._session, me.id).stamp(view)
            form = QuestionForm(view, me, self._rules[lang], lang)
            parts["ask"] = form.html(view.question, stamp)
        return parts
