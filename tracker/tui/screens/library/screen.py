"""The library between two evenings: look an entry up, edit it, rest the party, import and print."""

import os
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tracker.i18n import _, explain
from tracker.library.carry_over import CarryOver
from tracker.library.entries import LibraryEntry
from tracker.library.examples import game_titles
from tracker.library.library import Library
from tracker.model.errors import BadInput
from tracker.model.names import clean
from tracker.model.text import msg
from tracker.tui.bindings import bind
from tracker.tui.flows import Cancelled, flow
from tracker.tui.screens.base import AppScreen, Foot
from tracker.tui.screens.library import entry_actions, transfers
from tracker.tui.screens.library.finder import Finder, NewSheet
from tracker.tui.screens.library.parts import SearchInput, hints_for
from tracker.tui.screens.library.preview import preview

_FAULTS_SHOWN = 20
_TALL = 36


class LibraryScreen(AppScreen):
    CSS_PATH = "library.tcss"
    AUTO_FOCUS = "SearchInput"
    BINDINGS = [
        bind("library.open", "enter", msg("open"), msg("Open this entry"), priority=True),
        bind(
            "library.menu",
            "right",
            msg("menu"),
            msg("Rest, copy, print or delete this entry"),
            priority=True,
        ),
        bind(
            "library.next_game",
            "tab",
            msg("next game"),
            msg("Show the next game's library"),
            action="game(1)",
        ),
        bind("library.last_game", "shift+tab", msg("previous game"), action="game(-1)", show=False),
        bind(
            "library.import",
            "ctrl+o",
            msg("import"),
            msg("Import a spreadsheet, a file or pasted rows"),
            show=False,
        ),
        bind("library.back", "escape", msg("back")),
        bind(
            "library.export",
            "ctrl+s",
            msg("export"),
            msg("Export to CSV, or print sheets"),
            show=False,
        ),
        bind("library.delete", "delete", msg("delete"), msg("Delete this entry"), priority=True),
        bind(
            "library.restore",
            "ctrl+r",
            msg("bring back"),
            msg("Bring back a deleted entry"),
            show=False,
        ),
    ]

    def __init__(self, library: Library, system: str) -> None:
        super().__init__()
        self._library = library
        self._unheard = CarryOver(library).catch_up()
        self._shelf = library.shelf(system)
        self._finder = Finder(self._shelf, _("Search"), counts=False)
        self._heading, self._preview, self._faults = Static(id="heading"), Static(), Static()

    @property
    def _entry(self) -> LibraryEntry | None:
        current = self._finder.current
        return current if isinstance(current, LibraryEntry) else None

    def compose(self) -> ComposeResult:
        yield self._heading
        with Horizontal():
            yield self._finder
            with Vertical():
                yield VerticalScroll(self._preview, id="preview", classes="pane", can_focus=False)
                yield VerticalScroll(self._faults, id="faults", classes="pane", can_focus=False)
        yield Static(id="more-keys")
        yield Foot()

    def on_mount(self) -> None:
        self.query_one("#faults").border_title = Content(_("To look at"))
        more = ("library.import", "library.export", "library.restore")
        self.query_one("#more-keys", Static).update(hints_for(self.keys_by_id(), more))
        self._show_shelf()
        self.watch(self.app, "app_focus", self._back_in_the_window, init=False)

    def _back_in_the_window(self, focused: bool) -> None:
        """The GM may come from an editor, or from a fight in another window."""
        if focused and self.is_active:
            self._unheard += CarryOver(self._library).catch_up()
            self._read_again()

    def on_finder_moved(self) -> None:
        item, entry = self._finder.current, self._entry
        lines = preview(self._shelf, item, options=self.app.size.height >= _TALL)
        if not entry or entry.kind != "bestiary":
            where = entry.path if entry else self._library.folder
            lines += [Content(), Content.styled(clean(str(where)), "$muted")]
        self._preview.update(Content("\n").join(lines))
        self.query_one("#preview").border_title = Content(entry.name if entry else "")

    def on_finder_chosen(self) -> None:
        self.action_open()

    def on_search_input_rows_pasted(self, message: SearchInput.RowsPasted) -> None:
        self._change(
            partial(transfers.import_rows, self._library, self._shelf.game.id, message.text)
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Inside the search text, the right arrow and Del edit that text."""
        search = self._finder.search
        return action not in ("menu", "delete") or (
            search.cursor_at_end and not search.selected_text
        )

    def action_open(self) -> None:
        if isinstance(item := self._finder.current, NewSheet):
            self._change(partial(entry_actions.new_sheet, self._library, self._shelf.game, item))
        else:
            self._on_entry(entry_actions.open_entry)

    def action_menu(self) -> None:
        self._on_entry(entry_actions.offer_menu)

    def action_delete(self) -> None:
        self._on_entry(entry_actions.delete_if_sure)

    def action_restore(self) -> None:
        self._change(partial(entry_actions.restore, self._library, self._shelf.game.id))

    def action_import(self) -> None:
        self._change(partial(transfers.import_fighters, self._library, self._shelf.game.id))

    def action_export(self) -> None:
        self._change(partial(transfers.export, self._library, self._shelf.game.id))

    def action_game(self, step: int) -> None:
        systems = list(game_titles())
        self._read_again(systems[(systems.index(self._shelf.game.id) + step) % len(systems)])

    def action_back(self) -> None:
        if self._finder.search.value:
            self._finder.clear()
        else:
            self.app.back()

    def _on_entry(self, action: entry_actions.Action) -> None:
        if entry := self._entry:
            self._change(partial(entry_actions.on_fresh_entry, action, self._library, entry))

    @flow
    async def _change(self, work: entry_actions.Work) -> None:
        """Run a flow, then show the library as it is, with the cursor on what the flow made."""
        self._unheard += CarryOver(self._library).catch_up()
        try:
            outcome = await work()
        except (BadInput, Cancelled):
            self._read_again()
            raise
        self._read_again(outcome.entry.system if outcome.entry else None)
        if outcome.entry:
            self._finder.clear(outcome.entry)
        if outcome.notice:
            self.app.tell(outcome.notice)

    def _read_again(self, system: str | None = None) -> None:
        self._shelf = self._library.shelf(system or self._shelf.game.id)
        self._finder.show(self._shelf)
        self._show_shelf()

    def _show_shelf(self) -> None:
        games = (
            Content.styled(title, "bold $accent" if system == self._shelf.game.id else "$muted")
            for system, title in game_titles().items()
        )
        self._heading.update(
            Content.assemble((_("Library"), "bold"), "   ", Content(" · ").join(games))
        )
        faults = dict.fromkeys(clean(explain(e)) for e in (*self._unheard, *self._shelf.faults))
        inside = str(self._library.folder) + os.sep
        lines = [f"! {each.removeprefix(inside)}" for each in list(faults)[:_FAULTS_SHOWN]]
        self._faults.update(Content.styled("\n".join(lines), "$warning"))
        self.query_one("#faults").display = bool(lines)
