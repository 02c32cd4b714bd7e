"""The GM's side of the table: what he has selected and opened, and where each key goes.

There is no Textual here. A key is read, saved and answered before the next one is looked at.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import partial
from typing import TYPE_CHECKING, Protocol

from tracker.i18n import _, explain, render
from tracker.model.errors import BadInput, Refused, SaveFailed
from tracker.model.text import Msg
from tracker.session.play import Play
from tracker.session.session import Session
from tracker.session.views import GM, FighterView, Line, Seat
from tracker.tui import theme
from tracker.tui.fight import quick_keys, shortcuts
from tracker.tui.fight.bookmark import Bookmark
from tracker.tui.fight.modes.base import Mode
from tracker.tui.fight.modes.disk_refused import DiskRefused
from tracker.tui.fight.modes.hot_seat import Curtain
from tracker.tui.fight.modes.pauses import Halted, Ready, Result
from tracker.tui.fight.modes.picks import Picking
from tracker.tui.fight.modes.questions import Choosing, Numbering, Offers, Rolling
from tracker.tui.fight.pictures import Pictures
from tracker.tui.keys import digit
from tracker.tui.kit.rows import Row, line
from tracker.tui.panes.cells import TrackOf
from tracker.tui.panes.combatants import RuleOf
from tracker.tui.panes.log import LogPane
from tracker.tui.panes.roster import FighterAt, in_order

if TYPE_CHECKING:
    from tracker.session.views import QuestionView
    from tracker.workspace.fights import OpenFight

_ASKING: dict[str, Callable[[Table, QuestionView], Mode]] = {
    "pick": Picking,
    "offers": Offers,
    "choice": Choosing,
    "number": Numbering,
    "die": Rolling,
}
_ECHOED = 4


class Host(Protocol):
    """What lies beyond the fight screen."""

    def show_odds(self, fighter_id: str) -> None: ...
    def show_phones(self) -> None: ...
    def show_replay(self) -> None: ...
    def show_aftermath(self) -> None: ...
    def library_names(self) -> list[str]: ...
    def go_home(self) -> None: ...
    def quit(self) -> None: ...


class Table:
    host: Host
    session: Session
    play: Play

    def __init__(self, fight: OpenFight, host: Host) -> None:
        self.fight, self.host = fight, host
        self.session = fight.session
        self.play = Play(self.session)
        self.view = self.session.view()
        self.log = self.session.log()
        self.log_pane = LogPane(self.log)
        self.pictures = Pictures(self.session)
        self.stack: list[Mode] = []
        """What is open on top of the question."""
        self.selected = ""
        self.notice: Row = ()
        """It takes the footer's place until the next key."""
        self.result: list[Line] | None = None
        self.refused: dict[str, str] = {}
        """Why a fighter's digit was refused, to say it again when his turn comes back."""
        self.history: list[str] = []
        self.last_dice = "1d20"
        self.saved = fight.writable
        self.forcing = False
        self.hot_seat = False
        self.holder = ""
        """In hot seat, the fighter whose player has the keyboard."""
        self._forcible = ""
        self._chosen = False
        self._bookmark = Bookmark(fight.path)
        self._read_up_to = -1 if self._bookmark.unread else self.view.exchange
        self._asked: object = None
        self._answering: Mode = Ready(self)
        self.follow()
        if fight.notice and not fight.writable:
            self.open(DiskRefused(self, render(fight.notice), lambda: None))
        elif fight.notice:
            self.warn(render(fight.notice))

    # What is in front of the GM

    @property
    def mode(self) -> Mode:
        return self.stack[-1] if self.stack else self._answering

    @property
    def seat(self) -> Seat:
        return Seat(fighter=self.holder) if self.holder else GM

    @property
    def fighter(self) -> FighterView | None:
        return self.view.fighter(self.selected)

    def digit_of(self, fighter_id: str) -> int:
        """In a fight of ten or fewer, a fighter has the same digit in every list: his row's."""
        ids = [each.id for each in in_order(self.view)]
        return ids.index(fighter_id) + 1 if len(ids) <= 10 and fighter_id in ids else 0

    # Keys and clicks

    def press(self, key: str) -> None:
        self.notice = ()
        if key.lower() != "f":
            self._forcible = ""
        if not self.stack and (digit(key) is not None or key in ("enter", "backspace")):
            self._chosen = False
        if not self.mode.press(key):
            if key == "escape" and self.stack:
                self.stack.pop()
            elif key in ("pageup", "pagedown"):
                self.log_pane.scroll(-2 if key == "pageup" else 2)
            elif not self.stack or key == "?":
                shortcuts.run_shortcut(self, key)
        if key.lower() not in ("f", "tab"):
            self.forcing = False
        self._ask()

    def click(self, target: Hashable) -> None:
        self.notice, self._forcible = (), ""
        if not self.mode.click(target) and not self.holder:
            match target:
                case FighterAt(fighter) if not self.stack:
                    if fighter == self.selected:
                        shortcuts.run_shortcut(self, "i")
                    self.select(fighter)
                case TrackOf(fighter, track) if not self.stack:
                    self.select(fighter)
                    quick_keys.set_track(self, fighter, track)
                case RuleOf(rule):
                    shortcuts.show_help(self, rule)
        self._ask()

    def open(self, mode: Mode) -> None:
        self.stack.append(mode)

    def close(self, mode: Mode) -> None:
        if mode in self.stack:
            self.stack.remove(mode)

    def move(self, step: int) -> None:
        ids = [each.id for each in in_order(self.view)]
        if self.selected in ids and not self.holder:
            self.select(ids[(ids.index(self.selected) + step) % len(ids)])

    def select(self, fighter_id: str) -> None:
        """The selection follows the question, but one that the GM made stays until he answers."""
        self.selected, self._chosen = fighter_id, True

    def tell(self, text: str) -> None:
        self.notice = line(text, theme.INFO)

    def warn(self, text: str) -> None:
        self.notice = line(f"! {text[:1].upper()}{text[1:]}", theme.WARNING)

    # Acting on the fight

    def attempt(self, work: Callable[[], Msg | None], forcible: str = "") -> bool:
        """Every change goes through here. `forcible` is the command that `f` would then force."""
        try:
            reply = work()
        except SaveFailed as error:
            self.saved = False
            self.open(DiskRefused(self, explain(error), partial(self.attempt, work, forcible)))
            return False
        except BadInput as error:
            self.warn(explain(error))
            if isinstance(error, Refused) and forcible and not self.holder:
                self._forcible = forcible
                self.notice += line("  f ", theme.KEY, "f") + line(_("force"), theme.MUTED, "f")
            return False
        if reply:
            self.tell(render(reply))
        return True

    def run(self, command: str) -> bool:
        """One line of script. Where the log is out of sight, its last lines are the answer."""
        log = self.log
        length, exchange = len(log), self.view.exchange
        done = self.attempt(partial(self.session.execute, command), forcible=command)
        if done and not self.notice and len(log) > length and self.view.exchange == exchange:
            said = filter(None, map(log.line, range(max(length, len(log) - _ECHOED), len(log))))
            self.tell(" ".join(each.text for each in said))
        return done

    def force(self) -> None:
        """Force the command that was just refused, or else the option about to be chosen."""
        command, self._forcible = self._forcible, ""
        if command:
            self.run(f"force {command}")
        elif not self.holder:
            self.forcing = not self.forcing
            if self.forcing:
                self.tell(_("The next digit is taken even if the rules refuse it."))

    def dismiss_result(self) -> None:
        self.result, self._read_up_to = None, self.view.exchange

    def recall_result(self) -> None:
        self._read_up_to = -1
        self.follow()

    def toggle_hot_seat(self) -> None:
        self.hot_seat = not self.hot_seat
        self.hand_to("")
        on = _("Hot seat: players pass the keyboard and pick unseen")
        self.tell(on if self.hot_seat else _("Hot seat is off."))

    def hand_to(self, fighter_id: str) -> None:
        self.holder, self.selected = fighter_id, fighter_id or self.selected
        self.log = self.session.log(self.seat)
        self.log_pane = LogPane(self.log)
        self.follow()

    # Following the session

    def follow(self) -> None:
        """After each action, the GM's or a phone's. What he has open stays open."""
        before, self.view = self.view, self.session.view(self.seat)
        view, self.log_pane.back = self.view, 0
        if view.exchange != before.exchange or view.phase == "question":
            self.result = None
            self.refused.clear()
        self._read_up_to = min(self._read_up_to, view.exchange)
        if view.exchange > self._read_up_to:
            self.result = self.log.result() or self.result
        self._ask()

    def _ask(self) -> None:
        """Put the mode for the open question at the bottom of the stack, unless it is there."""
        view, taker = self.view, self._taker()
        question = None if self.result or taker != self.holder else view.question
        asked = (question, view.phase, self.result, taker, self.holder)
        if self.fighter is None:
            self.selected = next((each.id for each in in_order(view)), "")
        if asked == self._asked or self._answering.half_typed:
            return
        self._asked = asked
        self._bookmark.keep(unread=bool(self.result))
        if taker != self.holder:
            self.stack = [mode for mode in self.stack if not self.holder]
            self._answering = Curtain(self, taker)
        elif self.result:
            self._answering = Result(self, self.result)
        elif question:
            self._answering = _ASKING[question.kind](self, question)
            if question.fighter and not (self.stack or self._chosen):
                self.selected = question.fighter
        else:
            self._answering = Halted(self) if view.phase == "halted" else Ready(self)

    def _taker(self) -> str:
        """Who should have the keyboard: in hot seat, the player whose pick it is."""
        if not self.hot_seat or self.result:
            return ""
        view = self.session.view()
        players = (each.id for each in view.fighters if each.player)
        turn = view.waiting_for[0] if view.phase == "picks" else ""
        return turn if turn in players else ""
