"""One line into an instruction: which word fills which parameter."""

from collections.abc import Collection, Mapping
from typing import Any

from msgspec import json

from tracker.engine.calls import Call, recall
from tracker.engine.command import Command, Param
from tracker.engine.who import named, needs_quotes, read_one
from tracker.model import limits
from tracker.model.errors import BadInput
from tracker.model.names import clean, fold_id, unknown
from tracker.model.questions import Instruction
from tracker.model.state import State
from tracker.model.text import msg
from tracker.session.script.values import read_value
from tracker.session.script.words import Words

FORCE_WORDS = ("force", "forcer")
_NAME_KINDS = ("fighter", "group", "who", "versus", "word", "effect", "stunt")
_OPERATORS = tuple("+-−*×")


def parse(
    line: str, commands: Mapping[str, Command], state: State, *, comments: bool = True
) -> Call | None:
    """None for a blank line or a comment."""
    words = _words(line, comments)
    instruction = _Reader(words, commands, state).instruction()
    if instruction is None:
        return None
    return recall(instruction, commands, state, clean(line).removesuffix(words.rest).strip())


def read_instruction(
    line: str, commands: Mapping[str, Command], state: State, roles: Collection[str] = ()
) -> Instruction | None:
    """A line that may use words such as `who`, and that is given later or inside another."""
    return _Reader(_words(line, False), commands, state, roles).instruction()


def find_command(commands: Mapping[str, Command], word: str) -> Command | None:
    """By its English or its French name, whatever the language of the screen."""
    wanted = fold_id(word)
    french = (each for each in commands.values() if each.french and fold_id(each.french) == wanted)
    return commands.get(wanted) or next(french, None)


def _words(line: str, comments: bool) -> Words:
    if len(line) > limits.LINE_LENGTH:
        raise BadInput(msg("too long: the limit is {most} characters", most=limits.LINE_LENGTH))
    return Words(clean(line), comments=comments)


class _Reader:
    def __init__(
        self,
        words: Words,
        commands: Mapping[str, Command],
        state: State,
        roles: Collection[str] = (),
        outer: tuple[Command, ...] = (),
    ) -> None:
        """`outer` holds the commands that this one stands inside, whose `else` ends it."""
        self._words = words
        self._commands = commands
        self._state = state
        self._roles = roles
        self._outer = outer
        self._cut_name: BadInput | None = None

    def instruction(self) -> Instruction | None:
        name = self._words.take()
        if name is None:
            return None
        forced = fold_id(name) in FORCE_WORDS
        while fold_id(name) in FORCE_WORDS:
            name = self._words.take()
            if name is None:
                raise BadInput(msg("force needs a command after it"))
        command = find_command(self._commands, name)
        if command is None:
            french = (each.french for each in self._commands.values() if each.french)
            raise unknown(msg("unknown command"), name, [*self._commands, *FORCE_WORDS, *french])
        try:
            args = self._positional(command, in_french=fold_id(name) != command.name)
            instruction = Instruction(command.name, args, self._named(command), forced)
        except BadInput as error:
            raise self._cut_name or error from None
        return command.expand(instruction, self._commands) if command.expand else instruction

    def _positional(self, command: Command, *, in_french: bool) -> tuple[Any, ...]:
        args: list[Any] = []
        for param in command.params:
            word = self._word(command, param)
            if word is None and not param.optional:
                raise self._missing(command, param)
            if word is None:
                break
            while word is not None:
                if in_french and param.from_french:
                    word = param.from_french(word)
                args.append(read_value(param, word, self._state, self._roles))
                word = self._word(command, param, again=True) if param.repeats else None
        return tuple(args)

    def _word(self, command: Command, param: Param, *, again: bool = False) -> str | None:
        words, coming = self._words, self._words.peek()
        is_named = (param.optional or again or "=" in coming) and find_option(command, coming)
        if is_named or self._ends_branch(coming):
            return None
        if param.kind == "text":
            return words.take_rest(lambda word: self._ends_text(command, word))
        return self._whole_word(param, last=param is command.params[-1])

    def _whole_word(self, param: Param, *, last: bool) -> str | None:
        """A word, with those that a space has cut off from it: `Aldo, Bran`, `2d6 + 1`."""
        words = self._words
        word = words.take(name=param.kind in _NAME_KINDS)
        while word and words.peek() and self._goes_on(param, word, words.peek(), last):
            word += " " + (words.take(name=param.kind in _NAME_KINDS) or "")
        if word and param.kind in ("who", "group") and not named(self._state, word):
            whole = named(self._state, f"{word} {words.peek()}")
            self._cut_name = needs_quotes(word, [whole.name] if whole else [])
        return word

    def _goes_on(self, param: Param, word: str, coming: str, last: bool) -> bool:
        if param.kind in ("amount", "change"):
            starts = coming in _OPERATORS or (last and coming.startswith(_OPERATORS))
            return starts or word.endswith(_OPERATORS)
        if param.kind == "stat":
            return coming in _OPERATORS or word.endswith(_OPERATORS)
        if param.kind in ("who", "group", "versus"):
            cut = word.endswith(",") or coming.startswith(",")
            return cut and not read_one(self._state, word + coming * coming.startswith(","))
        return False

    def _named(self, command: Command) -> dict[str, Any]:
        found: dict[str, Any] = {}
        while option := find_option(command, coming := self._words.peek()):
            if option.kind == "command":
                self._words.take()
                found.setdefault(option.key, []).append(self._branch(command, option))
            elif option.key in found:
                raise BadInput(msg('"{word}" is given twice', word=option.key))
            elif option.kind == "flag":
                self._words.take()
                found[option.key] = True
            else:
                found[option.key] = self._option_value(command, option, coming)
            # The next `else` belongs to the test outside, once this one has had its own.
            if self._ends_branch(self._words.peek()) and self._is_closed(command, found):
                break
        if not self._ends_branch(self._words.peek()) and (extra := self._words.take()) is not None:
            text = msg('"{word}" is one word too many: {usage}', word=extra, usage=command.usage)
            raise BadInput(text)
        return found

    def _option_value(self, command: Command, option: Param, coming: str) -> Any:
        self._words.skip(coming.partition("=")[0] + "=")
        if option.kind == "text":
            word = self._words.take_rest(lambda each: self._ends_text(command, each))
        else:
            word = self._whole_word(option, last=True)
        if word is None:
            raise self._missing(command, option)
        return read_value(option, word, self._state, self._roles)

    def _branch(self, command: Command, option: Param) -> Any:
        if len(self._outer) >= limits.NESTED_COMMANDS:
            most = limits.NESTED_COMMANDS
            raise BadInput(msg("commands nest at most {most} deep", most=most))
        roles, outer = {*self._roles, "them"}, (*self._outer, command)
        inner = _Reader(self._words, self._commands, self._state, roles, outer).instruction()
        if inner is None:
            raise self._missing(command, option)
        check_nests(self._commands[inner.command])
        return json.decode(json.encode(inner))

    def _is_closed(self, command: Command, found: Mapping[str, Any]) -> bool:
        branches = [option.key for option in command.options if option.kind == "command"]
        return not branches or branches[-1] in found

    def _ends_branch(self, word: str) -> bool:
        options = (find_option(command, word) for command in self._outer)
        return any(option and option.kind == "command" for option in options)

    def _ends_text(self, command: Command, word: str) -> bool:
        return bool(find_option(command, word)) or self._ends_branch(word)

    def _missing(self, command: Command, param: Param) -> BadInput:
        text = msg("{what} is missing: {usage}", what=param.placeholder, usage=command.usage)
        return BadInput(text)


def check_nests(command: Command) -> None:
    """Raises BadInput for a command that cannot follow from a test or be part of a stunt."""
    if command.alone or command.secret:
        raise BadInput(msg('"{name}" cannot stand inside another command', name=command.name))


def find_option(command: Command, word: str) -> Param | None:
    """The named parameter that a word starts, as it is typed: a word in quotes is never one."""
    key, equals, _ = word.partition("=")
    for option in command.options if key else ():
        is_bare = option.kind in ("flag", "command")
        if option.internal or is_bare == bool(equals):
            continue
        if fold_id(key) in map(fold_id, (option.key, *option.also)):
            return option
    return None
