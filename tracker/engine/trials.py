"""How a game rolls a test that the GM calls for, outside the rules of an exchange.

This default rolls a d20 at or under a number of the sheet. A game with other dice returns a
subclass from `Game.trials`. The `test` command does the rest: groups, opposition, the log, and
what follows from the result.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import Any, ClassVar, Protocol

from msgspec import Struct

from tracker.engine.fight import Fight
from tracker.engine.settings import Settings
from tracker.engine.wording import throw_against, workings
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.names import find_id, unknown
from tracker.model.state import State
from tracker.model.text import Arg, Msg, Num, Sum, Term, msg, verbatim
from tracker.reading.fields import Field

StatId = str | int
"""What is tested: an id that `Trials.find_stat` gave, or a plain number to roll against."""


class Stat(Struct, frozen=True):
    """Something on a sheet that can be tested, or one part of a formula."""

    id: str
    label: Msg
    value: int
    group: Msg | None = None
    """In a game of formulas, the GM chooses one stat from each group, in the order listed."""
    optional: bool = False
    """A formula may do without this group."""


class Outcome(Struct, frozen=True):
    """One fighter's roll."""

    score: int | None
    """None for a failure. Of two successes, the higher score wins an opposed test."""
    roll: Arg
    """The dice against their number, such as `3+4 ≤ 8`."""
    details: tuple[Msg, ...] = ()
    """The arithmetic behind that number."""
    word: Msg | None = None
    """The game's word for the margin, such as "excellent"."""
    faces: tuple[int, ...] = ()

    @property
    def passed(self) -> bool:
        return self.score is not None


class _Game(Protocol):
    """What the default tests need of a Game. A subclass declares `game` with its own type."""

    settings: Settings

    def fields(self) -> Sequence[Field]: ...
    def modifier_terms(self, fighter: Fighter, rule: str = "") -> list[Term]: ...


class Trials:
    dice: ClassVar[tuple[int, int]] = (1, 20)
    """How many dice a test rolls, and their sides."""
    rule: ClassVar[str] = ""
    """The rulebook entry that explains a test."""
    modifiers: ClassVar[Mapping[str, Term]] = {}
    """The words that can stand for a MODIFIER, such as a named difficulty."""

    def __init__(self, game: _Game) -> None:
        self.game = game

    def stats(self, fighter: Fighter) -> Sequence[Stat]:
        """What this fighter can test, the most usual first."""
        return [
            Stat(field.key, field.label, fighter.sheet[field.key])
            for field in self.game.fields()
            if type(fighter.sheet.get(field.key)) is int
        ]

    def able(self, group: Sequence[Fighter], word: StatId) -> Sequence[Fighter]:
        """Those of a group whom this test concerns. A game may leave out, say, its ships."""
        return group

    def check_stat(self, word: str) -> None:
        """Raises BadInput for a word that no sheet of this game can have as a stat.

        `passe check` uses it on stunts. A game whose sheets take any skill has nothing to check.
        """
        return

    def find_stat(self, fighter: Fighter, word: str) -> str:
        """The id of the stat that the GM typed. Raises BadInput if this fighter lacks it."""
        known = [stat.id for stat in self.stats(fighter)]
        if found := find_id(word, known):
            return found
        cause = unknown(msg("unknown stat"), word, known).cause
        raise BadInput(msg("{who}: {what}", who=fighter, what=cause))

    def name(self, fighter: Fighter, stat: StatId) -> Msg:
        """What the log calls a test of this stat."""
        if isinstance(stat, int):
            return msg("Test")
        return next((e.label for e in self.stats(fighter) if e.id == stat), verbatim(stat))

    def value(self, state: State, fighter: Fighter, stat: StatId, extra: Sequence[Term]) -> Sum:
        """The number to roll against, with wounds and modifiers. `extra` is the GM's, this once."""
        terms = (Term(self.base(fighter, stat)), *self.game.modifier_terms(fighter), *extra)
        return Sum(terms, fighter.id)

    def base(self, fighter: Fighter, stat: StatId) -> int:
        """The stat as the sheet gives it."""
        if isinstance(stat, int):
            return stat
        return next(each.value for each in self.stats(fighter) if each.id == stat)

    def score(self, faces: Sequence[int], value: int) -> int | None:
        """What a throw is worth against that number, or None if it fails."""
        return value - sum(faces) if sum(faces) <= value else None

    def roll(
        self, fight: Fight[Any], fighter: Fighter, stat: StatId, extra: Sequence[Term]
    ) -> Outcome:
        """Ask for the dice, and for any offer that comes before them.

        Like a step, it starts again after each answer. Unlike one, it does not plan itself again:
        it loops over its offers.
        """
        name, needed = self.name(fighter, stat), self.value(fight.state, fighter, stat, extra)
        prompt = msg("{test}[[, {most} or less]]", test=name, most=Num(needed.total, fighter.id))
        faces = fight.ask.dice(fighter, "test", prompt, *self.dice, rule=self.rule)
        score = self.score(faces, needed.total)
        roll = throw_against(faces, _sign(sum(faces), needed.total, score is not None), needed)
        word = None if score is None else self.margin_word(fighter, score)
        return Outcome(score, roll, workings(fighter, name, needed), word, faces)

    def margin_word(self, fighter: Fighter, score: int) -> Msg | None:
        """What the log adds about how well a test was passed."""
        return None

    def scores(
        self, state: State, fighter: Fighter, stat: StatId, extra: Sequence[Term]
    ) -> Mapping[int | None, Fraction]:
        """The chance of each score, with no optional spend. None stands for failure."""
        count, sides = self.dice
        value = self.value(state, fighter, stat, extra).total
        throws = product(range(1, sides + 1), repeat=count)
        ways = Counter(self.score(faces, value) for faces in throws)
        return {score: Fraction(n, sides**count) for score, n in ways.items()}

    def beats(self, score: int | None, other: int | None) -> bool:
        """Whether the first score wins an opposed test. A draw goes to nobody."""
        return score is not None and (other is None or score > other)

    def tested(self, fight: Fight[Any], fighter: Fighter, stat: StatId, outcome: Outcome) -> None:
        """The log has told this roll: apply what the game's own rules make of it, if anything."""
        return


def _sign(thrown: int, value: int, passed: bool) -> str:
    """How the dice compare with their number, even where a critical overrules it."""
    if thrown > value:
        return ">"
    return "≤" if passed else "≥" if thrown == value else "<"
