"""The seats, who is connected, and one QR code at a time."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from tracker.i18n import _, explain, render
from tracker.tui import keys, theme
from tracker.tui.kit.boxes import FRAME, Hint, box, footer
from tracker.tui.kit.chooser import Chooser, Chosen
from tracker.tui.kit.page import Page
from tracker.tui.kit.rows import Row, Span, beside, centre, clip_name, line, spread, wrap
from tracker.tui.phones.qr import qr_rows
from tracker.web.address import PortInUse

if TYPE_CHECKING:
    from tracker.tui.phones.serving import Phones
    from tracker.web.server import Invitation, Server

CODE_WIDTH = 43


class PhonesScreen(Page):
    def __init__(self, phones: Phones) -> None:
        super().__init__()
        self._phones = phones
        self._seats: Chooser[Invitation] = Chooser()
        self._done = ""
        """What the last key did."""

    def draw(self, width: int, height: int) -> list[Row]:
        server = self._phones.server
        top: Row = (Span(" "), Span(f" {_('Phones')} ", theme.BANNER), Span(" "))
        if server is None:
            body = self._not_serving(width)
            blank = [()] * (height - len(body) - 2)
            return [top, *body, *blank, footer(self._hints_when_off(), width)]
        seat = self._current(server)
        link = wrap(line(f" {seat.link}", theme.INFO), width)
        room = height - len(link) - 2
        code = qr_rows(seat.link, CODE_WIDTH, room)
        padded = [*[()] * ((room - len(code)) // 2), *code, *[()] * room][:room]
        panel = self._panel(server, seat, min(width - CODE_WIDTH, 60), room)
        hints = [
            ("down", _("next seat")),
            ("c", _("copy link")),
            ("r", _("revoke")),
            ("s", _("stop serving")),
            ("escape", _("back")),
        ]
        return [
            (*top, Span(render(self._phones.announcement))),
            *beside([centre(row, CODE_WIDTH) for row in padded], panel),
            *link,
            footer(hints, width),
        ]

    def press(self, key: str) -> None:
        key, self._done = key.lower(), ""
        if key in ("escape", "q", "p"):
            self.dismiss()
        elif server := self._phones.server:
            self._press_serving(key, server)
        elif key == "s":
            self._phones.start_soon()
        elif key == "n" and isinstance(self._phones.problem, PortInUse):
            self._phones.start_soon(any_port=True)

    def click(self, target: Hashable) -> None:
        if isinstance(target, Chosen):
            self._done = ""
            self._seats.move_to(target.position)

    def _press_serving(self, key: str, server: Server) -> None:
        seat = self._current(server)
        if number := keys.digit(key):
            self._seats.move_to(number - 1)
        elif key in ("enter", "tab", " "):
            self._seats.move_to((self._seats.index + 1) % len(self._seats.items))
        elif key == "r":
            server.revoke(seat.seat)
            self._done = _("The old link is dead. This is the new one.")
        elif key == "c":
            self.app.copy_to_clipboard(seat.link)
            self._done = _("Copied, if this terminal allows it.")
        elif key == "s":
            self.app.run_worker(self._phones.stop())
        else:
            self._seats.press(key)

    def _current(self, server: Server) -> Invitation:
        self._seats.show(server.invitations(), self._seats.index)
        return self._seats.items[self._seats.index]

    def _panel(self, server: Server, seat: Invitation, width: int, height: int) -> list[Row]:
        inner = width - FRAME
        if seat.name:
            advice = _("Show this code to {who}'s player only: it gives his seat.", who=seat.name)
        else:
            advice = _("For a screen that all can see: no controls, and no secrets.")
        notes = [line(advice), line(self._done, theme.GOOD)]
        if len(self._seats.items) == 1:
            notes.append(line(_("No fighter is a player's yet."), theme.WARNING))
        if not server.links.on_disk:
            unsaved = _("The links could not be saved: a restart forgets what changed here.")
            notes.append(line(unsaved, theme.ALARM))
        rows = [row for note in notes if note[0].text for row in wrap(note, inner)]
        about = box(seat.name or _("Table view"), rows, width, max(7, len(rows) + 2))
        room = height - len(about)
        seats = self._seats.draw(lambda each: self._seat_row(each, inner - 2), inner, room - 2)
        position = self._seats.position()
        return [*box(_("Seats"), seats, width, room, active=True, corner=position), *about]

    def _seat_row(self, seat: Invitation, width: int) -> Row:
        number = self._seats.items.index(seat) + 1
        if seat.pages:
            state = Span(f"● {_('online')}" + f" ×{seat.pages}" * (seat.pages > 1), theme.GOOD)
        else:
            state = Span("○", theme.MUTED)
        name = clip_name(seat.name or _("Table view"), width - len(state.text) - 3)
        digit = Span(f"{number} " if number < 10 else "  ", theme.KEY)
        return spread((digit, Span(name)), (state,), width)

    def _not_serving(self, width: int) -> list[Row]:
        problem = self._phones.problem
        if self._phones.starting:
            lines = [line(_("Starting…"))]
        elif problem:
            why = _("Phones cannot join: {why}.", why=explain(problem))
            lines = [line(why, theme.BAD), line(_("The fight goes on without them."))]
        else:
            lines = [line(_("Nothing is served. The links will work again when you start."))]
        rows = [row for each in lines for row in wrap(each, width - FRAME)]
        return box("", rows, width, active=True)

    def _hints_when_off(self) -> list[Hint]:
        problem = self._phones.problem
        hints = [("s", _("try again") if problem else _("start serving"))]
        if isinstance(problem, PortInUse):
            hints.append(("n", _("use another port, with new links")))
        return [*hints, ("escape", _("back"))]
