"""Carrying out one parsed command, and naming it for undo."""

from typing import Any

from tracker.engine.agenda import advance
from tracker.engine.fight import Fight
from tracker.engine.targets import retarget
from tracker.model.fighter import Fighter
from tracker.model.text import Msg, msg, verbatim
from tracker.session.script import Call


def perform(fight: Fight[Any], call: Call) -> None:
    """Run the command. What it plans is left for `carry_on`."""
    fight.forced = call.forced
    if call.forced and call.command.kind in ("command", "run"):
        fight.say(msg("GM's ruling: {line}", line=call.line), "ruling", private=True)
    call.command.run(fight, *call.args)
    fight.forced = False


def carry_on(fight: Fight[Any]) -> None:
    """Play what a command planned, and put an open question again, as it may have changed."""
    if fight.state.pause:
        fight.live = True  # only `resolve` may answer an open question with its default
    if fight.planned or fight.state.pause:
        advance(fight)
    if not fight.state.revealed:
        retarget(fight)


def label(call: Call) -> Msg:
    match call.command.kind:
        case "pick":
            return pick_label(call.args[0])
        case "ahead":
            return answer_label(call.args[0])
        case _:
            return verbatim(call.line)


def pick_label(fighter: Fighter) -> Msg:
    return msg("{who}'s pick", who=fighter)


def answer_label(fighter: Fighter) -> Msg:
    return msg("{who}'s answer", who=fighter)
