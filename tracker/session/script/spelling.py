"""A saved instruction as a line in today's syntax, to show or to edit."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import convert

from tracker.engine.calls import selectors
from tracker.engine.command import Command, Param
from tracker.engine.who import spell_who
from tracker.model.names import quote
from tracker.model.questions import Instruction
from tracker.model.state import State


def spelled(
    instruction: Instruction, commands: Mapping[str, Command], state: State, *, french: bool = False
) -> str:
    """The line that reads as this instruction. For a command that no longer exists, its id.

    With `french`, the command, its options and words such as `them` have their French names.
    """
    command = commands.get(instruction.command)
    words = ["forcer" if french else "force"] * instruction.forced
    if command is None:
        return " ".join([*words, instruction.command])
    words.append((french and command.french) or command.name)
    for place, saved in enumerate(instruction.args):
        words.append(_word(command.param_at(place), saved, state, french))
    for option in command.options:
        if option.key in instruction.options and not option.internal:
            words += _named(option, instruction.options[option.key], commands, state, french)
    return " ".join(words)


def _named(
    option: Param, saved: Any, commands: Mapping[str, Command], state: State, french: bool
) -> Iterator[str]:
    key = option.also[0] if french and option.also else option.key
    if option.kind == "flag":
        yield key
    elif option.kind == "command":
        for each in saved:
            yield f"{key} {spelled(convert(each, Instruction), commands, state, french=french)}"
    else:
        yield f"{key}={_word(option, saved, state, french)}"


def _word(param: Param, saved: Any, state: State, french: bool) -> str:
    match param.kind:
        case "fighter" | "who" | "group":
            return quote(spell_who(state, selectors(saved), french=french))
        case "versus":
            stat = f":{saved['stat']}" if "stat" in saved else ""
            return quote(spell_who(state, selectors(saved["who"]), french=french) + stat)
        case "choice" if french:
            return next((word for word, key in param.synonyms.items() if key == saved), str(saved))
        case "modifier" if isinstance(saved, dict):
            return str(saved["dice"])
        case "change":
            amount = str(saved["amount"])
            if amount.startswith("-"):
                return amount if saved["relative"] else f"0{amount}"
            return f"+{amount}" if saved["relative"] else amount
        case _:
            return quote(str(saved))
