"""Exact chances for one pair of options, with no reaction and no optional spend."""

from fractions import Fraction

from msgspec import Struct


class Odds(Struct, frozen=True):
    a_hits: Fraction
    """The chance that the first fighter lands at least one hit."""
    b_hits: Fraction
    a_damage: Fraction
    """What the first fighter deals, on average."""
    b_damage: Fraction
    a_works: Fraction | None = None
    """For an option that is picked for something other than damage, such as a move or a
    disarm: the chance that it does that. None for any other option."""
    b_works: Fraction | None = None
