"""Fixing one pick or die of the last exchange: it is played again with every other answer kept."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.agenda import advance
from tracker.engine.command import Command
from tracker.engine.fight import Fight
from tracker.engine.picks import reveal, seal
from tracker.model import facts
from tracker.model.action import Order
from tracker.model.errors import BadInput
from tracker.model.questions import Answer, Pick
from tracker.model.state import State
from tracker.model.text import Msg, msg
from tracker.model.timeline import Moment
from tracker.session.perform import carry_on, perform
from tracker.session.script import parse
from tracker.session.undo import last_reveal


class Given(Struct, frozen=True):
    """An answer of the exchange. For a die, what it was rolled for."""

    answer: Answer
    prompt: Msg | None = None
    sides: int = 0


class Exchange(Struct, frozen=True):
    """The last exchange that was revealed, and all that has been done since."""

    before: State
    picks: dict[str, Pick]
    given: list[Given]
    orders: list[Order]
    numbers: tuple[int, ...]


def last_exchange(moments: Sequence[Moment]) -> Exchange:
    start = last_reveal(moments)
    if not start:
        raise BadInput(msg("nothing has been revealed yet"))
    before, since = moments[start - 1].state, moments[start:]
    picks: dict[str, Pick] = {}
    given: list[Given] = []
    for fact in (fact for moment in since for fact in moment.action.facts):
        if isinstance(fact, facts.Closed):
            break
        if isinstance(fact, facts.Revealed):
            picks = {each: fact.picks[each] for each in before.fighters if each in fact.picks}
        elif isinstance(fact, facts.Rolled) and fact.fighter:
            die = Answer(fact.fighter, "dice", question=fact.question)
            given += (Given(replace(die, amount=n), fact.prompt, fact.sides) for n in fact.faces)
        elif isinstance(fact, facts.Chose):
            fields = (fact.fighter, fact.verb, fact.id, fact.amount, fact.question, fact.forced)
            given.append(Given(Answer(*fields)))
    if since[-1].state.revealed:
        given += (Given(answer) for answer in since[-1].state.waiting)
    orders = [order for moment in since for order in moment.action.orders]
    return Exchange(before, picks, given, orders, tuple(m.number for m in since))


def with_die(exchange: Exchange, index: int, face: int) -> Exchange:
    given = list(exchange.given)
    die = given[index]
    if not 1 <= face <= die.sides:
        raise BadInput(msg("a d{sides} has no {n}", sides=die.sides, n=face))
    given[index] = replace(die, answer=replace(die.answer, amount=face))
    return replace(exchange, given=given)


def with_pick(exchange: Exchange, fight: Fight[Any], fighter_id: str, option: str) -> Exchange:
    """`fight` stands before the reveal, and is only used to judge the pick."""
    seal(fight, fight.fighter(fighter_id), option)
    return replace(exchange, picks={**exchange.picks, fighter_id: fight.state.picks[fighter_id]})


def play_again(
    exchange: Exchange, fight: Fight[Any], commands: Mapping[str, Command]
) -> tuple[Order, ...]:
    """Play the exchange into `fight`, and return the GM's later commands that still applied."""
    fight.emit(facts.Dequeued(fight.state.waiting))
    for fighter_id, pick in exchange.picks.items():
        fight.emit(facts.Sealed(fighter_id, pick))
    fight.emit(facts.Queued(tuple(each.answer for each in exchange.given)))
    fight.forced = True  # these picks have been judged, and the fight may have been over
    reveal(fight)
    fight.forced = False
    applied = [o for o in exchange.orders if o.during and _give_again(fight, o, commands)]
    advance(fight)
    for order in exchange.orders:
        if not order.during and _give_again(fight, order, commands):
            applied.append(order)
            carry_on(fight)
    return tuple(applied)


def _give_again(fight: Fight[Any], order: Order, commands: Mapping[str, Command]) -> bool:
    state, fact_count, call = fight.state, len(fight.facts), None
    with suppress(BadInput):
        if call := parse(order.line, commands, state):
            perform(fight, call)
            return True
    fight.forced, fight.state = False, state
    del fight.facts[fact_count:]
    if call and call.command.kind in ("command", "run"):  # the others are secret
        lost = msg("After the correction, this no longer applies: {line}", line=order.line)
        fight.say(lost, "ruling", private=True)
    return False
