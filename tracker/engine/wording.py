"""Arithmetic that reads the same in every game."""

from collections.abc import Sequence

from tracker.model.fighter import Fighter
from tracker.model.text import Joined, Msg, Num, Sum, Term, joined, msg


def gm_term(value: int, rule: str) -> Term:
    """A bonus or malus that the GM gave."""
    return Term(value, msg("GM"), rule)


def throw_against(faces: Sequence[int], sign: str, needed: Sum) -> Joined:
    """`3+4 ≤ 8`. The dice are as secret as the number that they had to meet."""
    thrown = joined((Num(face, needed.owner) for face in faces), "+")
    return joined((thrown, sign, Num(needed.total, needed.owner)), " ")


def workings(fighter: Fighter, test: Msg, needed: Sum) -> tuple[Msg, ...]:
    """The detail line of a test, unless nothing modifies its first term."""
    if not any(term.value for term in needed.terms[1:]):
        return ()
    return (msg("{who}, {test}[[: {needed}]]", who=fighter, test=test, needed=needed),)
