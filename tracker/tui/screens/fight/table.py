"""What a flow works with: the fight, whom the keys act on, and the one way to change anything."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from tracker.i18n import _, explain, render
from tracker.model.errors import BadInput, Refused, SaveFailed
from tracker.model.names import quote
from tracker.model.text import Msg, msg
from tracker.session import lookups
from tracker.session.play import Play
from tracker.session.views import FighterView, View
from tracker.tui.bindings import hints
from tracker.tui.screens.fight.dialogs.saving import recover
from tracker.tui.screens.fight.selection import Selection, digit_of
from tracker.tui.screens.fight.turn import Turn

if TYPE_CHECKING:
    from tracker.tui.app import PasseApp
    from tracker.workspace.fights import OpenFight

_ECHOED = 4


class Table:
    def __init__(self, app: PasseApp, fight: OpenFight, changed: Callable[[], None]) -> None:
        """Call `changed` after a change that the session does not know of, such as hot seat."""
        self.app, self.fight, self.changed = app, fight, changed
        self.session = fight.session
        self.play = Play(self.session)
        self.turn = Turn(self.session, fight.path)
        self.selection = Selection()
        self.saved = fight.writable
        self.history: list[str] = []
        """The commands typed on the `:` line, but never a pick or an answer."""
        self.last_dice = "1d20"
        self.forcible = ""
        """The command that the rules have just refused."""
        self.forcing = False
        """Whether the next digit is taken even if the rules refuse it."""

    @property
    def view(self) -> View:
        return self.turn.view

    @property
    def fighters(self) -> list[FighterView]:
        """The marked fighters, or else the selected one. Raises BadInput in an empty fight."""
        if fighters := self.selection.fighters(self.view):
            return fighters
        raise BadInput(msg("Nobody is here yet."))

    @property
    def fighter(self) -> FighterView:
        """For what can be done to one fighter only: the selected, or the first of the marked."""
        fighters = self.fighters
        return next((e for e in fighters if e.id == self.selection.selected), fighters[0])

    @property
    def who(self) -> str:
        """`fighters`, as the WHO of a command."""
        return quote(",".join(each.name for each in self.fighters))

    @property
    def names(self) -> str:
        """`fighters`, for a title."""
        names = [each.name for each in self.fighters]
        return ", ".join(names) if len(names) <= 4 else _("{n} fighters", n=len(names))

    def digit_of(self, fighter_id: str) -> int:
        return digit_of(self.view, fighter_id)

    async def attempt(
        self, work: Callable[[], Msg | None], forcible: str = "", *, echo: bool = False
    ) -> bool:
        """Every change goes through here. `forcible` is the command that `f` would then force.

        The log may be out of sight. So with `echo`, and after an answer that a command waited
        for, its new lines show as the notice.
        """
        echo = echo or lookups.command_waits(self.session)
        length, exchange = len(self.session.log()), self.view.exchange
        while True:
            try:
                reply = work()
            except SaveFailed as error:
                self.saved = False
                self.changed()
                await recover(self.app, self.fight, explain(error))
            except BadInput as error:
                self._refuse(error, forcible)
                return False
            else:
                if reply:
                    self.app.tell(render(reply))
                elif echo and not self.app.notice and self.view.exchange == exchange:
                    self._echo_from(length)
                return True

    async def run(self, command: str) -> bool:
        """One line of script."""
        return await self.attempt(partial(self.session.execute, command), command, echo=True)

    def _echo_from(self, first: int) -> None:
        log = self.session.log(self.turn.seat)
        said = filter(None, map(log.line, range(max(first, len(log) - _ECHOED), len(log))))
        self.app.tell(" ".join(each.text for each in said))

    def _refuse(self, error: BadInput, command: str) -> None:
        self.app.warn(explain(error))
        if isinstance(error, Refused) and command and not self.turn.holder:
            self.forcible = command
            self.app.notice += "  " + hints([(self.app.key_of("fight.force"), _("force"))])
