"""All that a front end ever gets: plain values for one seat, in one language."""

from typing import Literal

from msgspec import Struct

from tracker.model.facts import LineKind
from tracker.model.fighter import Status


class Seat(Struct, frozen=True):
    """Whose eyes. With neither field, it is a screen that the whole table can see."""

    gm: bool = False
    fighter: str = ""


GM = Seat(gm=True)
TABLE = Seat()


class Line(Struct, frozen=True):
    text: str
    kind: LineKind
    details: tuple[str, ...]
    exchange: int
    """The number of the exchange that it is in, or that it comes before."""
    fighters: tuple[str, ...]
    rules: tuple[str, ...]
    """The rulebook entries behind it and behind its modifiers."""
    private: bool


class CellView(Struct, frozen=True):
    label: str
    style: Literal["bar", "pips", "number", "text"]
    text: str
    value: int
    full: int
    track: str
    rule: str


class EffectView(Struct, frozen=True):
    id: str
    """Empty for one of the GM's modifiers."""
    label: str
    left: int | None


class FighterView(Struct, frozen=True):
    id: str
    name: str
    side: str
    player: bool
    status: Status
    condition: str
    """His health or status in a word."""
    target: str
    pick: Literal["none", "open", "sealed", "autopilot", "shown"]
    option: str
    """For `shown`, his option. For `none`, why he picks nothing, if there is a reason."""
    vitals: tuple[CellView, ...]
    initiative: tuple[CellView, ...]
    effects: tuple[EffectView, ...]
    flags: tuple[str, ...]
    acting: bool
    hidden: bool = False
    types_dice: bool = False
    autopilot: str = ""


class SheetView(Struct, frozen=True):
    details: tuple[str, ...] = ()
    diagram: tuple[str, ...] = ()
    note: str = ""
    tracks: tuple[CellView, ...] = ()
    """All of them, under their full names."""


class ChoiceView(Struct, frozen=True):
    key: str
    """What to send back to the session."""
    number: int
    label: str
    cost: str
    refusal: str
    rule: str
    fighter: str
    reaction: bool = False


class QuestionView(Struct, frozen=True):
    kind: Literal["pick", "offers", "choice", "number", "die"]
    prompt: str
    fighter: str
    choices: tuple[ChoiceView, ...] = ()
    default: str | int = ""
    """The key of a choice, or a number. For a seat's own pick, what he has sealed."""
    low: int = 1
    high: int = 0
    count: int = 1
    faces: tuple[int, ...] = ()
    rule: str = ""


class View(Struct, frozen=True):
    title: str
    system: str
    game: str
    heading: str
    """Such as "Round 4"."""
    exchange: int
    """How many have closed."""
    phase: Literal["picks", "ready", "question", "halted"]
    """`ready`: nobody is left to pick, and the reveal waits. `halted`: see `notice`."""
    notice: str
    secret_picks: bool
    initiative_title: str
    fighters: tuple[FighterView, ...]
    question: QuestionView | None
    """This seat's open question. The GM may answer them all."""
    waiting_for: tuple[str, ...]
    """The ids of those who hold the fight up."""

    def fighter(self, fighter_id: str) -> FighterView | None:
        return next((each for each in self.fighters if each.id == fighter_id), None)

    def name(self, fighter_id: str) -> str:
        """Empty for one who is not in sight."""
        return fighter.name if (fighter := self.fighter(fighter_id)) else ""

    def addressed(self, question: QuestionView) -> str:
        """Its prompt, after the name of whoever is asked unless it holds that already."""
        who = self.name(question.fighter)
        return question.prompt if who in question.prompt else f"{who} · {question.prompt}"


class ClauseView(Struct, frozen=True):
    standing: str
    standing_name: str
    text: str
    settings: tuple[str, ...]
    """Such as `guard = 3`."""


class RuleView(Struct, frozen=True):
    id: str
    title: str
    chapter: str
    clauses: tuple[ClauseView, ...]


class Fixable(Struct, frozen=True):
    """A pick or a die of the last exchange."""

    fighter: str
    label: str
    value: str
    choices: tuple[ChoiceView, ...] = ()
    """For a pick."""
    sides: int = 0
    index: int = 0
    """With `sides`, for a die."""
