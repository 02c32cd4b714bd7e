"""Giving a command from its saved form, and keeping it for later if it must wait for an answer."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct, convert

from tracker.engine.asking import EVERYONE, Unanswered
from tracker.engine.command import Change, Command, Param, Versus
from tracker.engine.fight import Fight
from tracker.engine.groups import naming
from tracker.engine.who import ALL_MEMBERS, Roles, Selector, select
from tracker.model.dice import parse_dice
from tracker.model.errors import BadInput
from tracker.model.facts import Dequeued
from tracker.model.fighter import Fighter
from tracker.model.names import unknown
from tracker.model.questions import Instruction, Step
from tracker.model.state import State
from tracker.model.text import msg

COMMAND = "command"
"""The engine's step that gives a command again, once the answer that it stopped for is in."""


class Call(Struct, frozen=True):
    """An instruction, with the fighters and dice that it stands for in one state of the fight."""

    command: Command
    args: tuple[Any, ...]
    options: dict[str, Any]
    instruction: Instruction
    line: str = ""
    """As it was typed, without its comment."""

    @property
    def forced(self) -> bool:
        return self.instruction.forced


class Branch(Struct, frozen=True):
    """A command inside another one, as after the `then` of a test."""

    instruction: Instruction
    roles: Roles

    def give(self, fight: Fight[Any], **roles: list[str]) -> None:
        """Carry it out. `roles` holds the fighters that a word such as `them` stands for."""
        known, forced = {**self.roles, **roles}, fight.forced

        def run() -> None:
            call = recall(self.instruction, fight.commands, fight.state, roles=known)
            fight.forced = forced or call.forced
            call.command.run(fight, *call.args, **call.options)

        _attempt(fight, run)
        fight.forced = forced


def recall(
    instruction: Instruction,
    commands: Mapping[str, Command],
    state: State,
    line: str = "",
    roles: Roles | None = None,
) -> Call:
    """Raises BadInput if the instruction no longer applies to this state."""
    command = commands.get(instruction.command)
    if command is None:
        raise unknown(msg("unknown command"), instruction.command, commands)
    roles, named = roles or {}, {option.key: option for option in command.options}
    try:
        args = [
            _value(command.param_at(place), saved, state, roles)
            for place, saved in enumerate(instruction.args)
        ]
        options = {
            named[key].keyword: _value(named[key], saved, state, roles)
            for key, saved in instruction.options.items()
        }
        if len(args) < sum(not param.optional for param in command.params):
            raise ValueError
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        cause = msg('the saved command "{name}" cannot be read', name=command.name)
        raise BadInput(cause) from error
    _check_tracks(command, args)
    return Call(command, tuple(args), options, instruction, line)


def give(fight: Fight[Any], call: Call) -> None:
    """Carry out a command. If a person must answer first, it is planned as a step instead."""
    roll_back = fight.checkpoint()
    try:
        _run(fight, call)
    except Unanswered:
        roll_back()
        fight.planned.append(Step(COMMAND, instruction=call.instruction))


def call_for_dice(fight: Fight[Any], fighter_ids: Iterable[str] = (EVERYONE,)) -> None:
    """Start a roll that takes these fighters' waiting answers, and must leave none of them."""
    if (pause := fight.state.pause) and pause.agenda[0].instruction:
        # The dice that were given for the one would go to the other.
        raise BadInput(msg("finish or undo the open question first"))
    fight.answers_due.update(fighter_ids)


def give_again(fight: Fight[Any], instruction: Instruction) -> None:
    """The body of the step `COMMAND`."""
    fight.resuming = fight.live
    try:
        _attempt(fight, lambda: _run(fight, recall(instruction, fight.commands, fight.state)))
    finally:
        fight.resuming = False


def _run(fight: Fight[Any], call: Call) -> None:
    fight.forced = call.forced
    try:
        call.command.run(fight, *call.args, **call.options)
    finally:
        fight.forced = False


def _attempt(fight: Fight[Any], run: Callable[[], None]) -> None:
    """After an answer, an error would refuse that answer for ever, so the log tells it instead."""
    roll_back, start = fight.checkpoint(), len(fight.facts)
    try:
        run()
    except BadInput as error:
        if not fight.resuming:
            raise
        used = [fact for fact in fight.facts[start:] if isinstance(fact, Dequeued)]
        roll_back()
        for fact in used:
            fight.emit(fact)
        fight.say(msg("This could not be done: {why}", why=error.cause), "ruling", private=True)


def _value(param: Param, saved: Any, state: State, roles: Roles) -> Any:
    match param.kind:
        case "fighter":
            return _one(select(state, selectors(saved), ALL_MEMBERS, roles), param)
        case "group":
            return select(state, selectors(saved), ALL_MEMBERS, roles)
        case "who":
            return select(state, selectors(saved), param.among, roles)
        case "versus":
            foes = select(state, selectors(saved["who"]), param.among, roles)
            return Versus(foes, saved.get("stat"))
        case "amount":
            return parse_dice(saved)
        case "modifier" if isinstance(saved, dict):
            return parse_dice(saved["dice"])
        case "change":
            return Change(parse_dice(saved["amount"]), saved["relative"])
        case "command":
            return tuple(Branch(convert(each, Instruction), roles) for each in saved)
        case _:
            return saved


def selectors(saved: Selector | list[Selector]) -> list[Selector]:
    """A WHO is saved as one selector, or as a list of them if it had commas."""
    return [saved] if isinstance(saved, dict) else saved


def _check_tracks(command: Command, args: list[Any]) -> None:
    """Each fighter of the first parameter must have the tracks that the command names."""
    for place, track in enumerate(args):
        if command.param_at(place).kind == "track":
            group = args[0] if isinstance(args[0], list) else [args[0]]
            for fighter in (each for each in group if track not in each.tracks):
                with naming(fighter, group):
                    raise unknown(msg("unknown track"), track, fighter.tracks)


def _one(fighters: list[Fighter], param: Param) -> Fighter:
    if len(fighters) > 1:
        raise BadInput(msg("{what} must be a single fighter", what=param.placeholder))
    return fighters[0]
