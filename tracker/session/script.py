"""The script language: one line into a command and its checked arguments."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from tracker.engine.command import Command, Param
from tracker.model import limits
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.names import clean, find_id, fold_id, fold_name, unknown, whole_number
from tracker.model.state import State
from tracker.model.text import msg

_QUOTED = r'"((?:[^"]|"")*+)"'
_WORD = re.compile(rf' ?((?:[^ "#]++|{_QUOTED})++)')
_BEFORE_COMMENT = re.compile(r'^(?:"[^"]*"|[^#])*')
_CURLY_QUOTES = "“”„«»"


class Call(Struct, frozen=True):
    command: Command
    args: tuple[Any, ...]
    forced: bool
    line: str
    """Without its comment, which is the script's own business."""


def quote(word: str) -> str:
    """A name as it is typed in a command."""
    return '"' + word.replace('"', '""') + '"' if re.search(r'[ "#“”„«»]|^$', word) else word


class Words:
    """A line, read from left to right."""

    def __init__(self, line: str) -> None:
        self._rest = line

    @property
    def rest(self) -> str:
        """What has not been read: a comment, once there is no word left."""
        return self._rest

    def __iter__(self) -> Iterator[str]:
        return iter(self.take, None)

    def take(self) -> str | None:
        found = _WORD.match(self._rest)
        if not found:
            if self._rest.lstrip().startswith('"'):
                raise BadInput(msg("a double quote is never closed"))
            return None
        if found[1][0] in _CURLY_QUOTES:
            raise BadInput(msg('these are curly quotes; type straight ones: "'))
        self._rest = self._rest[found.end() :]
        return re.sub(_QUOTED, lambda quoted: quoted[1].replace('""', '"'), found[1])

    def take_rest(self) -> str | None:
        """Free text: up to a comment, or whole if it stands in double quotes."""
        rest = self._rest.strip()
        if whole := re.match(rf"{_QUOTED}(?= ?(?:#|$))", rest):
            self._rest = rest[whole.end() :]
            return whole[1].replace('""', '"')
        text = _BEFORE_COMMENT.findall(rest)[0]
        self._rest = rest[len(text) :]
        return text.strip() or None


def parse(line: str, commands: Mapping[str, Command], state: State) -> Call | None:
    """None for a blank line or a comment."""
    if len(line) > limits.LINE_LENGTH:
        raise BadInput(msg("too long: the limit is {most} characters", most=limits.LINE_LENGTH))
    line = clean(line)
    words = Words(line)
    name = words.take()
    if name is None:
        return None
    forced = fold_id(name) == "force"
    while fold_id(name) == "force":
        name = words.take()
        if name is None:
            raise BadInput(msg("force needs a command after it"))
    command = commands.get(fold_id(name))
    if command is None:
        raise unknown(msg("unknown command"), name, [*commands, "force"])
    args = _arguments(command, words, state)
    return Call(command, args, forced, line.removesuffix(words.rest).strip())


def find_fighter(state: State, name: str) -> Fighter:
    # The second pass lets guard-2 stand for "Guard 2".
    for fold in (fold_name, fold_id):
        wanted = fold(name)
        for fighter in state.fighters.values():
            if fold(fighter.name) == wanted:
                return fighter
    names = [fighter.name for fighter in state.fighters.values()]
    if longer := next((n for n in names if fold_name(n).startswith(fold_name(name) + " ")), None):
        hint = msg("a name with spaces goes in double quotes, as in {name}", name=quote(longer))
        raise BadInput(hint)
    raise unknown(msg("unknown fighter"), name, names)


def _arguments(command: Command, words: Words, state: State) -> tuple[Any, ...]:
    args: list[Any] = []
    for param in command.params:
        word = words.take_rest() if param.kind == "text" else words.take()
        if word is None:
            if param.optional:
                break
            raise BadInput(
                msg("{what} is missing: {usage}", what=param.placeholder, usage=command.usage)
            )
        for each in [word, *words] if param.repeats else [word]:
            args.append(_value(param, each, state, args))
    if (extra := words.take()) is not None:
        raise BadInput(
            msg('"{word}" is one word too many: {usage}', word=extra, usage=command.usage)
        )
    return tuple(args)


def _value(param: Param, word: str, state: State, earlier: list[Any]) -> Any:
    match param.kind:
        case "fighter":
            return find_fighter(state, word)
        case "group":
            everyone, wanted = state.fighters.values(), fold_name(word)
            named = [each for each in everyone if fold_name(each.name) == wanted]
            side = [each for each in everyone if fold_name(each.side) == wanted]
            return named or side or [find_fighter(state, word)]
        case "number":
            return _number(param, word)
        case "choice" | "track":
            known = param.choices if param.kind == "choice" else earlier[0].tracks
            if found := find_id(word, known):
                return found
            what = msg("unknown value") if param.kind == "choice" else msg("unknown track")
            raise unknown(what, word, known)
        case _ if not word.strip():
            raise BadInput(msg("this cannot be empty"))
        case _:
            return word


def _number(param: Param, word: str) -> int:
    number = whole_number(word)
    if number is None or not param.low <= number <= param.high:
        text = msg(
            '{what} is a number from {low} to {high}, not "{word}"',
            what=param.placeholder,
            low=param.low,
            high=param.high,
            word=word[:40],
        )
        raise BadInput(text)
    return number
