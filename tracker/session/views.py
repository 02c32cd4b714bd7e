"""All that a front end ever gets: plain values for one seat, in one language."""

from typing import Literal

from msgspec import Struct

from tracker.engine.explainer import Sign, TieKind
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
    meaning: str = ""
    """Its label in full, and what the number is."""
    base: str = ""
    """What the number would be with no bonus or malus, where that differs."""
    arithmetic: str = ""
    """Such as `14 − 2 wounds = 12`."""


class Badge(Struct, frozen=True):
    """A word that stands beside a fighter's name, or a countdown beside the fight's."""

    label: str
    left: int | None = None
    """How many exchanges it has still to run."""
    meaning: str = ""
    rule: str = ""
    kind: Literal["effect", "flag", "counter"] = "effect"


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
    """Health or status in a word."""
    target: str
    pick: Literal["none", "open", "sealed", "autopilot", "shown"]
    option: str
    """For `shown`, the option. For `none`, why there is no pick, if there is a reason."""
    vitals: tuple[CellView, ...]
    initiative: tuple[CellView, ...]
    effects: tuple[EffectView, ...]
    flags: tuple[str, ...]
    acting: bool
    hidden: bool = False
    types_dice: bool = False
    autopilot: str = ""
    badges: tuple[Badge, ...] = ()
    """The effects, the flags and the counters, each with what it means."""
    alias: str = ""
    """For the GM alone: the name that players see. They get it as `name`."""


class Link(Struct, frozen=True):
    """One fighter is on another, by id."""

    a: str
    b: str
    mutual: bool
    kind: TieKind
    note: str = ""
    meaning: str = ""


class Knot(Struct, frozen=True):
    """Fighters who are linked to one another, and to nobody else."""

    fighters: tuple[str, ...]
    links: tuple[Link, ...]


class SceneView(Struct, frozen=True):
    knots: tuple[Knot, ...] = ()
    free: tuple[str, ...] = ()
    """The ids of those in the fight whom nobody is on."""


class Throw(Struct, frozen=True):
    label: str
    faces: tuple[int, ...]
    sides: int
    threshold: int | None = None
    passed: bool | None = None
    """None for a roll that is no test, such as damage."""
    sign: Sign = "≤"
    """How the dice had to compare with the threshold."""


class BoutSide(Struct, frozen=True):
    fighter: str
    name: str
    option: str
    throws: tuple[Throw, ...] = ()
    awaited: bool = False
    """The open question asks for this fighter's dice."""


class Bout(Struct, frozen=True):
    """The picks and dice of two foes in one exchange, or those of a fighter who faces nobody."""

    sides: tuple[BoutSide, ...]
    winner: str = ""
    verdict: str = ""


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
    effect: str = ""
    """What it does, in one line."""
    threshold: int | None = None
    """The number that the fighter would then roll under."""
    arithmetic: str = ""
    remedy: str = ""
    """Why it is refused, and what to do about it."""
    sign: Sign = "≤"
    """How the dice must compare with the threshold."""


class QuestionView(Struct, frozen=True):
    kind: Literal["pick", "offers", "choice", "number", "die"]
    prompt: str
    fighter: str
    choices: tuple[ChoiceView, ...] = ()
    default: str | int = ""
    """The key of a choice, or a number. For a seat's own pick, the sealed one."""
    low: int = 1
    high: int = 0
    count: int = 1
    faces: tuple[int, ...] = ()
    rule: str = ""
    cause: str = ""
    """What has led to it, where the prompt does not say."""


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
    scene: SceneView = SceneView()
    timers: tuple[Badge, ...] = ()
    """The GM's countdowns."""
    preset: str = ""
    """The name of the preset that the fight started under, if any."""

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
