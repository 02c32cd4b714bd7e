"""Fixing one pick or die of the last exchange: it is played again with every other answer kept.

The GM's commands since its reveal are given again, each in its place among the answers. Those
that came after the close are postponed until it closes again, as it may stop at a new question.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.asking import EVERYONE
from tracker.engine.command import Command
from tracker.engine.fight import Fight
from tracker.engine.picks import seal, uncover
from tracker.model import facts
from tracker.model.errors import BadInput
from tracker.model.evolve import fold
from tracker.model.questions import Answer, Order, Pick, Question
from tracker.model.state import State
from tracker.model.text import Msg, msg
from tracker.model.timeline import Moment
from tracker.session.perform import carry_on, perform
from tracker.session.script import parse, quote
from tracker.session.undo import last_reveal


class Given(Struct, frozen=True):
    """An answer, and how many commands came before it. For a die, what it was rolled for."""

    answer: Answer
    after: int
    prompt: Msg | None = None
    sides: int = 0


class Exchange(Struct, frozen=True):
    """The last exchange that was revealed, and all that has been done since."""

    start: State
    prelude: tuple[facts.Fact, ...]
    """What the action that revealed it did first, from `start`."""
    picks: dict[str, Pick]
    given: list[Given]
    lines: list[str]
    """The GM's commands."""
    before_close: int
    """How many of them came before the close."""
    for_next: tuple[Order, ...]
    """What waits for a later exchange."""
    numbers: tuple[int, ...]

    @property
    def before(self) -> State:
        """Just before the reveal."""
        return fold(self.start, self.prelude)


def last_exchange(moments: Sequence[Moment]) -> Exchange:
    index = last_reveal(moments)
    if not index:
        raise BadInput(msg("nothing has been revealed yet"))
    since, now = moments[index:], moments[-1].state
    happened = [fact for moment in since for fact in moment.action.facts]
    at, revealed = next((n, f) for n, f in enumerate(happened) if isinstance(f, facts.Revealed))
    given, lines, before_close = list[Given](), list[str](), None
    for fact in happened[at:]:
        if isinstance(fact, facts.Ordered):
            lines.append(fact.line)
        elif isinstance(fact, facts.Closed):
            before_close = len(lines)
        else:
            given += _given_in(fact, len(lines))
    given += _still_waiting(since, len(lines))
    return Exchange(
        start=moments[index - 1].state,
        prelude=tuple(happened[:at]),
        picks={each: revealed.picks[each] for each in now.fighters if each in revealed.picks},
        given=given,
        lines=lines,
        before_close=len(lines) if before_close is None else before_close,
        for_next=now.postponed if now.revealed else tuple(_for_next(now)),
        numbers=tuple(moment.number for moment in since),
    )


def with_die(exchange: Exchange, index: int, face: int) -> Exchange:
    given = list(exchange.given)
    die = given[index]
    if not 1 <= face <= die.sides:
        raise BadInput(msg("a d{sides} has no {n}", sides=die.sides, n=face))
    given[index] = replace(die, answer=replace(die.answer, amount=face))
    return replace(exchange, given=given)


def with_pick(exchange: Exchange, trial: Fight[Any], fighter_id: str, option: str) -> Exchange:
    """`trial` stands before the reveal, and is only used to judge the pick."""
    seal(trial, trial.fighter(fighter_id), option)
    picks = {**exchange.picks, fighter_id: trial.state.picks[fighter_id]}
    return replace(exchange, prelude=(*exchange.prelude, *trial.facts), picks=picks)


def play_again(exchange: Exchange, fight: Fight[Any], commands: Mapping[str, Command]) -> None:
    """Play the exchange into `fight`, which stands at its `start`."""
    for fact in exchange.prelude:
        fight.emit(fact)
    if fight.state.waiting:
        fight.emit(facts.Dequeued(fight.state.waiting))
    offered = {e: fight.game.options(fight.state, fight.fighter(e)) for e in exchange.picks}
    orders, split = _orders(exchange), 1 + exchange.before_close
    uncover(fight, exchange.picks, offered)
    if later := (*orders[split:], *exchange.for_next):
        fight.emit(facts.Postponed(later))
    for order in orders[:split]:
        _give(fight, order, commands)


def give_postponed(fight: Fight[Any], commands: Mapping[str, Command]) -> None:
    orders, fight.live = fight.state.postponed, True
    fight.emit(facts.Postponed())
    for order in orders:
        _give(fight, order, commands)


def _given_in(fact: facts.Fact, after: int) -> Iterator[Given]:
    if isinstance(fact, facts.Rolled) and fact.fighter:
        for face in fact.faces:
            die = Answer(fact.fighter, "dice", amount=face, question=fact.question)
            yield Given(die, after, fact.prompt, fact.sides)
    elif isinstance(fact, facts.Chose):
        fields = (fact.fighter, fact.verb, fact.id, fact.amount, fact.question, fact.forced)
        yield Given(Answer(*fields), after)


def _still_waiting(since: Sequence[Moment], after: int) -> Iterator[Given]:
    """The answers of a step that has not finished. A die among them is known by its question."""
    state = since[-1].state
    dice = {(each.fighter, each.id): each for each in _asked_in(since) if each.kind == "die"}
    for answer in state.waiting:
        if answer.verb == "dice" and (die := dice.get((answer.fighter, answer.question))):
            yield Given(answer, after, die.prompt, die.high)
        elif answer.question or state.revealed:
            yield Given(answer, after)


def _asked_in(moments: Sequence[Moment]) -> list[Question]:
    """Earliest first, with the questions of what earlier corrections replaced."""
    versions = [moments]
    while replaced := versions[-1][0].replaced:
        versions.append(replaced.moments)
    happened = (fact for each in versions[::-1] for moment in each for fact in moment.action.facts)
    return [fact.question for fact in happened if isinstance(fact, facts.Paused)]


def _for_next(state: State) -> Iterator[Order]:
    for fighter_id, pick in state.picks.items():
        name = quote(state.fighters[fighter_id].name)
        yield Order(f"{'force ' * pick.forced}pick {name} {quote(pick.option)}")
    if ahead := tuple(each for each in state.waiting if not each.question):
        yield Order(answers=ahead)


def _orders(exchange: Exchange) -> list[Order]:
    """Holding an answer back until after a command stops the exchange where it had stopped."""
    untyped = {each.id for each in exchange.start.fighters.values() if not each.types_dice}
    answers: list[list[Answer]] = [[] for _ in range(1 + len(exchange.lines))]
    for each in exchange.given:
        # Nothing stops for a die that the app rolls, so it must be there whenever it is asked.
        rolled = each.sides and each.answer.fighter in untyped
        place = 0 if rolled and each.after <= exchange.before_close else each.after
        answers[place].append(each.answer)
    return list(map(Order, ("", *exchange.lines), map(tuple, answers)))


def _give(fight: Fight[Any], order: Order, commands: Mapping[str, Command]) -> None:
    _command_again(fight, order.line, commands)
    asking = fight.planned or fight.state.pause
    if answers := tuple(
        each
        for each in order.answers
        if each.fighter in (EVERYONE, *fight.state.fighters) and (asking or not each.question)
    ):
        fight.emit(facts.Queued(answers))
    carry_on(fight)


def _command_again(fight: Fight[Any], line: str, commands: Mapping[str, Command]) -> None:
    roll_back = fight.checkpoint()
    try:
        if call := parse(line, commands, fight.state):
            perform(fight, call)
    except BadInput:
        roll_back()
        fight.forced = False
        if not line.startswith(("pick ", "force pick ")):  # he is just asked again
            fight.emit(facts.Ordered(line))  # a second correction may bring it back
            lost = msg("After the correction, this no longer applies: {line}", line=line)
            fight.say(lost, "ruling", private=True)
