"""The guard through which a player acts: their own question and target, and no force."""

from hashlib import sha256
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.picks import seal, still_to_pick
from tracker.model.errors import BadInput, Refused
from tracker.model.facts import Entered
from tracker.model.text import Msg, msg, verbatim
from tracker.session.early_picks import before_all_early_picks
from tracker.session.perform import pick_label
from tracker.session.play import Play
from tracker.session.session import Session
from tracker.session.taken_offers import go_on, is_holding, take_and_hold, take_back, taken_offers
from tracker.session.views import TABLE, ChoiceView, FighterView, QuestionView, Seat, View
from tracker.session.voice import Voice


class Tap(Struct, frozen=True, forbid_unknown_fields=True):
    """One answer from a seat. It cannot name a fighter to act for, nor ask to force."""

    stamp: str
    """That of the question as the player saw it."""
    verb: Literal["pick", "aim", "choose", "withdraw", "pass", "number", "dice", "roll"]
    key: str = ""
    """The key of a choice, or the name of a target."""
    numbers: tuple[int, ...] = ()
    hold: bool = False
    """With an offer: no die is rolled until the player passes, so it can still be withdrawn."""


class SeatTurn(Struct, frozen=True):
    """All that a player can do now."""

    stamp: str
    question: QuestionView | None
    taken: tuple[ChoiceView, ...]
    """The offers that can still be withdrawn."""
    reveal: Literal["last pick", "this pick", "gm"]
    """What will reveal the picks, and so end the time for changing one's mind."""


class Stale(BadInput):
    """The tap answers a question that is no longer open to this seat."""


class SeatGuard:
    def __init__(self, session: Session, fighter_id: str) -> None:
        self._session = session
        self._play = Play(session)
        self._id = fighter_id
        self._seat = Seat(fighter=fighter_id)

    def turn(self, lang: str | None = None) -> SeatTurn:
        moments, voice = self._session.timeline.moments, Voice(self._seat, lang)
        question = self._session.question(self._seat, lang)
        stamp = self.stamp(question)
        if question and is_holding(moments, self._id):
            question = replace(question, choices=())
        taken = (
            voice.choice(moments[each.index - 1].state, each.offer, each.offer.key)
            for each in taken_offers(self._session, self._id)
        )
        return SeatTurn(stamp, question, tuple(taken), self._what_reveals())

    def stamp(self, question: QuestionView | None) -> str:
        """What tells this seat's open question from its others, in any language.

        It is made of nothing that another player seals or answers, so it gives no pick away,
        and two players who tap at once do not make each other stale.
        """
        timeline = self._session.timeline
        state = timeline.state
        moment = (timeline.jumps, state.exchange, state.turns_taken.get(self._id, 0))
        if question is None:
            return _digest(moment)
        target = state.target_of(state.fighters[self._id])
        asked = state.pause.question if state.pause else None
        # The words of a line of offers may change with each one that is taken.
        prompt = asked.prompt if asked and asked.kind != "offers" else None
        voice = Voice(self._seat, "en")
        return _digest(
            moment,
            target and voice.say(state, verbatim(target)),
            asked and asked.id,
            voice.say(state, prompt),
            [choice.key for choice in question.choices],
            (question.kind, question.low, question.high, question.count, question.faces),
        )

    def act(self, tap: Tap) -> Msg | None:
        """If it raises, nothing has changed. Errors and the notice are for the GM's eyes only."""
        turn = self.turn()
        if tap.stamp != turn.stamp or not (turn.question or turn.taken):
            raise Stale(msg("that question is no longer open"))
        self._session.acting_seat = self._id
        try:
            return self._answer(turn, tap)
        finally:
            self._session.acting_seat = ""

    def _answer(self, turn: SeatTurn, tap: Tap) -> Msg | None:
        session, play, question = self._session, self._play, turn.question
        match tap.verb, question:
            case "withdraw", _:
                take_back(session, self._id, tap.key)
            case "pick", QuestionView(kind="pick"):
                if _allowed(question, tap.key) != question.default:
                    return self._pick(tap.key, may_reveal=turn.reveal != "gm")
            case "aim", QuestionView(kind="pick"):
                foes = {foe.name: foe.id for foe in targets(session.view(TABLE), self._id)}
                if tap.key not in foes:
                    raise Refused(msg("that is not on offer"))
                play.aim(self._id, foes[tap.key])
            case "choose", QuestionView(kind="offers") if tap.hold:
                take_and_hold(session, self._id, _allowed(question, tap.key))
            case "choose", QuestionView(kind="offers" | "choice"):
                play.choose(self._id, _allowed(question, tap.key))
            case "pass", QuestionView(kind="offers", choices=()):
                go_on(session, self._id)
            case "pass", QuestionView(kind="offers"):
                play.decline(self._id)
            case "number", QuestionView(kind="number") if len(tap.numbers) == 1:
                play.number(tap.numbers[0])
            case "dice", QuestionView(kind="die"):
                play.dice(tap.numbers)
            case "roll", QuestionView(kind="die"):
                play.roll()
            case _:
                raise Refused(msg("that is not on offer"))
        return None

    def _pick(self, option: str, *, may_reveal: bool) -> Msg | None:
        if may_reveal:
            return self._play.pick(self._id, option)
        fight = self._session.begin()
        fighter = fight.fighter(self._id)
        seal(fight, fighter, option)
        self._session.commit(fight, "pick", pick_label(fighter))
        return None

    def _what_reveals(self) -> Literal["last pick", "this pick", "gm"]:
        """Where the GM has left every pick sealed, as an undo does, the reveal is the GM's too."""
        session = self._session
        state = session.timeline.state
        left = before_all_early_picks(session.timeline.moments).state
        if state.pause or not next(still_to_pick(left, session.game), None):
            return "gm"
        others = (each for each in still_to_pick(state, session.game) if each.id != self._id)
        return "last pick" if next(others, None) else "this pick"


def targets(view: View, fighter_id: str) -> list[FighterView]:
    """The foes whom that fighter can see and take on."""
    side = next(each.side for each in view.fighters if each.id == fighter_id)
    return [each for each in view.fighters if each.side != side and each.status == "active"]


def player_seats(session: Session) -> dict[str, str]:
    """The id of each player's fighter, by a name for the seat that no other will ever have.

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
