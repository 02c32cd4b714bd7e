"""Keeps the prompt in step with the fight, and decides whether a key may answer it."""

from tracker.i18n import _
from tracker.tui.screens.fight import menus, prompts
from tracker.tui.screens.fight.guard import Guard
from tracker.tui.screens.fight.prompts import Prompt
from tracker.tui.screens.fight.table import Table

_BY_KIND = {
    "pick": menus.Picking,
    "offers": menus.Offering,
    "choice": menus.Choosing,
    "number": prompts.Numbering,
    "die": prompts.Rolling,
}


class Answering:
    def __init__(self, table: Table) -> None:
        self.prompt = Prompt(table)
        self.guard = Guard()
        self._table = table
        self._asked: object = None

    def follow(self, online: frozenset[str], outside_cause: str, *, in_sight: bool) -> None:
        """`outside_cause` says what has happened, when it was a phone and not the GM."""
        turn = self._table.turn
        before = turn.token
        turn.follow(online)
        if turn.token != before and outside_cause:
            self.guard.trip(outside_cause, in_sight=in_sight)
        elif turn.token != before:
            self.guard.lift()

    def renew_prompt(self, *, in_sight: bool) -> None:
        """A prompt lasts as long as its question, and keeps its page and its half-typed number."""
        turn, selection = self._table.turn, self._table.selection
        asked = (turn.question, turn.view.phase, turn.result, turn.holder, selection.marking)
        now_asked = ""
        if asked != self._asked:
            self._asked, self.prompt = asked, self._new_prompt()
            if turn.question and in_sight and not turn.result:
                now_asked = turn.question.fighter
        selection.follow(turn.view, now_asked)

    def accepts(self) -> bool:
        """Whether a digit or Enter may go to the prompt now. If not, the GM is told why."""
        table = self._table
        if table.turn.curtained:
            return False
        if table.selection.marking:
            return True
        if why := self.guard.refusal():
            table.app.warn(_("{why} Look at the question, then type again.", why=why))
            return False
        table.selection.release()
        return True

    def _new_prompt(self) -> Prompt:
        table, turn = self._table, self._table.turn
        if table.selection.marking:
            return menus.Marking(table)
        if turn.result:
            return prompts.Reading(table, turn.result)
        if turn.question:
            return _BY_KIND[turn.question.kind](table, turn.question)
        if turn.awaited:
            return prompts.Waiting(table)
        return prompts.Halted(table) if turn.view.phase == "halted" else prompts.Ready(table)
