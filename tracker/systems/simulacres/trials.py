"""Any test or duel that the GM calls for: a ready test, a formula or a number."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from tracker.engine.trials import Outcome, Stat, StatId, Trials
from tracker.engine.wording import workings
from tracker.model.dice import THROWS_OF_2D6, Dice, Pool
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.names import fold_id
from tracker.model.state import State
from tracker.model.text import Msg, Sum, Term, msg, verbatim
from tracker.systems.simulacres.names import FAMILIES
from tracker.systems.simulacres.rules import boost, rolls, stats
from tracker.systems.simulacres.rules.profile import profile
from tracker.systems.simulacres.sheet.formula import NEANT
from tracker.systems.simulacres.sheet.model import sheet_of
from tracker.systems.simulacres.steps import rulings
from tracker.systems.simulacres.steps.rolls import full_test, purpose_of

if TYPE_CHECKING:
    from tracker.engine.fight import Fight
    from tracker.systems.simulacres import Simulacres

LONG = Term(0, msg("Longer than an hour"), "energies")
"""A modifier of nothing, after which Énergies can only be paid in EP."""


class SimulacresTrials(Trials):
    dice = (2, 6)
    rule = "test"
    modifiers = {**rolls.DIFFICULTIES, "long": LONG}
    game: Simulacres

    def stats(self, fighter: Fighter) -> Sequence[Stat]:
        """The ready tests, then the parts of a formula if the sheet has one of each family."""
        book, sheet = self.game.book, sheet_of(fighter)
        ready = stats.ready_tests(book, fighter)
        listed = [Stat(key, name, value.total) for key, (name, value) in ready.items()]
        if not all(members.keys() & sheet.numbers.keys() for _, members in FAMILIES):
            return listed
        numbers = sheet.numbers | {"neant": NEANT}
        for family, members in FAMILIES:
            listed += [
                Stat(k, name, numbers[k], family) for k, name in members.items() if k in numbers
            ]
        return listed + [
            Stat(fold_id(name), verbatim(name), level, msg("Talent"), optional=True)
            for name, level in stats.levels(book, sheet).items()
            if level is not None
        ]

    def find_stat(self, fighter: Fighter, word: str) -> str:
        try:
            return stats.find_stat(self.game.book, fighter, word)
        except BadInput as error:
            raise BadInput(msg("{who}: {what}", who=fighter, what=error.cause)) from None

    def name(self, fighter: Fighter, stat: StatId) -> Msg:
        return stats.named_value(self.game.book, fighter, stat)[0]

    def base(self, fighter: Fighter, stat: StatId) -> int:
        return stats.named_value(self.game.book, fighter, stat)[1].total

    def value(self, state: State, fighter: Fighter, stat: StatId, extra: Sequence[Term]) -> Sum:
        settings, (_, value) = self.game.settings, stats.named_value(self.game.book, fighter, stat)
        terms = rolls.own_terms(settings, profile(fighter), value)
        terms += [*self.game.modifier_terms(fighter, self.rule), *extra]
        terms += boost.running(state, fighter, str(stat)).terms(settings)
        return Sum(tuple(terms), fighter.id)

    def score(self, faces: Sequence[int], value: int) -> int | None:
        return rolls.margin(self.game.settings, faces, value)

    def roll(
        self, fight: Fight[Any], fighter: Fighter, stat: StatId, extra: Sequence[Term]
    ) -> Outcome:
        name, value = stats.named_value(self.game.book, fighter, stat)
        purpose = purpose_of(
            fight, value, str(stat), long=any(e.label == LONG.label for e in extra)
        )
        roll = full_test(fight, fighter, "test", name, value, extra, purpose=purpose)
        details = workings(fighter, name, roll.needed)
        details += (verbatim(value.note),) if value.note else ()
        return Outcome(
            self._ranked(roll.margin, roll.speed), roll.throw, details, roll.word, roll.faces
        )

    def scores(
        self, state: State, fighter: Fighter, stat: StatId, extra: Sequence[Term]
    ) -> Mapping[int | None, Fraction]:
        settings, (_, value) = self.game.settings, stats.named_value(self.game.book, fighter, stat)
        needed = self.value(state, fighter, stat, extra).total
        helped = boost.running(state, fighter, str(stat))
        widened, speed = helped[boost.CRITICAL], helped[boost.TIES]
        found = defaultdict[int | None, Fraction](Fraction)
        for faces in THROWS_OF_2D6:
            margin = None if value.hopeless else self.score(faces, needed)
            counts = margin is not None and settings["critical_dice_in_any_test"]
            dice = rolls.critical_dice(settings, value.talent, faces, widened) if counts else 0
            for bonus, ways in Dice((Pool(dice, 6),)).ways().items():
                score = self._ranked(None if margin is None else margin + bonus, speed)
                found[score] += Fraction(ways, 6 ** (2 + dice))
        return dict(found)

    def _ranked(self, margin: int | None, speed: int) -> int | None:
        """A score that orders by the margin, and then by the Rapidité put into ties."""
        return None if margin is None else margin * (self.game.settings["energy_most"] + 1) + speed

    def tested(self, fight: Fight[Any], fighter: Fighter, stat: StatId, outcome: Outcome) -> None:
        rulings.after_test(fight, fight.fighter(fighter.id), stat, outcome.passed)
