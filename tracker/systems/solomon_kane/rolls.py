"""Asking for a test, and telling it with its arithmetic."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.game import Game
from tracker.engine.wording import throw_against, workings
from tracker.model.facts import LineKind
from tracker.model.fighter import Fighter
from tracker.model.state import State
from tracker.model.text import Msg, Num, Sum, Term, msg
from tracker.systems.solomon_kane import rules
from tracker.systems.solomon_kane.names import ALL_TRAITS, EFFECTS
from tracker.systems.solomon_kane.order import profile_now

if TYPE_CHECKING:
    from tracker.systems.solomon_kane import Combat


class Roll(Struct, frozen=True):
    passed: bool
    faces: tuple[int, ...]
    """Empty when fury passed it with no roll."""
    summary: Msg
    details: tuple[Msg, ...] = ()


def test(fight: Combat, fighter: Fighter, trait: str, extra: Sequence[Term] = ()) -> Roll:
    who = profile_now(fight.state, fighter)
    if rules.needs_no_roll(who, trait):
        return Roll(True, (), msg("{test}: {roll}", test=ALL_TRAITS[trait], roll=EFFECTS["fureur"]))
    needed = needed_for(fight.game, fight.state, fighter, trait, extra)
    return roll_under(fight, fighter, trait, ALL_TRAITS[trait], needed)


def needed_for(
    game: Game, state: State, fighter: Fighter, trait: str | int, extra: Sequence[Term] = ()
) -> Sum:
    """As `rules.value`, with each of the GM's effects under its own name."""
    who = replace(profile_now(state, fighter), modifier=0)
    named = (*game.modifier_terms(fighter, "test"), *extra)
    return Sum(rules.value(game.settings, who, trait, named).terms, fighter.id)


def roll_under(fight: Combat, fighter: Fighter, question: str, name: Msg, needed: Sum) -> Roll:
    most = Num(needed.total, fighter.id)
    prompt = msg("{test}[[, {most} or less]]", test=name, most=most)
    faces = fight.ask.dice(fighter, question, prompt, 2, 6, rule="test")
    passed = rules.succeeds(faces, most.value)
    roll = throw_against(faces, "≤" if passed else ">", needed)
    summary = msg("{test}: {roll}", test=name, roll=roll)
    return Roll(passed, faces, summary, workings(fighter, name, needed))


def tell(fight: Combat, text: Msg, kind: LineKind, roll: Roll, rule: str) -> None:
    line = msg("{event}[[ ({roll})]].", event=text, roll=roll.summary)
    fight.say(line, kind, *roll.details, rule=rule)
