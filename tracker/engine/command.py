"""How a command is declared. The script parser, completion, help and the docs all read this."""

import re
from collections.abc import Callable, Mapping
from typing import Literal

from msgspec import Struct

from tracker.i18n import render
from tracker.model import limits
from tracker.model.text import Msg, msg

ParamKind = Literal[
    "fighter",  # a Fighter
    "group",  # a name or a side: a list of Fighters
    "number",  # an int
    "choice",  # the id of one of `choices`
    "track",  # the id of a track of the fighter named before it
    "option",  # a word, completed from his options
    "effect",  # a word, completed from the game's effects
    "word",  # any word; `choices` only suggest
    "text",  # the rest of the line
]

_PLACEHOLDERS = {
    each.text: each
    for each in (
        msg("DICE"),
        msg("EXCHANGES"),
        msg("KEY"),
        msg("METRES"),
        msg("MODIFIER"),
        msg("NAME"),
        msg("NEW"),
        msg("OTHER"),
        msg("PERIL"),
        msg("PURSUER"),
        msg("RANGE"),
        msg("SIDE"),
        msg("STATUS"),
        msg("TEMPERAMENT"),
        msg("TEXT"),
        msg("TRACK"),
        msg("VALUE"),
        msg("WEAPON"),
    )
}


class Param(Struct, frozen=True):
    name: str
    kind: ParamKind
    optional: bool = False
    """Left out of the call when it is not given."""
    repeats: bool = False
    choices: Mapping[str, Msg] = {}
    low: int = -limits.NUMBER
    high: int = limits.NUMBER

    @property
    def placeholder(self) -> str:
        """Its name, with the words in capitals in the reader's language."""
        return re.sub("[A-Z]+", lambda word: render(_PLACEHOLDERS.get(word[0], word[0])), self.name)


class Command(Struct, frozen=True):
    name: str
    params: tuple[Param, ...]
    help: Msg
    run: Callable[..., None]
    """Called with the Fight, then one value for each parameter."""
    kind: Literal["command", "run", "pick", "ahead"] = "command"
    """A `run` plans steps, and so consumes waiting answers. An `ahead` leaves some waiting."""

    @property
    def secret(self) -> bool:
        """Its words could give a pick away."""
        return self.kind in ("pick", "ahead")

    @property
    def usage(self) -> str:
        names = ((each, each.placeholder + "…" * each.repeats) for each in self.params)
        return " ".join([self.name, *(f"[{n}]" if each.optional else n for each, n in names)])


NAME = Param("NAME", "fighter")
GROUP = Param("NAME|SIDE", "group")
