"""The seats, who is online, and one QR code at a time."""

from __future__ import annotations

from itertools import starmap
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from tracker.i18n import _, explain, render
from tracker.model.text import msg
from tracker.tui import keys
from tracker.tui.bindings import bind
from tracker.tui.screens.base import AppScreen, Foot
from tracker.tui.screens.phones.qr import QrCode
from tracker.web.address import PortInUse

if TYPE_CHECKING:
    from tracker.tui.screens.phones.serving import Phones
    from tracker.web.server import Invitation


class PhonesScreen(AppScreen):
    CSS_PATH = "phones.tcss"
    BINDINGS = [
        bind("phones.back", "escape,q,p", msg("back"), action="dismiss"),
        bind("phones.next", "enter,tab,space", msg("next seat"), priority=True),
        bind("phones.copy", "c", msg("copy link"), msg("Copy this seat's link")),
        bind("phones.revoke", "r", msg("revoke"), msg("Give this seat a new link")),
        bind("phones.serve", "s", msg("start or stop"), msg("Start or stop serving")),
        bind("phones.other_port", "n", msg("use another port, with new links")),
    ]

    def __init__(self, phones: Phones) -> None:
        super().__init__()
        self._phones = phones
        self._invitations: list[Invitation] = []
        self._seats = OptionList(id="seats", classes="pane", markup=False)

    def compose(self) -> ComposeResult:
        yield Static(id="top")
        with Horizontal(id="serving"):
            yield QrCode()
            with Vertical():
                yield self._seats
                yield Static(id="advice", classes="pane")
        yield Static(id="link", markup=False)
        yield Static(id="stopped", classes="pane -active")
        yield Foot()

    def on_mount(self) -> None:
        self._seats.border_title = Content(_("Seats"))
        self._phones.changed.subscribe(self, lambda _nothing: self._show_seats(), immediate=True)
        self._show_seats()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "other_port":
            return isinstance(self._phones.problem, PortInUse)
        return action not in ("next", "copy", "revoke") or bool(self._invitations)

    def on_key(self, event: events.Key) -> None:
        number = keys.digit(event.character)
        if number and number <= len(self._invitations):
            self._seats.highlighted = number - 1
        elif number is not None:
            self.app.warn(_("There is no {n} here.", n=number))

    def on_option_list_option_highlighted(self) -> None:
        self._show_code()

    def action_next(self) -> None:
        self._seats.action_cursor_down()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._current.link)
        self.app.tell(_("Copied, if this terminal allows it."))

    def action_revoke(self) -> None:
        assert self._phones.server
        self._phones.server.revoke(self._current.seat)
        self._show_seats()
        self.app.tell(_("The old link is dead. This is the new one."))

    def action_serve(self) -> None:
        if self._phones.server:
            self.app.run_worker(self._phones.stop())
        else:
            self._phones.start_soon()

    def action_other_port(self) -> None:
        self._phones.start_soon(any_port=True)

    @property
    def _current(self) -> Invitation:
        return self._invitations[self._seats.highlighted or 0]

    def _show_seats(self) -> None:
        server, highlighted = self._phones.server, self._seats.highlighted or 0
        self._invitations = server.invitations() if server else []
        self._seats.set_options(starmap(_seat_row, enumerate(self._invitations, 1)))
        banner = Content.styled(f" {_('Phones')} ", "bold reverse $accent")
        where = render(self._phones.announcement) if server else ""
        self.query_one("#top", Static).update(Content.assemble(banner, " ", where))
        self.query("#serving, #link").set(display=bool(server))
        self.query("#stopped").set(display=not server)
        if server:
            self._seats.highlighted = min(highlighted, len(self._invitations) - 1)
            self._seats.focus()
            self._show_code()
        else:
            self.query_one("#stopped", Static).update(self._why_not_serving())
        self.refresh_bindings()

    def _show_code(self) -> None:
        if not (server := self._phones.server):
            return
        seat, advice = self._current, self.query_one("#advice", Static)
        self.query_one(QrCode).link = seat.link
        self.query_one("#link", Static).update(seat.link)
        if seat.name:
            text = _("Show this code to {who}'s player only: it opens that seat.", who=seat.name)
        else:
            text = _("For a screen that all can see: no controls, and no secrets.")
        notes = [Content(text)]
        if len(self._invitations) == 1:
            notes.append(Content.styled(_("No fighter is a player's yet."), "$warning"))
        if not server.links.on_disk:
            unsaved = _("The links could not be saved: a restart forgets what changed here.")
            notes.append(Content.styled(unsaved, "bold $error"))
        advice.border_title = Content(seat.name or _("Table view"))
        advice.update(Content("\n").join(notes))

    def _why_not_serving(self) -> Content:
        if self._phones.starting:
            return Content(_("Starting…"))
        if problem := self._phones.problem:
            why = _("Phones cannot join: {why}.", why=explain(problem))
            return Content.assemble((why, "$error"), "\n", _("The fight goes on without them."))
        return Content(_("Nothing is served. The links will work again when you start."))


def _seat_row(number: int, seat: Invitation) -> Content:
    online = f" {_('online')}" + f" ×{seat.pages}" * (seat.pages > 1)
    return Content.assemble(
        (f"{number} " if number < 10 else "  ", "bold $accent"),
        ("● ", "$success") if seat.pages else ("○ ", "$muted"),
        seat.name or _("Table view"),
        (online if seat.pages else "", "$success"),
    )
