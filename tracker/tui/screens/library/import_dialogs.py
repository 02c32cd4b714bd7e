"""The two dialogs of an import: a place to paste rows, and the preview of what would change."""

from collections import Counter
from collections.abc import Callable

from msgspec import Struct
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tracker.i18n import _, explain
from tracker.importing.incoming import Incoming, Kind
from tracker.library.bulk import Planned, plan_import
from tracker.library.entry_files import plain_game
from tracker.library.forms import as_text
from tracker.library.library import Library
from tracker.library.tables import only, without
from tracker.model.errors import BadInput, Faults
from tracker.model.fighter import Data
from tracker.model.names import clean
from tracker.model.text import msg
from tracker.reading.french_keys import spellings
from tracker.tui.bindings import bind
from tracker.tui.dialogs import Dialog

Reader = Callable[[Library, str | None, Kind | None], Incoming]
_MOST_LISTED = 300


class PasteDialog(Dialog[str]):
    """It answers the next paste, with its tabs and line ends, which an Input would not keep."""

    def __init__(self) -> None:
        super().__init__(_("Pasted rows"))

    def body(self) -> ComposeResult:
        advice = _("Copy the rows in your spreadsheet, with their headers, and paste them here.")
        yield Static(advice, markup=False)

    def on_paste(self, event: events.Paste) -> None:
        self.dismiss(event.text)


class Agreed(Struct, frozen=True):
    system: str
    tables: list[Data]
    update: bool


class ImportDialog(Dialog[Agreed]):
    """Nothing is written until Enter, and then all of it or none."""

    DEFAULT_CSS = """
    ImportDialog #totals { text-style: bold; margin-bottom: 1; }
    ImportDialog #rows { text-wrap: nowrap; text-overflow: ellipsis; }
    """
    BINDINGS = [
        bind("import.done", "enter", msg("import"), priority=True),
        bind("import.kind", "c", msg("PCs or NPCs")),
        bind("import.update", "u", msg("update or not")),
    ]

    def __init__(self, library: Library, system: str, read: Reader) -> None:
        super().__init__(_("Import"))
        self.add_class("-tall")
        self._library, self._system, self._read = library, system, read
        self._kind: Kind | None = None
        self._update = False
        self._plan: list[Planned] = []
        self._agreed: Agreed | None = None
        self._totals, self._notes, self._rows = Static(id="totals"), Static(), Static(id="rows")

    def body(self) -> ComposeResult:
        yield self._totals
        yield VerticalScroll(self._notes, self._rows)

    def on_mount(self) -> None:
        self._review()

    def action_done(self) -> None:
        if self._agreed:
            self.dismiss(self._agreed)
        else:
            self.app.warn(_("Nothing can be imported until these faults are mended."))

    def action_kind(self) -> None:
        characters = any(each.kind == "character" for each in self._plan)
        self._kind = (
            "npcs" if (self._kind == "characters" if self._kind else characters) else "characters"
        )
        self._review()

    def action_update(self) -> None:
        self._update = not self._update
        self._review()

    def _review(self) -> None:
        try:
            incoming = self._incoming()
            self._plan = plan_import(
                self._library, incoming.system, incoming.tables, update=self._update
            )
        except BadInput as error:
            faults = error.faults if isinstance(error, Faults) else [error]
            self._agreed, self._plan = None, []
            self._totals.update(
                Content(_("Nothing can be imported until these faults are mended."))
            )
            self._notes.update(
                Content.styled("\n".join(f"✗ {clean(explain(e))}" for e in faults), "$error")
            )
        else:
            self._agreed = Agreed(incoming.system, incoming.tables, self._update)
            self._totals.update(Content(self._totals_of(incoming.system)))
            self._notes.update(
                Content.styled("\n".join(f"! {clean(e)}" for e in incoming.notes), "$warning")
            )
        self._notes.display = not self._agreed or bool(incoming.notes)
        width = min(24, max((len(each.name) for each in self._plan), default=0))
        rows = [_row(each, width) for each in self._plan[:_MOST_LISTED]]
        if len(self._plan) > _MOST_LISTED:
            rows.append(Content(_("and {n} more", n=len(self._plan) - _MOST_LISTED)))
        self._rows.update(Content("\n").join(rows))

    def _incoming(self) -> Incoming:
        """For the game on the screen, unless the files only make sense for another."""
        try:
            return self._read(self._library, self._system, self._kind)
        except BadInput as error:
            try:
                return self._read(self._library, None, self._kind)
            except BadInput:
                raise error from None

    def _totals_of(self, system: str) -> str:
        actions = Counter(each.action for each in self._plan)
        return _(
            "{game}: {new} new, {updated} updated, {kept} left as they are",
            game=plain_game(system).title,
            new=actions["add"],
            updated=actions["update"],
            kept=actions["kept"] + actions["same"],
        )


def _row(planned: Planned, width: int) -> Content:
    word, style = {
        "add": ("+ " + _("new"), "$success"),
        "update": ("~ " + _("updated"), "$warning"),
        "kept": ("≠ " + _("differs"), "$warning"),
        "same": ("= " + _("same"), "$muted"),
    }[planned.action]
    keys = (
        only(planned.table, *planned.changed)
        if planned.entry
        else without(planned.table, "name", "player")
    )
    keys = {spellings([key])[0]: value for key, value in keys.items()}
    kind = _("PC") if planned.kind == "character" else _("NPC")
    name = Content(planned.name).truncate(width, ellipsis=True, pad=True)
    return Content.assemble(
        (f"{word:<13}", style), name, (f" {kind:<4}", "$primary"), (as_text(keys), "$muted")
    )
