"""Commands as format 1 saved them: the line that the GM typed, in the syntax of that time.

That syntax is frozen here, so that no change to the script language touches an old save. It had
plain words, double quotes and free text, and no named parameter.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from tracker.engine.calls import recall
from tracker.engine.command import Command, Param
from tracker.engine.fight import Fight
from tracker.model import facts
from tracker.model.errors import BadInput
from tracker.model.names import find_id, fold_id, fold_name, unknown, whole_number
from tracker.model.questions import Instruction, Order
from tracker.model.state import State
from tracker.model.text import msg
from tracker.session.perform import carry_on, perform

_QUOTED = r'"((?:[^"]|"")*+)"'
_WORD = re.compile(rf'(?:[^ "]++|{_QUOTED})++')


def instruction_of(
    order: facts.Ordered | Order, commands: Mapping[str, Command], state: State
) -> Instruction:
    """`state` is the fight as it stood when the line was typed, for the names in it."""
    if order.instruction:
        return order.instruction
    words = list(_WORD.finditer(order.line))
    forced = False
    while words and fold_id(words[0][0]) == "force":
        forced, words = True, words[1:]
    name = fold_id(_unquoted(words[0][0])) if words else ""
    if name not in commands:
        raise unknown(msg("unknown command"), name, commands)
    try:
        return Instruction(name, tuple(_arguments(commands[name], words[1:], state)), {}, forced)
    except IndexError as error:
        raise BadInput(msg('the saved command "{name}" cannot be read', name=name)) from error


def give_postponed(fight: Fight[Any]) -> None:
    """A correction of format 1 could stop at a question, and keep later commands for the close."""
    orders, fight.live = fight.state.postponed, True
    fight.emit(facts.Postponed())
    for order in orders:
        if order.line:
            _give(fight, order)
        asking, everyone = fight.planned or fight.state.pause, ("", *fight.state.fighters)
        due = (e for e in order.answers if e.fighter in everyone and (asking or not e.question))
        if answers := tuple(due):
            fight.emit(facts.Queued(answers))
        carry_on(fight)


def _give(fight: Fight[Any], order: Order) -> None:
    roll_back = fight.checkpoint()
    try:
        instruction = instruction_of(order, fight.commands, fight.state)
        perform(fight, recall(instruction, fight.commands, fight.state, order.line))
    except BadInput:
        roll_back()
        if not order.line.startswith(("pick ", "force pick ")):  # that is just asked for again
            lost = msg("After the correction, this no longer applies: {line}", line=order.line)
            fight.say(lost, "ruling", private=True)


def _arguments(command: Command, words: list[re.Match[str]], state: State) -> Iterator[Any]:
    for place, word in enumerate(words):
        param = command.param_at(place)
        if param.kind == "text":
            rest = word.string[word.start() :]
            yield _unquoted(rest) if re.fullmatch(_QUOTED, rest) else rest
            return
        value = _value(param, _unquoted(word[0]), state)
        if command.name == "flee" and "side" in value:  # its hidden members fled too, in those days
            own = (each for each in state.fighters.values() if each.side == value["side"])
            value = [{"fighter": each.id} for each in own if each.status == "active"] or value
        yield value


def _value(param: Param, word: str, state: State) -> Any:
    match param.kind:
        case "fighter" | "who" | "group":
            return _selector(word, state)
        case "number" | "amount" | "modifier" if whole_number(word) is not None:
            return whole_number(word)
        case "choice":
            return find_id(word, param.choices) or word
        case "track":
            tracks = (track for fighter in state.fighters.values() for track in fighter.tracks)
            return find_id(word, tracks) or word
        case _:
            return word


def _selector(word: str, state: State) -> dict[str, str]:
    """A name, then a side, then a name with hyphens for its spaces."""
    everyone = state.fighters.values()
    for fold in (fold_name, fold_id):
        if fighter := next((each for each in everyone if fold(each.name) == fold(word)), None):
            return {"fighter": fighter.id}
        if side := next((each.side for each in everyone if fold(each.side) == fold(word)), None):
            return {"side": side}
    raise unknown(msg("unknown fighter"), word, [each.name for each in everyone])


def _unquoted(word: str) -> str:
    return re.sub(_QUOTED, lambda quoted: quoted[1].replace('""', '"'), word)
