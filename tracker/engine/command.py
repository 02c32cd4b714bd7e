"""How a command is declared. The script parser, completion, help and the docs all read this."""

import keyword
import re
from collections.abc import Callable, Mapping
from typing import Any, Literal

from msgspec import Struct

from tracker.engine.who import FIGHTING, PRESENT, Among
from tracker.i18n import render
from tracker.model import limits
from tracker.model.dice import Dice
from tracker.model.fighter import Fighter
from tracker.model.questions import Instruction
from tracker.model.text import Msg, msg

ParamKind = Literal[
    "fighter",  # one Fighter
    "who",  # a name, a side, a shared name, or several with commas: a list of Fighters
    "group",  # the same, and a side brings its hidden and gone members too
    "versus",  # WHO[:STAT]: a Versus
    "number",  # an int
    "amount",  # a number, a sum or dice: Dice, for `amounts.roll_amount`
    "change",  # an amount that sets a number, or moves it if it has a sign: a Change
    "choice",  # the id of one of `choices`
    "track",  # the id of a track that someone in the fight has
    "option",  # a word, completed from the fighter's options
    "effect",  # a word, completed from the game's effects
    "stat",  # an int, or a word completed from what the fighter can test
    "modifier",  # an int, Dice, or a word completed from the game's named modifiers
    "stunt",  # a word, completed from the stunts that are kept by name
    "word",  # any word; `choices` only suggest
    "text",  # the rest of the line
    "flag",  # a named parameter with no value: True
    "command",  # a named parameter that holds other commands: a tuple of `calls.Branch`
]

_PLACEHOLDERS = {
    each.text: each
    for each in (
        msg("AMOUNT"),
        msg("COMMAND"),
        msg("DAMAGE"),
        msg("DICE"),
        msg("EXCHANGES"),
        msg("KEY"),
        msg("LABEL"),
        msg("METRES"),
        msg("MODIFIER"),
        msg("NAME"),
        msg("NEW"),
        msg("OTHER"),
        msg("PERIL"),
        msg("PURSUER"),
        msg("RANGE"),
        msg("SIDE"),
        msg("SPELL"),
        msg("STAT"),
        msg("STATUS"),
        msg("STUNT"),
        msg("TEMPERAMENT"),
        msg("TEXT"),
        msg("TIME"),
        msg("TRACK"),
        msg("VALUE"),
        msg("WEAPON"),
        msg("WHO"),
    )
}


class Versus(Struct, frozen=True):
    foes: list[Fighter]
    stat: str | int | None


class Change(Struct, frozen=True):
    amount: Dice
    relative: bool


class Param(Struct, frozen=True):
    name: str
    kind: ParamKind
    optional: bool = False
    """Left out of the call when it is not given."""
    repeats: bool = False
    choices: Mapping[str, Msg] = {}
    suggest: Callable[[Any, Fighter], Mapping[str, Msg]] | None = None
    """In place of `choices`: the words for this game and the command's first fighter."""
    low: int = -limits.NUMBER
    high: int = limits.NUMBER
    among: Among = PRESENT
    """For `who`: which members of a side count."""
    synonyms: Mapping[str, str] = {}
    """Other words for some of the `choices`, such as their French."""
    key: str = ""
    """For one of a command's `options`: the `by` of `by=NAME`, or the word of a flag."""
    also: tuple[str, ...] = ()
    """Other words for `key`, its French first."""
    label: Msg | None = None
    """What a menu calls this parameter. A first fighter who has a label is asked for, and is not
    taken to be the selected one."""
    from_french: Callable[[str], str] | None = None
    """Applied to the word when the command is typed by its French name."""
    internal: bool = False
    """An option that the product fills in, and that nobody types."""

    @property
    def placeholder(self) -> str:
        """Its name, with the words in capitals in the reader's language."""
        return re.sub("[A-Z]+", lambda word: render(_PLACEHOLDERS.get(word[0], word[0])), self.name)

    @property
    def keyword(self) -> str:
        """What the command's function calls this option: `else_` for `else`."""
        return self.key + "_" * keyword.iskeyword(self.key)

    @property
    def usage(self) -> str:
        shown = self.placeholder + "…" * self.repeats
        if self.key:
            shown = {"flag": self.key, "command": f"{self.key} {shown}"}.get(
                self.kind, f"{self.key}={shown}"
            )
        return f"[{shown}]" if self.optional or self.key else shown


class Command(Struct, frozen=True):
    name: str
    params: tuple[Param, ...]
    help: Msg
    run: Callable[..., None]
    """Called with the Fight, one value for each parameter, and the options as keywords.

    It may call `fight.ask`. Like a step, it then starts again once the answer is in.
    """
    kind: Literal["command", "run", "pick", "ahead"] = "command"
    """A `run` rolls or plans steps, and so consumes waiting answers. An `ahead` leaves some."""
    options: tuple[Param, ...] = ()
    """The named parameters, which come after the others, in any order."""
    french: str = ""
    """Its French name, which works in any language of the screen."""
    alone: bool = False
    """It cannot follow from a test, or be part of a stunt."""
    expand: Callable[[Instruction, Mapping[str, "Command"]], Instruction] | None = None
    """Checks an instruction that has just been read, and adds what a save must keep for it."""

    @property
    def secret(self) -> bool:
        """Its words could give a pick away."""
        return self.kind in ("pick", "ahead")

    @property
    def usage(self) -> str:
        typed = (each for each in (*self.params, *self.options) if not each.internal)
        return " ".join([self.name, *(each.usage for each in typed)])

    def param_at(self, place: int) -> Param:
        """The parameter of the nth argument. Raises IndexError past the last, unless it repeats."""
        last = self.params[-1]
        return last if place >= len(self.params) and last.repeats else self.params[place]


NAME = Param("NAME", "fighter")
WHO = Param("WHO", "who")
WHO_FIGHTING = Param("WHO", "who", among=FIGHTING)
"""For what only those on their feet can do: a side then leaves out its fallen too."""
GROUP = Param("WHO", "group")
