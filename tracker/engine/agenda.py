"""Running an exchange's steps until they are done or a person must answer."""

from collections import deque
from typing import Any

from tracker.engine.asking import Unanswered
from tracker.engine.fight import Fight
from tracker.engine.targets import steer
from tracker.model import facts
from tracker.model.errors import BadInput
from tracker.model.questions import Answer
from tracker.model.text import Msg, msg

CLOSE = "close-exchange"
"""The engine's own step, which ends every exchange."""


def advance(fight: Fight[Any]) -> None:
    """Run what has just been planned, then what was paused."""
    agenda = deque(fight.planned)
    if pause := fight.state.pause:
        agenda += pause.agenda
        fight.emit(facts.Resumed())
    while agenda:
        step, fight.planned = agenda[0], []
        state, game, fact_count = fight.state, fight.game, len(fight.facts)
        try:
            (_close if step.id == CLOSE else game.steps[step.id])(fight, *step.args)
        except Unanswered as unanswered:
            fight.state, fight.game, fight.planned = state, game, []
            del fight.facts[fact_count:]
            fight.emit(facts.Paused(tuple(agenda), unanswered.question))
            return
        agenda.popleft()
        agenda.extendleft(reversed(fight.planned))
    fight.planned = []
    _drop_unasked(fight)


def _close(fight: Fight[Any]) -> None:
    for fighter in fight.state.fighters.values():
        timers = any(each.fresh or each.left is not None for each in fighter.effects)
        if fighter.hidden or not (timers or fighter.modifiers):
            continue
        fight.emit(facts.Ticked(fighter.id))
        for effect in fighter.effects:
            if not fight.fighter(fighter.id).has(effect.id):
                name = fight.game.effect_name(effect.id)
                fight.say(msg("{who}: {effect} ends.", who=fighter, effect=name), rule=effect.id)
    fight.emit(facts.Closed())
    steer(fight)


def _drop_unasked(fight: Fight[Any]) -> None:
    if not (left := fight.state.waiting):
        return
    for answer in left:
        if answer.question:
            continue  # meant for a question that a correction did away with
        if not fight.live:
            raise BadInput(_never_asked(fight, answer))
        fight.say(_never_asked(fight, answer), "ruling", private=True)
    fight.emit(facts.Dequeued(left))


def _never_asked(fight: Fight[Any], answer: Answer) -> Msg:
    who = fight.fighter(answer.fighter)
    words = (answer.verb, answer.id, "" if answer.amount is None else str(answer.amount))
    said = " ".join(filter(None, words))
    if why := fight.ask.refusals.get(answer):
        return msg('{who} cannot have "{answer}": {why}', who=who, answer=said, why=why)
    return msg('the rules never asked {who} for "{answer}"', who=who, answer=said)
