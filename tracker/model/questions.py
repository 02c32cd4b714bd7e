"""What the rules ask, what people answer, and where an exchange stands in between."""

from typing import Any, Literal

from msgspec import Struct

from tracker.model.names import fold_id
from tracker.model.text import Msg

Verb = Literal["react", "use", "dice", "roll", "pass"]


class Choice(Struct, frozen=True, omit_defaults=True):
    """Something that can be picked or said yes to: an option, a reaction, a spend, a gain."""

    id: str
    label: Msg
    number: int = 0
    """The digit that the rules give it, if any. It stands for the id in a script."""
    cost: Msg | None = None
    refusal: Msg | None = None
    """Why the rules do not allow it now, in a few words. The GM can still force it."""
    rule: str = ""
    fighter: str = ""
    """Whose offer it is."""
    verb: Verb = "use"
    amount: int | None = None
    """The N of `use NAME ID N`. Each possible amount is a choice of its own."""
    rank: int | None = None
    """Where the rules fix who speaks first: the lowest."""
    aliases: tuple[str, ...] = ()

    def answers_to(self, word: str) -> bool:
        names = (self.id, str(self.number or self.id), *self.aliases)
        return fold_id(word) in map(fold_id, names)

    @property
    def key(self) -> str:
        return f"{self.verb}:{self.id}" + ("" if self.amount is None else f":{self.amount}")


class Question(Struct, frozen=True, omit_defaults=True):
    kind: Literal["offers", "choice", "number", "die"]
    id: str
    prompt: Msg
    fighter: str = ""
    """Empty for offers, which go to several fighters at once."""
    choices: tuple[Choice, ...] = ()
    default: str | int = ""
    """The id of a choice, or a number."""
    low: int = 1
    high: int = 0
    """With `low`, the bounds of a number or the faces of a die."""
    count: int = 1
    faces: tuple[int, ...] = ()
    """Of `count` dice, those that are already known."""
    for_gm: bool = False
    """A ruling about the fighter, which neither the player nor the autopilot may give."""
    rule: str = ""


class Answer(Struct, frozen=True, omit_defaults=True):
    """An answer that waits until the rules ask. Scripts, keys and phones all leave these."""

    fighter: str
    verb: Verb
    id: str = ""
    amount: int | None = None
    """The N of a `use`, or a die's face."""
    question: str = ""
    """The only question that may take it. Empty for an answer given ahead."""
    forced: bool = False


class Instruction(Struct, frozen=True, omit_defaults=True):
    """A command as it is saved: its id and its arguments as JSON values, with no syntax."""

    command: str
    args: tuple[Any, ...] = ()
    """One for each positional word that was given, so several for a parameter that repeats."""
    options: dict[str, Any] = {}
    """The named parameters that were given."""
    forced: bool = False


class Order(Struct, frozen=True, omit_defaults=True):
    """A command for a correction to give again, with the answers that came after it."""

    line: str = ""
    answers: tuple[Answer, ...] = ()
    instruction: Instruction | None = None


class Pick(Struct, frozen=True, omit_defaults=True):
    option: str
    forced: bool = False


class Step(Struct, frozen=True, omit_defaults=True):
    """One entry of the agenda. Its id and arguments are save format."""

    id: str
    args: tuple[str | int, ...] = ()
    instruction: Instruction | None = None
    """For the step that runs a GM's command which had to stop for an answer."""
