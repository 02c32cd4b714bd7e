"""Chances and averages, rounded for reading."""

from fractions import Fraction

from tracker.i18n import language


def percent(chance: Fraction | float) -> str:
    """Never 0% or 100% for what is not certain."""
    if 0 < chance < 0.005:
        return "<1%"
    return f"{min(99, int(100 * chance + Fraction(1, 2))) if chance < 1 else 100}%"


def decimal(number: Fraction | float, places: int = 1) -> str:
    """With the decimal sign of the reader's language."""
    text = f"{float(number):.{places}f}"
    return text.replace(".", ",") if language() == "fr" else text
