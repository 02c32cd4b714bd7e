"""The stunts that one fight can call on, and their lines turned into instructions."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msgspec import json
from msgspec.structs import replace

from tracker.engine.command import Command
from tracker.engine.game import Game
from tracker.i18n import explain
from tracker.model import limits
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.names import fold_id, unknown
from tracker.model.questions import Instruction
from tracker.model.state import State
from tracker.model.text import msg
from tracker.session.script.parser import check_nests, read_instruction
from tracker.session.stunts.files import (
    Collection,
    Stunt,
    Version,
    house_stunts,
    too_many_commands,
)

ROLES = ("who", "whom")


class StuntBook:
    def __init__(self, game: Game, own: Callable[[Game], Collection]) -> None:
        """`own` reads the GM's stunts. It is called for each use, so an edited file counts."""
        self._game = game
        self._own = own
        self._index: dict[str, Stunt] = {}
        self._faults: tuple[BadInput, ...] = ()
        self._calling: list[str] = []
        self._commands_read = 0

    def refresh(self) -> list[Stunt]:
        """Read the files again: the GM's stunts, then the house ones that they do not replace."""
        own = self._own(self._game)
        self._index, self._faults, stunts = {}, own.faults, []
        for stunt in (*own.stunts, *house_stunts(self._game.folder())):
            names = list(map(fold_id, stunt.names))
            if not any(name in self._index for name in names):
                self._index |= dict.fromkeys(names, stunt)
                stunts.append(stunt)
        return stunts

    def expand(self, instruction: Instruction, commands: Mapping[str, Command]) -> Instruction:
        """A `stunt` instruction with the stunt's commands in it, so that a save needs no file."""
        if not self._calling:
            self.refresh()
        version = self._find(instruction.args[0]).version()
        options = {**instruction.options, "steps": self.steps(version, commands)}
        return replace(instruction, args=(version.name, *instruction.args[1:]), options=options)

    def steps(self, version: Version, commands: Mapping[str, Command]) -> list[Any]:
        """Its lines as saved instructions. Raises BadInput, with the stunt's place in its file."""
        if fold_id(version.name) in self._calling:
            raise BadInput(msg('the stunt "{name}" calls itself', name=version.name))
        if len(self._calling) >= (most := limits.NESTED_COMMANDS):
            raise BadInput(msg("commands nest at most {most} deep", most=most))
        if not self._calling:
            self._commands_read = 0
        self._calling.append(fold_id(version.name))
        try:
            return [self._step(line, commands) for line in version.lines]
        except BadInput as error:
            place = version.section.place("do") if version.section.source.file else None
            raise BadInput(error.cause, place) from None
        finally:
            self._calling.pop()

    def _step(self, line: str, commands: Mapping[str, Command]) -> Any:
        self._commands_read += 1
        if self._commands_read > limits.STUNT_COMMANDS:
            raise too_many_commands()
        instruction = read_instruction(line, commands, self._fight_of_roles(), ROLES)
        assert instruction, "a stunt has no blank line"
        check_nests(commands[instruction.command])
        return json.decode(json.encode(instruction))

    def _find(self, word: str) -> Stunt:
        if stunt := self._index.get(fold_id(word)):
            return stunt
        names = dict.fromkeys(each.version().name for each in self._index.values())
        cause = unknown(msg("unknown stunt"), word, names).cause
        if self._faults:
            cause = msg(
                "{what} (a stunt file has a fault: {why})", what=cause, why=explain(self._faults[0])
            )
        raise BadInput(cause)

    def _fight_of_roles(self) -> State:
        """A fight with nobody in it but the two roles: a stunt must suit any fight."""
        tracks = dict.fromkeys(self._game.tracks, 0)
        return State(fighters={e: Fighter(e, e, e, tracks, tracks, {}) for e in ROLES})


def roles_in(steps: Any) -> list[str]:
    """Which of `who` and `whom` some saved instructions use, in that order."""
    found = set(_roles(steps))
    return [role for role in ROLES if role in found]


def _roles(saved: Any) -> Iterator[str]:
    if isinstance(saved, dict):
        if "role" in saved:
            yield saved["role"]
        # The steps of a stunt inside this one have roles of their own.
        saved = [value for key, value in saved.items() if key != "steps"]
    for inner in saved if isinstance(saved, list | tuple) else ():
        yield from _roles(inner)
