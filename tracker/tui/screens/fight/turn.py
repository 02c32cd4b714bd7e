"""What the keyboard is asked at this moment, and who holds it."""

from collections.abc import Hashable
from pathlib import Path

from tracker.session.gm_turn import gm_turn
from tracker.session.session import Session
from tracker.session.views import GM, Line, QuestionView, Seat
from tracker.workspace.bookmark import Bookmark


class Turn:
    def __init__(self, session: Session, save: Path) -> None:
        self.view = session.view()
        self.question: QuestionView | None = None
        """What digits answer. Players who are online answer for themselves."""
        self.awaited: tuple[str, ...] = ()
        """The players who are online and hold the fight up."""
        self.taken_over: set[str] = set()
        """Those of them for whom the GM has chosen to answer."""
        self.result: list[Line] | None = None
        """The result of the last exchange, until the GM goes on."""
        self.refused: dict[str, str] = {}
        """Why a fighter's digit was refused, to say it again when that turn comes back."""
        self.hot_seat = False
        self.holder = ""
        """In hot seat, the fighter whose player has the keyboard."""
        self.taker = ""
        """Who should have it. While the two differ, a curtain hides the fight."""
        self.token: Hashable = None
        """It stays equal for as long as the keys mean the same thing."""
        self._session = session
        self._bookmark = Bookmark(save)
        self._read_up_to = -1 if self._bookmark.unread else self.view.exchange

    @property
    def seat(self) -> Seat:
        return Seat(fighter=self.holder) if self.holder else GM

    @property
    def curtained(self) -> bool:
        return self.taker != self.holder

    def dismiss_result(self) -> None:
        self.result, self._read_up_to = None, self.view.exchange

    def follow(self, online: frozenset[str]) -> None:
        session, whole = self._session, self._session.view()
        if whole.exchange != self.view.exchange or whole.phase == "question":
            self.result = None
            self.refused.clear()
        self._read_up_to = min(self._read_up_to, whole.exchange)
        if whole.exchange > self._read_up_to:
            self.result = session.log().result() or self.result
        self._bookmark.keep(unread=bool(self.result))

        self.taken_over &= set(whole.waiting_for)
        turn = gm_turn(session, whole, online - self.taken_over)
        self.question, self.awaited = turn.question, turn.awaited
        self.token = "result" if self.result else turn.token

        picking = turn.question and turn.question.kind == "pick" and not self.result
        asked = whole.fighter(turn.question.fighter) if turn.question and picking else None
        self.taker = asked.id if self.hot_seat and asked and asked.player else ""
        self.view = session.view(self.seat) if self.holder else whole
        if self.holder:
            self.question = self.view.question
