"""The encounter builder: the library on the left, the fight being prepared on the right."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tracker.i18n import _, explain, render
from tracker.library.carry_over import CarryOver
from tracker.library.draft import Draft
from tracker.library.entries import LibraryEntry
from tracker.library.sheet_forms import fighter_form, settings_form
from tracker.model.errors import BadInput
from tracker.model.fighter import Data
from tracker.model.names import clean
from tracker.model.text import joined, msg
from tracker.tui.dialogs.export import written_to
from tracker.tui.dialogs.form import FormDialog
from tracker.tui.flows import ask, flow
from tracker.tui.screens.base import AppScreen, Foot
from tracker.tui.screens.builder import questions, saving
from tracker.tui.screens.builder.difficulty import DifficultyPane
from tracker.tui.screens.builder.keys import (
    BINDINGS,
    ENCOUNTER_KEYS,
    ROW_KEYS,
    SEARCH_ACTIONS,
    SHARED_ACTIONS,
)
from tracker.tui.screens.builder.lineup import Lineup
from tracker.tui.screens.library.finder import Finder
from tracker.tui.screens.library.parts import hints_for
from tracker.tui.screens.library.preview import fighter_preview, preview
from tracker.tui.screens.library.resting import choose_rest
from tracker.workspace.starting import start_draft


class BuilderScreen(AppScreen):
    CSS_PATH = "builder.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (130, "-wide")]
    AUTO_FOCUS = ""
    BINDINGS = list(BINDINGS)

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft = draft
        self._unheard = CarryOver(draft.library).catch_up()
        draft.refresh()
        self._typed: set[str] = set()
        """The names of those whose form was filled in."""
        self._leaving = False
        self._finder = Finder(draft.shelf, _("Add"), counts=True)
        self._lineup, self._difficulty = Lineup(), DifficultyPane()
        self._heading, self._preview = Static(id="heading"), Static()

    @property
    def _searching(self) -> bool:
        return self.focused is not self._lineup or not self.draft.rows

    @property
    def _index(self) -> int:
        return self._lineup.highlighted or 0

    def compose(self) -> ComposeResult:
        advice = _("Choose your party on the left, then its foes. Enter adds each of them.")
        yield self._heading
        with Container(id="panes"):
            yield self._finder
            with Vertical(id="encounter", classes="pane") as pane:
                pane.border_title = Content(_("Encounter"))
                yield Static(advice, id="advice", classes="about", markup=False)
                yield self._lineup
            yield VerticalScroll(self._preview, id="preview", classes="pane", can_focus=False)
            yield self._difficulty
        yield Static(id="row-keys")
        yield Foot()

    def on_mount(self) -> None:
        self._changed()
        self._focus(search=len(self.draft.sides) < 2)
        for fault in (*self._unheard, *self.draft.shelf.faults)[:1]:
            self.app.warn(explain(fault))
        self._settle_differences()
        self.watch(self.app, "app_focus", self._back_in_the_window, init=False)

    def on_resize(self, event: events.Resize) -> None:
        self.call_after_refresh(self._show_preview)

    def _back_in_the_window(self, focused: bool) -> None:
        if focused and self.is_active:
            before = self.draft.shelf.entries
            self.draft.refresh()
            if self.draft.shelf.entries != before:
                self._finder.show(self.draft.shelf)
                self._changed()

    def on_descendant_focus(self) -> None:
        self._show_preview()

    def on_finder_moved(self) -> None:
        self._show_preview()

    def on_finder_chosen(self) -> None:
        self.action_take()

    def on_option_list_option_highlighted(self) -> None:
        self._show_preview()

    def on_option_list_option_selected(self) -> None:
        self.action_edit()

    def on_search_input_rows_pasted(self) -> None:
        self.app.warn(_("To import rows, paste them in the library screen."))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in SEARCH_ACTIONS:
            return self._searching and (action == "take" or bool(self.draft.rows))
        if action == "preset" and not self.draft.shelf.game.presets:
            return False
        if action == "differences" and not any(row.differs for row in self.draft.rows):
            return False
        return action in SHARED_ACTIONS or not self._searching

    def interrupt(self) -> None:
        """Ctrl+C asks about unsaved sheets first. A second Ctrl+C quits."""
        if self._leaving:
            self.app.exit()
        else:
            self._leave(self.app.exit)

    # The search

    @flow
    async def action_take(self) -> None:
        draft, item, count = self.draft, self._finder.current, self._finder.count
        if isinstance(item, LibraryEntry):
            self._changed(draft.take(item, count))
            self._finder.clear()
            if item.kind == "encounter":
                self._focus(search=False)
                self._settle_differences()
        elif item:
            side = draft.side_for(item.player)
            table = {"name": item.name, "side": side, "player": item.player, "count": count}
            await self._fill_in(item.title, table, lambda typed: draft.add(typed, adds_up=False))

    def action_to_lineup(self) -> None:
        self._focus(search=False)

    def action_back(self) -> None:
        if self._searching and self._finder.search.value:
            self._finder.clear()
        elif self._searching and len(self.draft.sides) > 1:
            self._focus(search=False)
        else:
            self._leave(self.dismiss, drops_draft=not self.draft.waits)

    # The encounter

    def action_search(self) -> None:
        self._focus(search=True)

    @flow
    async def action_edit(self) -> None:
        index, row = self._index, self.draft.rows[self._index]
        await self._fill_in(
            clean(row.name), row.table, lambda typed: self.draft.rewrite(index, typed)
        )

    @flow
    async def action_count(self, step: int) -> None:
        self.draft.set_count(self._index, self.draft.rows[self._index].count + step)
        self._changed()

    def action_remove(self) -> None:
        name = clean(self.draft.rows[self._index].name)
        self.draft.remove(self._index)
        self._changed()
        self.app.tell(_("{name} is removed; u undoes it.", name=name))

    def action_hide(self) -> None:
        hidden = self.draft.rows[self._index].table.get("hidden")
        self._changed(self.draft.set(self._index, hidden=not hidden))

    @flow
    async def action_side(self) -> None:
        self._changed(await questions.choose_side(self.draft, self._index))

    @flow
    async def action_autopilot(self) -> None:
        await questions.choose_autopilot(self.draft, self._index)
        self._changed()

    @flow
    async def action_rest(self) -> None:
        self.draft.rest(await choose_rest(_("Rest the party")))
        self._changed()

    @flow
    async def action_settings(self) -> None:
        form = settings_form(self.draft)
        self.draft.set_top(await ask(FormDialog(_("Title and house rules"), form)))
        self._changed()

    @flow
    async def action_preset(self) -> None:
        self.draft.switch_preset()
        self._changed()
        preset = self.draft.game.preset
        self.app.tell(render(preset.help) if preset else _("No preset: the usual house settings."))

    def action_differences(self) -> None:
        self._settle_differences()

    @flow
    async def action_save(self) -> None:
        path = await saving.save(self.draft, self._index)
        self._finder.show(self.draft.shelf)
        self._changed()
        self.app.tell(written_to(path))

    @flow
    async def action_undo(self) -> None:
        self.draft.undo()
        self._changed()

    @flow
    async def action_start(self) -> None:
        """The library is read once more, as the builder may have been open for long."""
        draft = self.draft
        unheard = CarryOver(draft.library).catch_up()
        draft.refresh()
        for index, fault in draft.faults().items():
            self._changed(index)
            raise fault
        if len(draft.sides) < 2:
            self._focus(search=True)
            raise BadInput(msg("a fight needs two sides: add a foe"))
        self._difficulty.stop()
        self.app.call_later(self.app.open_fight, start_draft(draft, unheard))

    async def _fill_in(self, title: str, table: Data, place: Callable[[Data], int]) -> None:
        """`place` puts the sheet in the draft, and returns its row."""
        draft, at = self.draft, []
        sides = [clean(side) for side in dict.fromkeys([*draft.sides, table.get("side")]) if side]
        form = fighter_form(draft.game, table, sides)
        await ask(FormDialog(title, form, lambda typed: at.append(place(typed))))
        row = draft.rows[at[-1]]
        self._changed(at[-1])
        self._finder.clear()
        self._typed.add(row.name)
        if row.followed and form.changed:
            self.app.tell(_("Changed for this fight only; s keeps it in the library."))

    @flow
    async def _settle_differences(self) -> None:
        for index in [n for n, row in enumerate(self.draft.rows) if row.differs]:
            await questions.choose_sheet(self.draft, index)
            self._changed(index)

    @flow
    async def _leave(self, go: Callable[[], object], *, drops_draft: bool = False) -> None:
        if drops_draft and not await saving.may_drop(self.draft):
            return
        if unsaved := saving.unsaved_sheets(self.draft, self._typed):
            self._leaving = True
            try:
                await saving.offer_to_keep(self.draft, unsaved)
            finally:
                self._leaving = False
        go()

    def _focus(self, *, search: bool) -> None:
        self.set_focus(self._finder.search if search or not self.draft.rows else self._lineup)

    def _changed(self, index: int | None = None) -> None:
        draft, faults = self.draft, self.draft.faults()
        self._game = draft.game
        self._lineup.show(draft, faults, index)
        self.query_one("#advice").display = not draft.rows
        if not draft.rows:
            self._focus(search=True)
        preset = f" · {render(self._game.preset.label)}" if self._game.preset else ""
        title = clean(draft.title or draft.suggested_title())
        self._heading.update(
            Content.assemble(
                (_("New fight"), "bold"),
                (f"  {self._game.title}{preset}  ", "$muted"),
                (title, "$accent"),
            )
        )
        self._difficulty.estimate(None if faults else draft.encounter())
        self._show_preview()
        self.refresh_bindings()
        if None in faults:
            self.app.warn(explain(faults[None]))
        elif draft.notices:
            self.app.tell(render(joined(draft.notices, " ")))
            draft.notices = []

    def _show_preview(self) -> None:
        wide, item = self.has_class("-wide"), self._finder.current
        if self._searching:
            title = item.name if isinstance(item, LibraryEntry) else ""
            lines = preview(self.draft.shelf, item, options=wide)
        else:
            row = self.draft.rows[min(self._index, len(self.draft.rows) - 1)]
            title, lines = clean(row.name), fighter_preview(self._game, row.table, options=wide)
        self.query_one("#preview").border_title = Content(title)
        self._preview.update(Content("\n" if wide else " · ").join(lines))
        keys = self.keys_by_id()
        self.query_one("#encounter").border_subtitle = hints_for(keys, ENCOUNTER_KEYS)
        self.query_one("#row-keys", Static).update(hints_for(keys, ROW_KEYS))
