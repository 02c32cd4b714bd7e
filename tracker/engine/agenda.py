"""Running an exchange's steps until they are done or a person must answer."""

from collections import deque
from typing import Any

from tracker.engine.asking import EVERYONE, Unanswered
from tracker.engine.calls import give_again
from tracker.engine.closing import close
from tracker.engine.fight import Fight
from tracker.engine.targets import retarget
from tracker.model import facts
from tracker.model.errors import BadInput
from tracker.model.questions import Answer, Step
from tracker.model.text import Msg, msg

CLOSE = "close-exchange"
"""The engine's own step, which ends every exchange."""


def advance(fight: Fight[Any]) -> None:
    """Run what has just been planned, then what was paused."""
    resume(fight)
    if not fight.state.pause:
        _finish(fight)


def resume(fight: Fight[Any]) -> list[facts.Fact]:
    """As `advance`, but the answers that are left over go on waiting.

    If a step stops at a question, this returns the facts that it had to drop.
    """
    if pause := fight.state.pause:
        fight.planned += pause.agenda
        fight.emit(facts.Resumed())
    return _run_planned(fight)


def play_aside(fight: Fight[Any]) -> None:
    """For a script: run what has just been planned, and leave an open question open."""
    _run_planned(fight)
    _finish(fight)


def _run_planned(fight: Fight[Any]) -> list[facts.Fact]:
    agenda = deque(fight.planned)
    while agenda:
        step, fight.planned = agenda[0], []
        fight.so_far = None
        roll_back, start = fight.checkpoint(), len(fight.facts)
        try:
            _run(fight, step)
        except Unanswered as unanswered:
            dropped = fight.facts[start:]
            roll_back()
            fight.emit(facts.Paused(tuple(agenda), unanswered.question, fight.so_far))
            return dropped
        agenda.popleft()
        agenda.extendleft(reversed(fight.planned))
    fight.planned = []
    return []


def _run(fight: Fight[Any], step: Step) -> None:
    if step.instruction:
        give_again(fight, step.instruction)
        return
    fight.answers_due.add(EVERYONE)
    (close if step.id == CLOSE else fight.game.steps[step.id])(fight, *step.args)


def _finish(fight: Fight[Any]) -> None:
    """Drop the answers that nobody asked for, and replace the targets that have fallen."""
    state = fight.state
    due, fight.answers_due = fight.answers_due, set()
    left = tuple(
        each
        for each in state.waiting
        if (not state.pause if each.question else due & {EVERYONE, each.fighter})
    )
    for answer in left:
        if answer.question:
            continue  # meant for a question that a correction did away with
        if not fight.live:
            raise BadInput(_never_asked(fight, answer))
        fight.say(_dropped(fight, answer), "ruling", private=True)
    if left:
        fight.emit(facts.Dequeued(left))
    if not state.revealed:
        retarget(fight)


def _dropped(fight: Fight[Any], answer: Answer) -> Msg:
    if any(type(fact) is facts.Closed for fact in fight.facts):
        return _never_asked(fight, answer)
    # Before the reveal, its words could give a pick away.
    return msg("An answer that {who} gave ahead is dropped.", who=fight.fighter(answer.fighter))


def _never_asked(fight: Fight[Any], answer: Answer) -> Msg:
    """A `resolve` that fails leaves the picks sealed, so this names no option."""
    who = fight.fighter(answer.fighter)
    options = fight.game.options(fight.state, who)
    secret = answer.verb == "react" or any(each.answers_to(answer.id) for each in options)
    details = ("…",) if secret else (answer.id, "" if answer.amount is None else answer.amount)
    said = " ".join(filter(None, map(str, (answer.verb, *details))))
    if why := fight.ask.refusals.get(answer):
        return msg('{who} cannot have "{answer}": {why}', who=who, answer=said, why=why)
    return msg('the rules never asked {who} for "{answer}"', who=who, answer=said)
