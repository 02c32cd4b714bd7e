"""What a player is told when an answer of theirs is given, or taken back, by somebody else."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct, field

from tracker.engine.game import Game
from tracker.model import facts
from tracker.model.questions import Answer, Question
from tracker.model.state import State
from tracker.model.text import Arg, Msg, Num, joined, msg
from tracker.model.timeline import Moment
from tracker.session.session import Session
from tracker.session.taken_offers import offer_named
from tracker.session.views import Seat
from tracker.session.voice import Voice

MOST_NOTICES = 3


class _Given(Struct, frozen=True):
    """An answer that stands. Two are equal if they say the same thing in the same exchange."""

    exchange: int
    what: str | Answer
    """The id of a picked option, or any other answer."""


class _Standing(Struct):
    """One fighter's answers in the open exchange and the one before it."""

    answers: Counter[_Given] = field(default_factory=Counter)
    words: dict[_Given, Arg] = field(default_factory=dict)


class SeatNews:
    """It compares the answers that stand with those that stood when it last looked.

    A notice lasts until its player taps, or until the next close.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._action_count = len(session.timeline.actions)
        self._state = session.timeline.state
        self._standing = _standing_answers(session.timeline.moments, session.game)
        self._notices: dict[str, list[Msg]] = {}

    def notices(self, fighter_id: str, lang: str) -> list[str]:
        self.catch_up()
        voice, seen = Voice(Seat(fighter=fighter_id), lang), self._session.seen()
        return [voice.say(seen, each) for each in self._notices.get(fighter_id, [])]

    def catch_up(self) -> None:
        timeline = self._session.timeline
        actions = timeline.actions[self._action_count :]
        if not actions:
            return
        state, standing = timeline.state, _standing_answers(timeline.moments, self._session.game)
        tapped, kinds = {each.seat for each in actions}, {each.kind for each in actions}
        if state.exchange > self._state.exchange:
            self._notices.clear()
        for fighter_id in (each.id for each in state.fighters.values() if each.player):
            kept = self._notices.get(fighter_id, [])
            for notice in self._news(fighter_id, state, standing[fighter_id], kinds):
                kept[-1:] = _merged(kept[-1], notice) if kept else [notice]
            self._notices[fighter_id] = [] if fighter_id in tapped else kept[-MOST_NOTICES:]
        self._action_count, self._state, self._standing = len(timeline.actions), state, standing

    def _news(self, fighter_id: str, now: State, own: _Standing, kinds: set[str]) -> Iterator[Msg]:
        then, before = self._state, self._standing[fighter_id]
        since = max(then.exchange, now.exchange) - 1
        gained = _in_order(own.answers - before.answers, since)
        lost = _in_order(before.answers - own.answers, since)
        if "amend" in kinds:
            yield msg("The GM has corrected the fight.")
            lost = [e for e in lost if e.exchange == now.exchange and isinstance(e.what, str)]
            gained = []
        elif now.exchange < then.exchange:
            name, number = self._session.game.exchange_name, Num(now.exchange + 1)
            yield msg("The GM has taken back {name} {n}.", name=name, n=number)
        if lost:
            yield msg("Taken back: {what}.", what=joined(before.words[each] for each in lost))
        if gained:
            what = joined(own.words[each] for each in gained)
            if kinds & {"undo", "redo"}:
                yield msg("Restored: {what}.", what=what)
            else:
                yield msg("The GM answered for you: {what}.", what=what)
        if fighter_id in then.fighters and now.fighters[fighter_id].fighting:
            target = now.target_of(now.fighters[fighter_id])
            if target and target.id != then.fighters[fighter_id].target:
                yield msg("Your target is now {who}.", who=target)


def _in_order(answers: Counter[_Given], since: int) -> list[_Given]:
    """Those from that exchange on, with each pick before the answers that follow from it."""
    recent = (each for each in answers.elements() if each.exchange >= since)
    return sorted(recent, key=lambda each: (each.exchange, isinstance(each.what, Answer)))


def _merged(first: Msg, second: Msg) -> list[Msg]:
    """Two notices of one kind share a sentence."""
    if first.text != second.text:
        return [first, second]
    if "what" not in first.args:
        return [second]
    return [Msg(first.text, {"what": joined((first.args["what"], second.args["what"]))})]


def _standing_answers(moments: Sequence[Moment], game: Game) -> defaultdict[str, _Standing]:
    standing: defaultdict[str, _Standing] = defaultdict(_Standing)
    picks: dict[tuple[str, int], str] = {}

    def add(fighter_id: str, given: _Given, words: Arg) -> None:
        standing[fighter_id].answers[given] += 1
        standing[fighter_id].words[given] = words

    start, earliest = len(moments), moments[-1].state.exchange - 1
    while start > 1 and moments[start - 1].state.exchange >= earliest:
        start -= 1
    for index in range(start, len(moments)):
        before, action = moments[index - 1].state, moments[index].action
        exchange, asked = before.exchange, before.pause.question if before.pause else None
        for fact in action.facts:
            if type(fact) is facts.Closed:
                exchange += 1
            elif type(fact) is facts.Sealed:
                picks[fact.fighter, exchange] = fact.pick.option if fact.pick else ""
            elif type(fact) is facts.Queued and action.kind in ("answer", "ahead"):
                for answer in fact.answers:
                    add(answer.fighter, _Given(exchange, answer), _in_words(answer, asked))
    for (fighter_id, exchange), option in picks.items():
        if option:
            add(fighter_id, _Given(exchange, option), game.option_name(option))
    return standing


def _in_words(answer: Answer, asked: Question | None) -> Arg:
    if asked and (choice := offer_named(answer, asked.choices)):
        return choice.label
    match answer.verb:
        case "pass":
            return msg("taking nothing more")
        case "roll":
            return msg("a roll by the app")
        case "dice":
            return msg("a die of {n}", n=Num(answer.amount or 0))
    return answer.id if answer.amount is None else Num(answer.amount)
