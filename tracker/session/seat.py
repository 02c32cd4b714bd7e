"""The guard through which a player acts: his own open question, his own target, and no force."""

from hashlib import sha256
from typing import Literal

import msgspec
from msgspec import Struct

from tracker.model.errors import BadInput, Refused
from tracker.model.facts import Entered
from tracker.model.text import Msg, msg
from tracker.session.play import Play
from tracker.session.session import Session
from tracker.session.views import TABLE, FighterView, QuestionView, Seat, View
from tracker.session.voice import Voice


class Tap(Struct, frozen=True, forbid_unknown_fields=True):
    """One answer from a seat. It cannot name a fighter to act for, nor ask to force."""

    stamp: str
    """That of the question as he saw it."""
    verb: Literal["pick", "aim", "choose", "pass", "number", "dice", "roll"]
    key: str = ""
    """The key of a choice, or the name of a target."""
    numbers: tuple[int, ...] = ()


class Stale(BadInput):
    """The tap answers a question that is no longer his to answer."""


class SeatGuard:
    def __init__(self, session: Session, fighter_id: str) -> None:
        self._session = session
        self._play = Play(session)
        self._id = fighter_id

    def stamp(self, question: QuestionView) -> str:
        """What tells his open question from every other that he is asked, in any language.

        It is made of nothing that another player seals or answers, so it gives no pick away,
        and two players who tap at once do not make each other stale.
        """
        timeline = self._session.timeline
        state = timeline.state
        target = state.target_of(state.fighters[self._id])
        asked = state.pause.question if state.pause else None
        # The words of a line of offers may change with each one that is taken.
        prompt = asked.prompt if asked and asked.kind != "offers" else None
        return _digest(
            timeline.jumps,
            state.exchange,
            state.turns_taken.get(self._id, 0),
            target and target.name,
            asked and asked.id,
            Voice(Seat(fighter=self._id), "en").say(state, prompt),
            [choice.key for choice in question.choices],
            (question.kind, question.low, question.high, question.count, question.faces),
        )

    def act(self, tap: Tap) -> Msg | None:
        """If it raises, nothing has changed. Errors and the notice are for the GM's eyes only."""
        question = self._session.question(Seat(fighter=self._id))
        if question is None or tap.stamp != self.stamp(question):
            raise Stale(msg("that question is no longer open"))
        self._session.acting_seat = self._id
        try:
            return self._answer(question, tap)
        finally:
            self._session.acting_seat = ""

    def _answer(self, question: QuestionView, tap: Tap) -> Msg | None:
        play = self._play
        match tap.verb, question.kind:
            case "pick", "pick":
                if _allowed(question, tap.key) != question.default:
                    return play.pick(self._id, tap.key)
            case "aim", "pick":
                foes = {foe.name: foe.id for foe in targets(self._session.view(TABLE), self._id)}
                if tap.key not in foes:
                    raise Refused(msg("that is not on offer"))
                play.aim(self._id, foes[tap.key])
            case "choose", "offers" | "choice":
                play.choose(self._id, _allowed(question, tap.key))
            case "pass", "offers":
                play.decline(self._id)
            case "number", "number" if len(tap.numbers) == 1:
                play.number(tap.numbers[0])
            case "dice", "die":
                play.dice(tap.numbers)
            case "roll", "die":
                play.roll()
            case _:
                raise Refused(msg("that is not on offer"))
        return None


def targets(view: View, fighter_id: str) -> list[FighterView]:
    """The foes whom he can see and take on."""
    side = next(each.side for each in view.fighters if each.id == fighter_id)
    return [each for each in view.fighters if each.side != side and each.status == "active"]


def player_seats(session: Session) -> dict[str, str]:
    """The id of each player's fighter, by a name for his seat that no other will ever have.

    An id is not enough: once an arrival is undone, the next one gets the same.
    """
    timeline = session.timeline
    players = {each.id for each in timeline.state.fighters.values() if each.player}
    seats: dict[str, str] = {}
    for moment in timeline.moments:
        if len(seats) == len(players):
            break
        for fact in moment.action.facts:
            if type(fact) is Entered and fact.fighter.id in players:
                seats[f"{fact.fighter.id}@{moment.number}"] = fact.fighter.id
    return seats


def fight_mark(session: Session) -> str:
    """Tells this fight from another that is later saved under the same name."""
    first = session.timeline.moments[0]
    return _digest(first.action.time, first.state.seed)


def _allowed(question: QuestionView, key: str) -> str:
    if not any(choice.key == key and not choice.refusal for choice in question.choices):
        raise Refused(msg("that is not on offer"))
    return key


def _digest(*values: object) -> str:
    return sha256(msgspec.json.encode(values)).hexdigest()[:16]
