"""The questions that the rules ask after the reveal: offers, choices, numbers and dice."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from tracker.i18n import _
from tracker.session.views import ChoiceView, QuestionView
from tracker.tui import theme
from tracker.tui.fight.modes.base import Panel
from tracker.tui.fight.modes.fields import Digits
from tracker.tui.fight.modes.menu import Item, Menu, item_for
from tracker.tui.kit.boxes import Hint, hints
from tracker.tui.kit.rows import Span, line

if TYPE_CHECKING:
    from tracker.tui.fight.table import Table


class Offers(Menu):
    """One line for everybody, in the rules' order. A digit takes a fighter, a second his offer."""

    def __init__(self, table: Table, question: QuestionView) -> None:
        by_fighter: dict[str, list[ChoiceView]] = {}
        for offer in question.choices:
            by_fighter.setdefault(offer.fighter, []).append(offer)
        items = [
            Item(
                table.view.name(fighter),
                partial(self._open, fighter, offers),
                table.digit_of(fighter),
                _summary(offers),
            )
            for fighter, offers in by_fighter.items()
        ]
        super().__init__(table, question.prompt, items)

    def press(self, key: str) -> bool:
        if key == "enter":
            self.table.attempt(self.table.play.decline)
            return True
        return super().press(key)

    def foot(self) -> list[Hint]:
        return [("enter", _("pass")), *super().foot()]

    def _open(self, fighter: str, offers: list[ChoiceView]) -> None:
        table = self.table
        items = [item_for(each, partial(_choose, table, each)) for each in offers]
        table.open(Menu(table, f"{table.view.name(fighter)} · {self.title}", items))


class Choosing(Menu):
    def __init__(self, table: Table, question: QuestionView) -> None:
        items = [
            item_for(each, partial(_choose, table, each), each.key == question.default)
            for each in question.choices
        ]
        super().__init__(table, table.view.addressed(question), items)


class _Asked(Digits):
    def __init__(self, table: Table, question: QuestionView) -> None:
        super().__init__(table, question.low, question.high)
        self.question = question

    def answer(self, work: Callable[[], None]) -> None:
        # A phone may have answered between the two digits of a number.
        if self.table.view.question == self.question:
            self.table.attempt(work)
        else:
            self.table.warn(_("that question is no longer open"))


class Numbering(_Asked):
    def press(self, key: str) -> bool:
        if key == "enter" and not self.typed:
            self.answer(self.table.play.decline)
            return True
        return super().press(key)

    def entered(self, value: int) -> None:
        self.answer(partial(self.table.play.number, value))

    def panel(self, width: int, height: int) -> Panel:
        bounds = _("a number from {low} to {high}", low=self.low, high=self.high)
        foot = hints([("enter", self.typed or str(self.question.default))])
        title = self.table.view.addressed(self.question)
        return Panel(title, self.field((), width), line(bounds, theme.MUTED), foot)


class Rolling(_Asked):
    """Enter only completes a waiting digit, so that habit never rolls a player's die."""

    def press(self, key: str) -> bool:
        if key.lower() == "r":
            self.typed = ""
            self.answer(self.table.play.roll)
            return True
        return super().press(key)

    def entered(self, value: int) -> None:
        self.answer(partial(self.table.play.dice, [value]))

    def panel(self, width: int, height: int) -> Panel:
        question = self.question
        dice = f"{question.count if question.count > 1 else ''}d{question.high} "
        known = (Span(f"[{face}] ", theme.STRONG) for face in question.faces)
        rows = self.field((Span(dice, theme.INFO), *known), width)
        keys = [("enter", self.typed)] if self.typed else []
        keys += [("r", _("roll it")), ("backspace", _("back"))]
        return Panel(self.table.view.addressed(question), rows, foot=hints(keys))


def _choose(table: Table, choice: ChoiceView) -> None:
    table.attempt(partial(table.play.choose, choice.fighter, choice.key, force=table.forcing))


def _summary(offers: list[ChoiceView]) -> str:
    labels = list(dict.fromkeys(offer.label for offer in offers))
    return "› " + ", ".join(labels[:2]) + ("…" if len(labels) > 2 else "")
