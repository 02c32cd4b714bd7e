"""The offers that a player has taken, which that player may take back until a die is rolled."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from tracker.engine.agenda import advance, resume
from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.model import facts
from tracker.model.action import Action
from tracker.model.errors import BadInput, Refused
from tracker.model.questions import Answer, Choice
from tracker.model.state import State
from tracker.model.text import msg
from tracker.model.timeline import Moment
from tracker.session.perform import answer_label, carry_on, perform
from tracker.session.script import recall
from tracker.session.session import Session


class Taken(Struct, frozen=True):
    index: int
    """That of the moment in which it was taken."""
    offer: Choice


def taken_offers(session: Session, fighter_id: str) -> list[Taken]:
    """Earliest first. Empty once a die has been rolled."""
    moments, found = session.timeline.moments, list[Taken]()
    for index in range(len(moments) - 1, 0, -1):
        moment, pause = moments[index], moments[index - 1].state.pause
        if pause is None or not _can_be_given_again(moment):
            break
        for answer in answers_in(moment) if pause.question.kind == "offers" else ():
            offer = offer_named(answer, pause.question.choices)
            if offer and answer.fighter == fighter_id and not answer.forced:
                found.insert(0, Taken(index, offer))
    return [] if found and _shows_dice(session, session.timeline.state) else found


def take_and_hold(session: Session, fighter_id: str, key: str) -> None:
    """Take an offer. If the dice would follow at once, they wait for `go_on`."""
    state = session.timeline.state
    assert state.pause
    asked = state.pause.question
    offer = next(each for each in asked.choices if (each.fighter, each.key) == (fighter_id, key))
    answer = Answer(fighter_id, offer.verb, offer.id, offer.amount, asked.id)
    fight = _answered(session, state, (answer,))
    if fight.state.pause is None or _has_roll(fight.facts) or _shows_dice(session, fight.state):
        fight = session.begin()
        fight.emit(facts.Queued((answer,)))
    session.commit(fight, "answer", answer_label(state.fighters[fighter_id]))


def is_holding(moments: Sequence[Moment], fighter_id: str) -> bool:
    """Whether the dice wait only for this player to go on."""
    last = moments[-1]
    is_own_answer = (last.action.seat, last.action.kind) == (fighter_id, "answer")
    return is_own_answer and not last.holds(facts.Resumed)


def go_on(session: Session, fighter_id: str) -> None:
    fight = session.begin()
    advance(fight)
    session.commit(fight, "answer", answer_label(fight.fighter(fighter_id)))


def take_back(session: Session, fighter_id: str, key: str) -> None:
    """Go back to just before the offer, then give again what the others have said since."""
    moments = session.timeline.moments
    named = [each for each in taken_offers(session, fighter_id) if each.offer.key == key]
    if not named:
        raise Refused(msg("that is not on offer"))
    dropped = moments[named[-1].index :]
    # All of it is tried first, so that a refusal changes nothing.
    state, again = moments[named[-1].index - 1].state, []
    for moment in dropped[1:]:
        if fight := _given_again(session, state, moment, fighter_id):
            state = fight.state
            again.append((fight, moment.action))
    numbers = tuple(moment.number for moment in dropped)
    session.record(Action("undo", dropped[0].action.label, drops=numbers))
    for fight, action in again:
        # A command stays the GM's own, for undo to find.
        session.acting_seat = fighter_id if action.kind == "answer" else ""
        session.commit(fight, action.kind, action.label)


def answers_in(moment: Moment) -> Iterator[Answer]:
    for fact in moment.action.facts:
        if type(fact) is facts.Queued:
            yield from fact.answers


def offer_named(answer: Answer, choices: Sequence[Choice]) -> Choice | None:
    wanted = (answer.fighter, answer.verb, answer.id, answer.amount)
    return next((e for e in choices if (e.fighter, e.verb, e.id, e.amount) == wanted), None)


def _shows_dice(session: Session, state: State) -> bool:
    """A step that stops for one fighter's die shows the dice before it, though none is saved."""
    if state.pause is None or state.pause.question.kind == "offers":
        return False
    try:
        return _has_roll(resume(session.begin(state)))
    except BadInput:
        return False


def _has_roll(happened: Sequence[facts.Fact]) -> bool:
    return any(type(fact) is facts.Rolled for fact in happened)


def _can_be_given_again(moment: Moment) -> bool:
    if moment.replaced or moment.corrected:
        return False
    if moment.state.pause is None or moment.holds(facts.Rolled):
        return False
    if moment.action.kind == "answer":
        return all(answer.verb not in ("dice", "roll") for answer in answers_in(moment))
    return any(type(fact) is facts.Ordered and fact.instruction for fact in moment.action.facts)


def _given_again(
    session: Session, state: State, moment: Moment, fighter_id: str
) -> Fight[Game] | None:
    """None for an answer that is no longer asked for, and for this player's own pass."""
    if moment.action.kind != "answer":
        order = next(fact for fact in moment.action.facts if type(fact) is facts.Ordered)
        assert order.instruction
        fight = session.begin(state)
        perform(fight, recall(order.instruction, session.commands, state, order.line))
        carry_on(fight)
        return fight
    if state.pause is None:
        return None
    asked = state.pause.question
    others = {choice.fighter for choice in asked.choices} - {fighter_id}
    answers = tuple(
        answer
        for answer in answers_in(moment)
        if answer.question == asked.id
        if (answer.verb == "pass" and answer.fighter in others)
        or offer_named(answer, asked.choices)
    )
    return _answered(session, state, answers) if answers else None


def _answered(session: Session, state: State, answers: tuple[Answer, ...]) -> Fight[Game]:
    fight = session.begin(state)
    fight.emit(facts.Queued(answers))
    advance(fight)
    return fight
