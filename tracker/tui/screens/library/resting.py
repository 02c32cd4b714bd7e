"""Asking which rest to grant. The builder, the library and the aftermath all do."""

import re

from tracker.i18n import _, render
from tracker.library.rest import (
    RESTS,
    Rest,
    RestKind,
    duration_in_words,
    parse_duration,
    roll_healing,
)
from tracker.tui.dialogs import AmountDialog, ChooseDialog, Item, TextDialog
from tracker.tui.flows import ask
from tracker.tui.keys import DIGITS

GRANTED: tuple[RestKind, ...] = ("pools", "full", "time", "amount")


async def choose_rest(title: str) -> Rest:
    items = [Item(render(RESTS[kind]), kind) for kind in GRANTED]
    return await ask_how_much(await ask(ChooseDialog(title, items)))


async def ask_how_much(kind: RestKind) -> Rest:
    """Only time and an amount need a second question."""
    if kind == "time":
        about = _("Such as 3 days, 8 hours or 1 week.")
        dialog = TextDialog(
            _("How much time passes?"),
            about=about,
            outcome=lambda text: "= " + render(duration_in_words(_hours(text))),
        )
        return Rest(kind, _hours(await ask(dialog)))
    if kind == "amount":
        about = _("A number or dice, rolled once for all.")
        return Rest(kind, roll_healing(await ask(AmountDialog(_("Heal by"), about=about))))
    return Rest(kind)


def _hours(text: str) -> int:
    """A word made of a French keyboard's top row is a number. A hyphen may be a minus."""
    words = (
        "".join(str(DIGITS[key]) for key in word) if _is_top_row(word) else word
        for word in text.split()
    )
    return parse_duration(" ".join(words))


def _is_top_row(word: str) -> bool:
    return set(word) <= DIGITS.keys() and not re.search("-[0-9]", word)
