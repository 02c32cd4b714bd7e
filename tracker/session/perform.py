"""Carrying out one parsed command, and naming it for undo."""

from typing import Any

from tracker.engine.agenda import advance, play_aside
from tracker.engine.asking import EVERYONE
from tracker.engine.calls import Call, call_for_dice, give
from tracker.engine.fight import Fight
from tracker.engine.targets import retarget
from tracker.model.facts import Dequeued, Ordered
from tracker.model.fighter import Fighter
from tracker.model.text import Msg, joined, msg, verbatim


def perform(fight: Fight[Any], call: Call) -> None:
    """Run the command. What it plans is left for `carry_on`."""
    command, start = call.command, len(fight.facts)
    rolls = command.kind == "run" and command.name != "resolve"
    if rolls:
        call_for_dice(fight, ())
    if call.forced and not command.secret:
        fight.say(msg("GM's ruling: {line}", line=call.line), "ruling", private=True)
    give(fight, call)
    if rolls and not fight.answers_due:  # a test has said whose answers it takes
        fight.answers_due.add(EVERYONE)
    # A correction keeps the picks and the answers themselves, and plays the exchange itself.
    did_more = fight.planned or any(type(fact) is not Dequeued for fact in fight.facts[start:])
    if did_more and not command.secret and command.name != "resolve":
        fight.facts.insert(start, Ordered(call.line, call.instruction))


def carry_on(fight: Fight[Any]) -> None:
    """Play what a command planned. At the table, an open question may have changed: put it again.

    A script leaves that question to its `resolve`, and may be giving the answers for it.
    """
    played = fight.planned or fight.answers_due
    if fight.live and (played or fight.state.pause):
        advance(fight)
    elif played:
        play_aside(fight)
    elif not fight.state.revealed:
        retarget(fight)


def label(call: Call) -> Msg:
    match call.command.kind:
        case "pick":
            return pick_label(call.args[0])
        case "ahead":
            return answer_label(call.args[0])
        case _:
            return verbatim(call.line)


def pick_label(who: Fighter | list[Fighter]) -> Msg:
    return msg("{who}'s pick", who=joined(who) if isinstance(who, list) else who)


def answer_label(who: Fighter | list[Fighter]) -> Msg:
    return msg("{who}'s answer", who=joined(who) if isinstance(who, list) else who)
