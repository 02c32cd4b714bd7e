"""The game's own commands. Each checks its words, and plans the steps of ordeals.py."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tracker.engine.command import GROUP, Command, Param
from tracker.model import limits
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.names import find_id, unknown, whole_number
from tracker.model.text import Num, msg, verbatim
from tracker.systems.solomon_kane import rules
from tracker.systems.solomon_kane.fatigue import tire
from tracker.systems.solomon_kane.names import ALL_TRAITS
from tracker.systems.solomon_kane.ordeals import Factor, trait_of
from tracker.systems.solomon_kane.perils import PERILS

if TYPE_CHECKING:
    from tracker.systems.solomon_kane import Combat

_BATTLE_ROUNDS = {
    "incertain": msg("The round was undecided: an attack of 8"),
    "perdu": msg("The round was lost: an attack of 10"),
    "gagne": msg("The round was won: an attack of 6"),
}


def trial(fight: Combat, group: list[Fighter], name: str, *words: str) -> None:
    known = [*rules.FEATS, *(PERILS[name].circumstances if name in PERILS else ())]
    factors = [_factor(word, known) for word in words]
    for fighter in _having(trait_of(name), group):
        fight.then("weigh", fighter.id, name, *factors)


def terreur(fight: Combat, group: list[Fighter], *words: str) -> None:
    _check_present(fight, group)
    trial(fight, group, "terreur", *words)


def bataille(fight: Combat, group: list[Fighter], word: str) -> None:
    outcome = _factor(word, list(rules.BATTLE_VALUES))
    value = rules.BATTLE_VALUES[outcome] if isinstance(outcome, str) else outcome
    if value < 0:
        raise BadInput(msg("an attack's value cannot be negative"))
    _check_present(fight, group)
    people = _having("endurance", group)
    for fighter in [each for each in people if each.player] or people:
        fight.then("battle", fighter.id, value)


def fatigue(fight: Combat, group: list[Fighter]) -> None:
    for fighter in _having("endurance", group):
        tire(fight, fighter)


def _check_present(fight: Combat, group: list[Fighter]) -> None:
    if len(group) == 1 and not group[0].fighting:
        fight.refuse(msg("{who} is not in the fight", who=group[0]))


def _having(trait: str, group: list[Fighter]) -> list[Fighter]:
    """Those who have this Trait. Of a side, only those who are in the fight count."""
    present = group if len(group) == 1 else [each for each in group if each.fighting]
    if able := [each for each in present if trait in rules.traits(each)]:
        return able
    if not present:
        raise BadInput(msg("{who} is not in the fight", who=group[0]))
    raise BadInput(msg("{who} has no {trait}", who=present[0], trait=ALL_TRAITS[trait]))


def _factor(word: str, known: Sequence[str]) -> Factor:
    number = whole_number(word)
    if number is not None and abs(number) > limits.NUMBER:
        raise BadInput(msg("a number goes up to {most}", most=limits.NUMBER))
    found = find_id(word, known) if number is None else number
    if found is None:
        raise unknown(msg("unknown value"), word, known)
    return found


_PERIL = Param("PERIL", "choice", choices={key: peril.label for key, peril in PERILS.items()})
_ROUND = Param("incertain|perdu|gagne|N", "word", choices=_BATTLE_ROUNDS)
# A peril's own circumstances are not suggested: the table is offered those that fit it.
_FEAT_VALUES = {key: verbatim(Num(term.value)) for key, term in rules.FEATS.items()}
_FEATS = Param("MODIFIER", "word", optional=True, repeats=True, choices=_FEAT_VALUES)

COMMANDS = (
    Command(
        "terreur",
        (GROUP, _FEATS),
        msg("Test Volonté against terror"),
        terreur,
        "run",
        french="terreur",
    ),
    Command(
        "peril",
        (GROUP, _PERIL, _FEATS),
        msg("Face a peril: a fall, fire, drowning…"),
        trial,
        "run",
        french="péril",
    ),
    Command(
        "fatigue", (GROUP,), msg("One more fatigue: −1 on every test"), fatigue, french="fatigue"
    ),
    Command(
        "bataille",
        (GROUP, _ROUND),
        msg("A round of a boarding or a battle"),
        bataille,
        "run",
        french="bataille",
    ),
)
