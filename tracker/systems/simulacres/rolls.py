"""Asking for a test, and wording its arithmetic."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from tracker.engine.wording import throw_against, workings
from tracker.model.fighter import Fighter
from tracker.model.text import Msg, Num, Sum, Term, msg
from tracker.systems.simulacres import rules
from tracker.systems.simulacres.names import TESTS

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat


class Roll(Struct, frozen=True):
    faces: tuple[int, ...]
    margin: int | None
    """None for a failure."""
    line: Msg
    details: tuple[Msg, ...] = ()


def test(fight: Combat, fighter: Fighter, question: str, name: Msg, terms: Sequence[Term]) -> Roll:
    settings, owner = fight.game.settings, fighter.id
    needed = Sum(tuple(terms), owner)
    value = Num(needed.total, owner)
    if settings["succeed_on_equal"]:
        prompt = msg("{test}[[, {most} or less]]", test=name, most=value)
    else:
        prompt = msg("{test}[[, under {value}]]", test=name, value=value)
    faces = fight.ask.dice(fighter, question, prompt, 2, 6, rule="test")
    margin = rules.margin(settings, faces, value.value)
    sign = _sign(sum(faces), value.value, margin is not None)
    roll = throw_against(faces, sign, needed)
    if margin is None:
        line = msg("{who}, {test}: failure[[ ({roll})]].", who=fighter, test=name, roll=roll)
    else:
        line = msg(
            "{who}, {test}: success[[ ({roll}), margin {margin}]].",
            who=fighter,
            test=name,
            roll=roll,
            margin=Num(margin, owner),
        )
    return Roll(faces, margin, line, workings(fighter, name, needed))


def critical_bonus(fight: Combat, fighter: Fighter, faces: Sequence[int]) -> int:
    """The total of the dice that a critical success adds to his margin, if it is one."""
    count = rules.critical_dice(fight.game.settings, fighter.sheet["talent"], faces)
    if not count:
        return 0
    return sum(fight.ask.dice(fighter, "critical", msg("Critical"), count, 6, rule="criticals"))


def _sign(roll: int, value: int, passed: bool) -> str:
    if roll == value:
        return "≤" if passed else "≥"
    return "<" if roll < value else ">"


def passes(fight: Combat, fighter: Fighter, name: str, extra: Sequence[Term]) -> bool:
    """Make and tell a test that nobody opposes."""
    terms = rules.own_terms(fight.game.settings, rules.profile(fighter), name)
    roll = test(fight, fighter, name, TESTS[name], [*terms, *extra])
    fight.say(roll.line, "info", *roll.details, rule="fainting" if name == "choc" else "test")
    return roll.margin is not None
