"""Fixing one die or pick of the last exchange: whose, which, and what it should have been."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from tracker.i18n import _, explain
from tracker.model.errors import BadInput
from tracker.session.views import ChoiceView, Fixable
from tracker.tui import theme
from tracker.tui.fight.modes.base import Panel
from tracker.tui.fight.modes.fields import Digits
from tracker.tui.fight.modes.menu import Item, Menu, item_for
from tracker.tui.kit.rows import line

if TYPE_CHECKING:
    from tracker.tui.fight.table import Table


def fix(table: Table) -> None:
    by_fighter: dict[str, list[Fixable]] = {}
    try:
        for each in table.play.fixable():
            by_fighter.setdefault(each.fighter, []).append(each)
    except BadInput as error:
        table.warn(explain(error))
        return
    items = [
        Item(
            table.view.name(fighter),
            partial(_which, table, his),
            table.digit_of(fighter),
            " ".join(each.value for each in his),
        )
        for fighter, his in by_fighter.items()
    ]
    table.open(Menu(table, _("Fix a die or a pick: whose?"), items))


def _which(table: Table, his: list[Fixable]) -> None:
    items = [Item(each.label, partial(_ask, table, each), aside=each.value) for each in his]
    table.open(Menu(table, _("{who} · Fix which?", who=table.view.name(his[0].fighter)), items))


def _ask(table: Table, wrong: Fixable) -> None:
    def pick(choice: ChoiceView) -> None:
        force = table.forcing and bool(choice.refusal)
        _correct(table, wrong, partial(table.play.fix_pick, wrong.fighter, choice.key, force=force))

    title = _("{who} · Instead of {old}", who=table.view.name(wrong.fighter), old=wrong.value)
    if wrong.sides:
        table.open(_NewFace(table, title, wrong))
    else:
        table.open(Menu(table, title, [item_for(e, partial(pick, e)) for e in wrong.choices]))


def _correct(table: Table, wrong: Fixable, work: Callable[[], None]) -> None:
    if wrong not in table.play.fixable():  # the phones have played on meanwhile
        table.warn(_("that question is no longer open"))
    elif table.attempt(work):
        table.recall_result()
        table.tell(_("Fixed, and played again with every other answer kept."))


class _NewFace(Digits):
    def __init__(self, table: Table, title: str, wrong: Fixable) -> None:
        super().__init__(table, 1, wrong.sides)
        self._title, self._wrong = title, wrong

    def entered(self, value: int) -> None:
        self.table.close(self)
        fix_die = partial(self.table.play.fix_die, self._wrong.index, value)
        _correct(self.table, self._wrong, fix_die)

    def panel(self, width: int, height: int) -> Panel:
        return Panel(self._title, self.field(line(f"d{self.high} ", theme.INFO), width))
