"""The encounter builder: the library on the left, the fight being prepared on the right."""

from collections.abc import Callable, Hashable
from functools import partial

from tracker.engine.pilot import TEMPERAMENTS
from tracker.i18n import _, explain, render
from tracker.library.draft import Draft
from tracker.library.draft_saving import follow_fight
from tracker.library.entries import LibraryEntry
from tracker.library.rest import RESTS, Rest, RestKind
from tracker.library.sheet_forms import fighter_form, settings_form
from tracker.model.errors import BadInput
from tracker.model.fighter import Data
from tracker.model.names import clean
from tracker.model.text import msg, verbatim
from tracker.tui.builder.catalogue import Catalogue, New
from tracker.tui.builder.difficulty import Difficulty
from tracker.tui.builder.form import FormScreen
from tracker.tui.builder.lineup import Lineup
from tracker.tui.builder.preview import entry_preview, fighter_preview
from tracker.tui.builder.saving import Saving
from tracker.tui.kit.boxes import FRAME, Hint, box
from tracker.tui.kit.dialogs import At, DialogPage, Menu, Option, Prompt
from tracker.tui.kit.rows import Row, beside, flow
from tracker.workspace.fights import start_fight


class BuilderScreen(DialogPage):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        draft.refresh()
        self._catalogue = Catalogue(draft.shelf)
        self._lineup = Lineup()
        self._difficulty = Difficulty(self)
        self._saving = Saving(self, draft, self._restock)
        self._searching = len(draft.sides) < 2
        self._changed()
        for fault in draft.shelf.faults[:1]:
            self.warn(fault)

    def heading(self) -> tuple[str, str, str]:
        draft = self._draft
        return _("New fight"), clean(draft.title or draft.suggested_title()), draft.shelf.game.title

    def keys(self) -> list[Hint]:
        if self._searching:
            onward = [("tab", _("to the encounter, to start it"))] if self._draft.rows else []
            return [("enter", _("add")), *onward, ("escape", _("back"))]
        return [
            ("enter", _("start the fight")),
            ("a", _("add")),
            ("e", _("edit")),
            ("+", _("more")),
            ("-", _("fewer")),
            ("x", _("remove")),
            ("c", _("side")),
            ("h", _("hide")),
            ("p", _("autopilot")),
            ("r", _("rest")),
            ("t", _("title, rules")),
            ("s", _("save")),
            ("u", _("undo")),
            ("escape", _("back")),
        ]

    def body(self, width: int, height: int) -> list[Row]:
        below: list[Row] = []
        if not self.dialog:
            title, preview = self._preview()
            below = box(title, flow(preview, width - FRAME), width, 5 if height < 28 else 7)
            estimate = self._difficulty
            below += box(_("Difficulty"), estimate.rows, width, 4, corner=estimate.basis)
        left, tall, free = min(46, width * 9 // 20), height - len(below), not self.dialog
        catalogue = self._catalogue.draw(_("Add"), left, tall, self._searching and free)
        lineup = self._lineup.draw(width - left, tall, not self._searching and free)
        return [*beside(catalogue, lineup), *below]

    def act(self, key: str) -> None:
        if key in ("tab", "shift+tab"):
            self._searching = not self._searching or not self._draft.rows
        elif self._searching:
            self._search(key)
        elif not self._lineup.chooser.press(key):
            self._command(key.lower(), self._lineup.chooser.index)

    def point(self, target: Hashable) -> None:
        """The first click selects, and the second adds or edits."""
        if not isinstance(target, At):
            return
        searching = target.pane == Catalogue.PANE
        chooser = (self._catalogue if searching else self._lineup).chooser
        again = (searching, target.position) == (self._searching, chooser.index)
        self._searching = searching
        chooser.move_to(target.position)
        if again:
            self.act("enter" if searching else "e")

    def paste(self, text: str) -> None:
        if self._searching and not self.dialog:
            self._catalogue.paste(text)
        super().paste(text)

    def interrupt(self) -> None:
        self._saving.leave(self.app.exit)

    def on_unmount(self) -> None:
        self._difficulty.stop()

    def _preview(self) -> tuple[str, list[Row]]:
        if not self._searching:
            row = self._draft.rows[self._lineup.chooser.index]
            return clean(row.name), fighter_preview(self._game, row.table)
        item = self._catalogue.chooser.current
        return item.name if isinstance(item, LibraryEntry) else "", entry_preview(
            self._draft.shelf, item
        )

    def _search(self, key: str) -> None:
        item, count = self._catalogue.chooser.current, self._catalogue.count
        if key == "escape" and self._catalogue.search.text:
            self._catalogue.clear()
        elif key == "escape" and len(self._draft.sides) > 1:
            self._searching = False
        elif key == "escape":
            self._saving.leave(self.app.back)
        elif key != "enter":
            self._catalogue.press(key)
        elif isinstance(item, LibraryEntry):
            self._changed(self._draft.take(item, count))
            self._catalogue.clear()
            self._searching = item.kind != "encounter" or not self._draft.rows
        elif isinstance(item, New):
            side = self._draft.side_for(item.player)
            table = {"name": item.name, "side": side, "player": item.player, "count": count}
            self._open_form(_("New character") if item.player else _("New NPC"), table, None)

    def _command(self, key: str, index: int) -> None:
        draft, row = self._draft, self._draft.rows[index]
        match key:
            case "enter":
                self._start()
            case "escape" | "q":
                self._saving.leave(self.app.back)
            case "a" | "/":
                self._searching = True
            case "e":
                self._open_form(clean(row.name), row.table, index)
            case "+" | "=" | "right" | "-" | "left":
                draft.set_count(index, row.count + (-1 if key in ("-", "left") else 1))
                self._changed()
            case "x" | "delete":
                draft.remove(index)
                self._changed()
                self.tell(_("{name} is removed; u brings him back.", name=row.name))
            case "c":
                self._choose_side(index)
            case "h":
                self._changed(draft.set(index, hidden=not row.table.get("hidden")))
            case "p":
                self._choose_autopilot(index)
            case "r":
                rests = [
                    Option(render(RESTS[e]), partial(self._rest, e)) for e in ("pools", "full")
                ]
                self.dialog = Menu(_("Rest the party"), rests)
            case "t":
                form = settings_form(draft)
                title = _("Title and house rules")
                self.app.push_screen(FormScreen(title, self._game.title, form, self._set_top))
            case "s":
                self._saving.choose(index)
            case "u":
                draft.undo()
                self._changed()

    def _changed(self, index: int | None = None) -> None:
        draft = self._draft
        faults, self._game = draft.faults(), draft.game
        self._lineup.show(draft, faults, self._lineup.chooser.index if index is None else index)
        self._searching |= not draft.rows
        self._difficulty.estimate(None if faults else draft.encounter())
        if None in faults:
            self.warn(faults[None])

    def _open_form(self, title: str, table: Data, index: int | None) -> None:
        def accept(table: Data) -> None:
            draft = self._draft
            at = draft.add(table, adds_up=False) if index is None else draft.rewrite(index, table)
            self._changed(at)
            self._catalogue.clear()
            self._saving.typed(draft.rows[at])

        sides = dict.fromkeys([*self._draft.sides, str(table.get("side", ""))])
        form = fighter_form(self._game, table, [clean(side) for side in sides if side])
        self.app.push_screen(FormScreen(title, self._game.title, form, accept))

    def _set_top(self, top: Data) -> None:
        self._draft.set_top(top)
        self._changed()

    def _rest(self, rest: RestKind) -> None:
        self._draft.rest(Rest(rest))
        self._changed()

    def _choose_side(self, index: int) -> None:
        draft, side = self._draft, self._draft.rows[index].side

        def move(to: str) -> None:
            self._changed(draft.set(index, side=to))

        def rename(to: str) -> None:
            draft.set_side(side, side=to)
            self._changed()

        options = [Option(clean(each), partial(move, each)) for each in draft.sides if each != side]
        options += [
            Option(_("A new side…"), partial(self._ask, _("Side"), "", move)),
            Option(
                _("Rename {side}…", side=clean(side)), partial(self._ask, _("Side"), side, rename)
            ),
        ]
        self.dialog = Menu(_("Side"), options)

    def _choose_autopilot(self, index: int) -> None:
        draft, row = self._draft, self._draft.rows[index]

        def switch(temperament: str, whole_side: bool = False) -> None:
            if whole_side:
                draft.set_side(row.side, autopilot=temperament)
            else:
                draft.set(index, autopilot=temperament)
            self._changed()

        side = clean(row.side)
        options = [Option(_("All of {side}", side=side), partial(switch, "balanced", True))]
        names = {**TEMPERAMENTS, "off": msg("played by you")}
        for temperament, name in names.items():
            label = f"{clean(row.name)}, {render(name)}"
            options.append(Option(label, partial(switch, temperament)))
        options.append(Option(_("None of {side}", side=side), partial(switch, "off", True)))
        self.dialog = Menu(_("Autopilot"), options)

    def _ask(self, title: str, suggestion: str, then: Callable[[str], object]) -> None:
        self.dialog = Prompt(title, clean(suggestion), then)

    def _restock(self) -> None:
        self._catalogue.restock(self._draft.shelf)
        self._changed()

    def _start(self) -> None:
        if faults := self._draft.faults():
            index, fault = next(iter(faults.items()))
            self._lineup.chooser.move_to(index or 0)
            raise fault
        if len(self._draft.sides) < 2:
            self._searching = True
            raise BadInput(msg("a fight needs two sides: add a foe"))
        self._difficulty.stop()
        encounter = self._draft.encounter()
        fight = start_fight(encounter)
        try:
            follow_fight(self._draft, fight.session, fight.path)
        except BadInput as error:  # the fight comes first, and its aftermath can try again
            fight.notice = fight.notice or verbatim(explain(error))
        self.app.open_fight(fight)
