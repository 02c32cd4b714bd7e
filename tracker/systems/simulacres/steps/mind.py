"""Mental attacks: a test to bear one, then a test to fight back."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tracker.model.fighter import Fighter
from tracker.model.questions import Choice
from tracker.model.text import Num, Term, msg
from tracker.systems.simulacres.names import COMPOSANTES
from tracker.systems.simulacres.rules import stats
from tracker.systems.simulacres.sheet.formula import Formula
from tracker.systems.simulacres.sheet.model import sheet_of
from tracker.systems.simulacres.steps.rolls import Roll, full_test, tell

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat

_GIVE_IN = Choice("give-in", msg("Give in"), rule="mental", aliases=("ceder",))


def bearing(composante: str) -> Formula:
    return Formula((composante, "resistance", "humain"))


def holds(
    fight: Combat, victim: Fighter, composante: str, malus: Sequence[Term], aware: bool = True
) -> bool:
    """Whether the victim comes through an attack on this Composante."""
    first = _test(fight, victim, "mental", bearing(composante), malus)
    if first.passed or not aware:
        return first.passed
    cost, sheet = fight.game.settings["mental_switch"], sheet_of(victim)
    choices = [
        Choice(key, label, cost=msg("at {n}", n=Num(-cost)) if key != composante else None)
        for key, label in COMPOSANTES.items()
        if key == composante or key in sheet.numbers
    ]
    prompt = msg("{who} gives way to the mental attack. Fight back, with what?", who=victim)
    chosen = fight.ask.choose(
        victim, "fight-back", prompt, [*choices, _GIVE_IN], composante, rule="mental"
    )
    if chosen.id == _GIVE_IN.id:
        return False
    extra = [
        Term(-first.failure_margin, msg("ME"), "mental"),
        Term(-cost * (chosen.id != composante), msg("other Composante"), "mental"),
    ]
    formula = Formula((chosen.id, "desir", "humain"))
    return _test(fight, fight.fighter(victim.id), "willpower", formula, extra).passed


def _test(
    fight: Combat, victim: Fighter, question: str, formula: Formula, extra: Sequence[Term]
) -> Roll:
    value = stats.formula_value(fight.game.book, sheet_of(victim), formula)
    name = msg("Mental attack ({formula})", formula=stats.formula_name(formula))
    roll = full_test(fight, victim, question, name, value, extra, needs_margin=False)
    tell(fight, victim, name, roll, "mental")
    return roll
