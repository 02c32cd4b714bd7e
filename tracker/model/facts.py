"""Everything that can happen to a fight. These are the save format: add, but never change."""

from typing import Any, Literal

from msgspec import Struct

from tracker.model.fighter import Data, Effect, Fate, Fighter, Gender, Modifier, Status, Timer
from tracker.model.questions import Answer, Instruction, Order, Pick, Question, Step, Verb
from tracker.model.text import Msg

Cause = Literal["damage", "spend", "rule", "gm"]
LineKind = Literal[
    "heading", "hit", "miss", "fall", "info", "roll", "ruling", "note", "arrival", "departure"
]


class _Fact(Struct, frozen=True, omit_defaults=True, tag_field="fact", tag=str.lower):
    pass


class Started(_Fact, frozen=True):
    system: str
    title: str
    rules: Data
    seed: int


class Retitled(_Fact, frozen=True):
    title: str


class Ended(_Fact, frozen=True):
    """The GM called the fight off."""


class Rerolled(_Fact, frozen=True):
    """The GM wants other dice than those that the seed would give again."""


class Ruled(_Fact, frozen=True):
    """The GM changed one entry of this fight's rules."""

    path: tuple[str, ...]
    value: Any


class Entered(_Fact, frozen=True):
    fighter: Fighter


class Edited(_Fact, frozen=True):
    """The GM changed who a fighter is. None leaves a field alone."""

    fighter: str
    name: str | None = None
    side: str | None = None
    player: bool | None = None
    types_dice: bool | None = None
    hidden: bool | None = None
    autopilot: str | None = None
    note: str | None = None
    sheet: Data | None = None
    written: Data | None = None
    full: dict[str, int] | None = None
    tracks: dict[str, int] | None = None
    alias: str | None = None
    gender: Gender | None = None
    counters: dict[str, int] | None = None
    overdrawn: dict[str, int] | None = None


class Targeted(_Fact, frozen=True):
    fighter: str
    target: str


class Tracked(_Fact, frozen=True):
    """A track moved by `change`, and now stands at `value`."""

    fighter: str
    track: str
    value: int
    change: int
    cause: Cause
    by: str = ""


class Became(_Fact, frozen=True):
    fighter: str
    status: Status
    fate: Fate | None = None
    """Why, for the status `gone`. None stands for `removed`."""


class Affected(_Fact, frozen=True):
    fighter: str
    effect: Effect


class Cleared(_Fact, frozen=True):
    fighter: str
    effect: str


class Modified(_Fact, frozen=True):
    fighter: str
    modifiers: tuple[Modifier, ...]


class Ticked(_Fact, frozen=True):
    """One exchange came off this fighter's timers."""

    fighter: str


class Timed(_Fact, frozen=True):
    """The GM's countdowns now stand so."""

    timers: tuple[Timer, ...] = ()


class Reordered(_Fact, frozen=True):
    """The GM set who acts first. With no fighters, the game's own order is back."""

    fighters: tuple[str, ...] = ()


class Marked(_Fact, frozen=True):
    """The rules remember something about a fighter, or about that one towards `other`."""

    fighter: str
    key: str
    value: Any = None
    other: str = ""


class Jotted(_Fact, frozen=True):
    """The rules remember something until this exchange closes."""

    key: str
    value: Any = None


class Sealed(_Fact, frozen=True):
    fighter: str
    pick: Pick | None = None
    """None reopens the pick."""


class Skipped(_Fact, frozen=True):
    """A digit was refused, so this fighter is asked again after the others."""

    fighter: str


class Revealed(_Fact, frozen=True):
    picks: dict[str, Pick]


class Switched(_Fact, frozen=True):
    """A fighter's option changed after the reveal."""

    fighter: str
    option: str


class Queued(_Fact, frozen=True):
    answers: tuple[Answer, ...]


class Dequeued(_Fact, frozen=True):
    answers: tuple[Answer, ...]


class Rolled(_Fact, frozen=True):
    fighter: str
    question: str
    prompt: Msg
    sides: int
    faces: tuple[int, ...]


class Chose(_Fact, frozen=True):
    fighter: str
    question: str
    verb: Verb
    id: str = ""
    amount: int | None = None
    forced: bool = False


class Ordered(_Fact, frozen=True):
    """The GM gave this command, and its facts follow. A correction gives it again."""

    line: str
    """As it was typed, to show to the GM."""
    instruction: Instruction | None = None
    """What a correction gives again. Saves of format 1 have only the line."""


class SpareDie(Struct, frozen=True):
    """A die that a correction left unused. `number` dice of the same roll came before it."""

    fighter: str
    question: str
    number: int
    prompt: Msg
    sides: int
    face: int


class SetAside(_Fact, frozen=True):
    """What a correction left unused in this exchange or command. A later one may need it again."""

    dice: tuple[SpareDie, ...] = ()
    answers: tuple[Answer, ...] = ()
    picks: dict[str, Pick] = {}


class Postponed(_Fact, frozen=True):
    """What came after a corrected exchange waits for its close. With no orders, the wait ends."""

    orders: tuple[Order, ...] = ()


class Paused(_Fact, frozen=True):
    """The agenda stopped at a question. Its first step runs again once there is an answer."""

    agenda: tuple[Step, ...]
    question: Question
    so_far: Msg | None = None
    """What a GM's command has come to by this question, which the log does not tell yet."""


class Resumed(_Fact, frozen=True):
    pass


class Hit(_Fact, frozen=True):
    attacker: str
    target: str


class Closed(_Fact, frozen=True):
    pass


class Said(_Fact, frozen=True):
    """A line of the log."""

    text: Msg
    kind: LineKind = "info"
    details: tuple[Msg, ...] = ()
    """The arithmetic behind it."""
    rule: str = ""
    private: bool = False


Fact = (
    Started
    | Retitled
    | Ended
    | Rerolled
    | Ruled
    | Entered
    | Edited
    | Targeted
    | Tracked
    | Became
    | Affected
    | Cleared
    | Modified
    | Ticked
    | Timed
    | Reordered
    | Marked
    | Jotted
    | Sealed
    | Skipped
    | Revealed
    | Switched
    | Queued
    | Dequeued
    | Rolled
    | Chose
    | Ordered
    | SetAside
    | Postponed
    | Paused
    | Resumed
    | Hit
    | Closed
    | Said
)
