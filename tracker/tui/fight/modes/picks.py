"""Picks: one digit for each fighter, and nothing on the screen that depends on which."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from tracker.i18n import _
from tracker.session.views import ChoiceView, QuestionView
from tracker.tui import theme
from tracker.tui.fight.modes.menu import Menu, item_for
from tracker.tui.kit.rows import Row, line

if TYPE_CHECKING:
    from tracker.tui.fight.table import Table


class Picking(Menu):
    """In its turn, a refused digit moves on, so that those typed after it still land right."""

    def __init__(self, table: Table, question: QuestionView, *, in_turn: bool = True) -> None:
        items = [item_for(each, partial(self._pick, each)) for each in question.choices]
        super().__init__(table, question.prompt, items)
        self._fighter = question.fighter
        self._in_turn = in_turn

    def missed(self, number: int) -> None:
        self._refuse(str(number), _("no such option"))

    def corner(self) -> Row:
        if self._in_turn and self._fighter in self.table.refused:
            return line(
                _("asked again: {why}", why=self.table.refused[self._fighter]), theme.WARNING
            )
        waiting = self.table.view.waiting_for
        if self._in_turn and len(waiting) > 1 and not self.table.holder:
            return line(_("then {who}", who=self.table.view.name(waiting[1])), theme.MUTED)
        return ()

    def _pick(self, choice: ChoiceView) -> None:
        table = self.table
        if choice.refusal and not table.forcing:
            self._refuse(choice.label, choice.refusal)
            return
        table.refused.pop(self._fighter, None)
        force = bool(choice.refusal)
        table.attempt(partial(table.play.pick, self._fighter, choice.key, force=force))

    def _refuse(self, what: str, why: str) -> None:
        table, who = self.table, self.table.view.name(self._fighter)
        table.warn(_("{who} cannot pick {what}: {why}", who=who, what=what, why=why))
        if self._in_turn and not table.holder and len(table.view.waiting_for) > 1:
            table.refused[self._fighter] = f"{what} ({why})"
            table.attempt(partial(table.play.skip, self._fighter))
