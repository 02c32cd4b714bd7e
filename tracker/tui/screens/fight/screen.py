"""The fight screen. It shows the session's views, and turns keys and clicks into flows."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region

from tracker.i18n import _, render
from tracker.model.text import msg
from tracker.session import lookups
from tracker.tui.bindings import bind, pressing
from tracker.tui.commands import PaletteEntry
from tracker.tui.dialogs import Dialog
from tracker.tui.flows import start_flow
from tracker.tui.keys import digit
from tracker.tui.screens.base import AppScreen, Foot
from tracker.tui.screens.fight.answering import Answering
from tracker.tui.screens.fight.dialogs.saving import recover
from tracker.tui.screens.fight.flows import fixing, looking, numbers
from tracker.tui.screens.fight.palette import fight_entries
from tracker.tui.screens.fight.phone_link import link_phones, serve_from_the_start
from tracker.tui.screens.fight.question_box import Curtain, QuestionBox
from tracker.tui.screens.fight.recap import Recap
from tracker.tui.screens.fight.shortcuts import FOR_PLAYERS, SHORTCUTS
from tracker.tui.screens.fight.table import Table
from tracker.tui.widgets import messages
from tracker.tui.widgets.banner import Banner
from tracker.tui.widgets.board import Board

if TYPE_CHECKING:
    from tracker.tui.screens.phones import Phones
    from tracker.workspace.fights import OpenFight

Work = Callable[[], Awaitable[object]]


class FightScreen(AppScreen, inherit_bindings=False):
    DEFAULT_CSS = """
    FightScreen.-curtained {
        & > Banner, & > Board, & > Foot { display: none; }
        & > Curtain { display: block; }
    }
    """
    AUTO_FOCUS = ""
    BINDINGS = [
        *(shortcut.binding for shortcut in SHORTCUTS.values()),
        # The keys of the question box. Digits are read in `on_key`.
        Binding("enter", "enter", show=False),
        Binding("escape", "escape", show=False),
        Binding("tab", "tab(1)", show=False),
        Binding("shift+tab", "tab(-1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        bind("fight.step_back", "backspace", msg("step back"), show=False),
        bind("fight.roll_die", "r", msg("roll the die"), show=False),
        bind("fight.scene", "right,left", msg("scene"), msg("Who fights whom"), show=False),
        bind("fight.phones", "p", msg("phones"), msg("Seat players by phone"), show=False),
    ]

    def __init__(self, fight: OpenFight, serve: str | None = None) -> None:
        super().__init__()
        self.table = Table(self.app, fight, self._follow)
        self.phones: Phones | None = None
        self._serve = serve
        self._answering = Answering(self.table)
        self._banner, self._box = Banner(), QuestionBox()
        self._board, self._curtain = Board(self._box), Curtain(classes="pane -active")
        self._recap = Recap(fight)
        self._hands = "", False
        self._stale = False

    def compose(self) -> ComposeResult:
        yield from (self._banner, self._board, self._curtain, self._recap, Foot())

    def on_mount(self) -> None:
        fight = self.table.fight
        fight.session.listeners.append(self._acted)
        self._follow()
        self._show()
        if fight.notice and not fight.writable:
            self._start(partial(recover, self.app, fight, render(fight.notice)))
        elif fight.notice:
            self.app.warn(render(fight.notice))
        if self._serve is not None:
            self.run_worker(serve_from_the_start(self, self._seating(), self._serve))

    async def on_unmount(self) -> None:
        self.table.session.listeners.remove(self._acted)
        if self.phones:
            await self.phones.stop()

    def dialog_area(self) -> Region:
        return self._box.region

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        turn, name = self.table.turn, parameters[0] if action == "start" else action
        if turn.curtained:  # nobody can tell whose hands a key comes from
            return name in ("enter", "hot_seat")
        return not turn.holder or name in FOR_PLAYERS

    def palette_entries(self) -> Iterator[PaletteEntry]:
        return fight_entries(self.table, self._start, super().palette_entries())

    def on_key(self, event: events.Key) -> None:
        self._recap.put_away()
        if (number := digit(event.character)) is not None:
            event.stop()
            self._answer(partial(self._answering.prompt.digit, number))

    def on_paste(self) -> None:
        self.app.warn(_("Pasted text is never taken for keys. Open a field first."))

    def action_start(self, name: str) -> None:
        shortcut = SHORTCUTS[name]
        if not shortcut.keeps_marking:
            self.table.selection.marking = False
        self._start(partial(shortcut.flow, self.table), keeps_force=name == "force")

    def fix(self, exchange: int) -> None:
        """Start a correction at that exchange, as the replay and a double click in the log do."""
        if not self.table.turn.holder:
            self._start(partial(fixing.fix, self.table, exchange))

    def action_enter(self) -> None:
        turn = self.table.turn
        if turn.curtained:
            self.table.selection.release()  # or a player could act on whom the GM had selected
            turn.holder = turn.taker
            self._follow()
        else:
            self._answer(self._answering.prompt.enter)

    def action_roll_die(self) -> None:
        self._answer(self._answering.prompt.roll)

    def action_tab(self, step: int) -> None:
        self._start(partial(self._answering.prompt.tab, step), keeps_force=True)

    def action_step_back(self) -> None:
        if self._answering.prompt.typed or self.table.selection.marking:
            self.action_escape()
        else:
            self._answer(partial(self.table.attempt, self.table.play.step_back))

    def action_escape(self) -> None:
        if self._answering.prompt.typed:
            self._answering.prompt.typed = self._answering.prompt.typed[:-1]
        else:
            self.table.selection.marked, self.table.selection.marking = frozenset(), False
        self.table.forcing = self._board.scene_open = False
        self._redraw()

    def action_page(self, step: int) -> None:
        pane = self._box.result if self.table.turn.result else self._board.log_pane
        if step > 0:
            pane.scroll_page_down()
        else:
            pane.scroll_page_up()

    def action_scene(self) -> None:
        self._board.scene_open = not self._board.scene_open

    def action_phones(self) -> None:
        self._seating().show()

    def _answer(self, work: Work) -> None:
        if self._answering.accepts():
            self._start(work)

    def _start(self, work: Work, *, keeps_force: bool = False) -> None:
        """`f` forces what was refused just before it, or the digit just after it."""
        self._recap.put_away()

        async def run() -> None:
            if not keeps_force:
                self.table.forcible = ""
            try:
                await work()
            finally:
                self.table.forcing &= keeps_force
                self._redraw()

        start_flow(self, run)

    # Clicks

    def on_chosen(self, message: messages.Chosen) -> None:
        self.app.simulate_key(str(message.digit))

    def on_question_box_number_clicked(self, message: QuestionBox.NumberClicked) -> None:
        self._answer(partial(self._answering.prompt.take, message.value))

    def on_fighter_clicked(self, message: messages.FighterClicked) -> None:
        selection = self.table.selection
        if self.table.turn.holder:
            return
        if message.toggle or selection.marking:
            selection.toggle([message.fighter])
        elif message.fighter == selection.selected and not selection.marked:
            self.action_start("sheet")
        else:
            selection.select(message.fighter)
        self._redraw()

    def on_track_clicked(self, message: messages.TrackClicked) -> None:
        if not self.table.turn.holder:
            self.table.selection.select(message.fighter)
            self._start(partial(numbers.set_track, self.table, message.track))

    def on_line_clicked(self, message: messages.LineClicked) -> None:
        if line := self.table.session.log().line(message.index):
            self.fix(line.exchange)

    def on_rule_clicked(self, message: messages.RuleClicked) -> None:
        self._start(partial(looking.rules, self.table, message.rule))

    def on_stepped(self, message: messages.Stepped) -> None:
        if not self.table.turn.holder:
            self.action_start("next" if message.step > 0 else "previous")

    # Following the session

    def _acted(self) -> None:
        """After each action, the GM's or a phone's."""
        self.table.saved = True
        seat = lookups.last_seat(self.table.session)
        name = self.table.view.name(seat)
        self._follow(_("{who} has answered by phone.", who=name) if seat else "")

    def _follow(self, outside_cause: str = "") -> None:
        turn = self.table.turn
        online = self.phones.online if self.phones else frozenset()
        self._answering.follow(online, outside_cause, in_sight=self.is_active)
        while turn.curtained and turn.holder and isinstance(self.app.screen, Dialog):
            self.app.screen.dismiss(None)
        if self._hands != (turn.holder, turn.curtained):
            self._hands = turn.holder, turn.curtained
            self.refresh_bindings()
        self._redraw()

    def on_screen_resume(self) -> None:
        self._answering.guard.come_into_sight()
        self._redraw()

    def _redraw(self) -> None:
        """The prompt changes at once, and the widgets once the present key has been dealt with."""
        self._answering.renew_prompt(in_sight=self.is_active)
        if not self._stale:
            self._stale = True
            self.call_later(self._show)

    def _show(self) -> None:
        table, turn, self._stale = self.table, self.table.turn, False
        self.set_class(turn.curtained, "-curtained")
        if turn.curtained:
            self._curtain.draw_for(turn.view.name(turn.taker))
            return
        self._banner.view, self._banner.status = turn.view, self._status()
        self._banner.heading = turn.result[0].text if turn.result else ""
        self._box.look = look = self._answering.prompt.whole_look()
        self._board.result_open = bool(look.result)
        selection = table.selection
        self._board.show(table.session, turn.seat, turn.view, selection.selected, selection.marked)

    def _status(self) -> Content:
        parts = [Content.styled(_("hot seat"), "$secondary")] if self.table.turn.hot_seat else []
        if self.phones and self.phones.status:
            served = Content.styled(self.phones.status, "$primary")
            parts.append(pressing(self.app.key_of("fight.phones"), served))
        saved = (_("saved"), "$muted") if self.table.saved else (_("NOT SAVED"), "bold $error")
        return Content.styled(" · ", "$muted").join([*parts, Content.assemble(saved)])

    def _seating(self) -> Phones:
        came_or_went = partial(self._follow, _("A phone has joined or left."))
        self.phones = self.phones or link_phones(self, self.table.fight, came_or_went)
        return self.phones
