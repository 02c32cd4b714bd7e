"""The library between two evenings: look a fighter up, edit him, rest the party."""

from collections.abc import Hashable
from functools import partial

from tracker.i18n import _, explain, render
from tracker.library.draft import Draft
from tracker.library.entries import LibraryEntry
from tracker.library.examples import game_titles
from tracker.library.library import Library
from tracker.library.parties import save_sheet, set_member
from tracker.library.rest import RESTS, Rest, RestKind, grant_rest
from tracker.library.sheet_forms import fighter_form
from tracker.model.fighter import Data
from tracker.model.names import clean, fold_name
from tracker.model.text import msg
from tracker.tui import theme
from tracker.tui.builder.catalogue import Catalogue, New
from tracker.tui.builder.form import FormScreen
from tracker.tui.builder.preview import entry_preview
from tracker.tui.builder.screen import BuilderScreen
from tracker.tui.kit.boxes import FRAME, Hint, box
from tracker.tui.kit.dialogs import At, DialogPage, Menu, Option, Prompt
from tracker.tui.kit.rows import Row, beside, line, wrap


class LibraryScreen(DialogPage):
    def __init__(self, library: Library, system: str) -> None:
        super().__init__()
        self._library = library
        self._shelf = library.shelf(system)
        self._catalogue = Catalogue(self._shelf, counts=False)

    def heading(self) -> tuple[str, str, str]:
        return _("Library"), self._shelf.game.title, ""

    def keys(self) -> list[Hint]:
        return [("enter", _("open")), ("tab", _("next game")), ("escape", _("back"))]

    def body(self, width: int, height: int) -> list[Row]:
        left, item = min(46, width * 9 // 20), self._catalogue.chooser.current
        lines = entry_preview(self._shelf, item)
        entry = item if isinstance(item, LibraryEntry) else None
        if not entry or entry.kind != "bestiary":
            where = entry.path if entry else self._library.folder
            lines += [(), line(clean(str(where)), theme.MUTED)]
        for fault in self._shelf.faults[:3]:
            lines += [(), line("✗ " + clean(explain(fault)), theme.BAD)]
        rows = [row for each in lines for row in wrap(each, width - left - FRAME, 2)]
        return beside(
            self._catalogue.draw(_("Search"), left, height, not self.dialog),
            box(entry.name if entry else "", rows, width - left, height),
        )

    def act(self, key: str) -> None:
        item = self._catalogue.chooser.current
        if key == "escape" and self._catalogue.search.text:
            self._catalogue.clear()
        elif key == "escape":
            self.app.back()
        elif key in ("tab", "shift+tab"):
            systems = list(game_titles())
            index = systems.index(self._shelf.game.id) + (1 if key == "tab" else -1)
            self._restock(systems[index % len(systems)])
            self._catalogue.chooser.move_to(0)
        elif key != "enter":
            self._catalogue.press(key)
        elif isinstance(item, New):
            title = _("New character") if item.player else _("New NPC")
            self._edit(title, {"name": item.name} | ({"player": True} if item.player else {}), None)
        elif item:
            self._open(item)

    def point(self, target: Hashable) -> None:
        """The first click selects, and the second opens."""
        if isinstance(target, At):
            again = target.position == self._catalogue.chooser.index
            self._catalogue.chooser.move_to(target.position)
            if again:
                self.act("enter")

    def paste(self, text: str) -> None:
        if not self.dialog:
            self._catalogue.paste(text)
        super().paste(text)

    def on_screen_resume(self) -> None:
        self._restock(self._shelf.game.id)

    def _open(self, entry: LibraryEntry) -> None:
        rests = [Option(render(RESTS[e]), partial(self._rest, entry, e)) for e in ("pools", "full")]
        match entry.kind:
            case "encounter":
                self._build(entry)
            case "bestiary":
                self._edit(_("Your own {name}", name=entry.name), entry.table, None)
            case "npc":
                self._edit(entry.name, entry.table, entry)
            case "character":
                edit = partial(self._edit, entry.name, entry.table, entry)
                join = Option(_("Join or leave a party…"), partial(self._choose_party, entry.name))
                self.dialog = Menu(entry.name, [Option(_("Edit his sheet"), edit), *rests, join])
            case "party":
                build = Option(_("A new fight with them"), partial(self._build, entry))
                self.dialog = Menu(entry.name, [build, *rests])

    def _choose_party(self, name: str) -> None:
        def ask() -> None:
            self.dialog = Prompt(_("The party's name"), "", partial(self._enlist, name, True))

        options = []
        for party in (each for each in self._shelf.entries if each.kind == "party"):
            joins = fold_name(name) not in (fold_name(e.name) for e in party.members)
            label = (
                msg("Join {party}", party=party.name)
                if joins
                else msg("Leave {party}", party=party.name)
            )
            options.append(Option(render(label), partial(self._enlist, name, joins, party.name)))
        self.dialog = Menu(name, [*options, Option(_("A new party…"), ask)])

    def _enlist(self, name: str, joins: bool, title: str) -> None:
        system = self._shelf.game.id
        fighter = self._shelf.find(name, "character")
        assert fighter
        set_member(self._library, title, fighter, joins=joins)
        self._restock(system)
        self._catalogue.clear(self._shelf.find(title, "party"))

    def _build(self, entry: LibraryEntry) -> None:
        draft = Draft(self._library, self._shelf.game.id)
        draft.take(entry)
        self.app.push_screen(BuilderScreen(draft))

    def _edit(self, title: str, table: Data, entry: LibraryEntry | None) -> None:
        game = self._shelf.game

        def accept(table: Data) -> None:
            path = (
                save_sheet(self._library, entry, table)
                if entry
                else self._library.add_fighter(game.id, table)
            ).path
            self._restock(game.id)
            self._catalogue.clear(self._shelf.find(table["name"], "character", "npc"))
            self.tell(_("Written to {path}", path=str(path)))

        self.app.push_screen(FormScreen(title, game.title, fighter_form(game, table), accept))

    def _rest(self, entry: LibraryEntry, rest: RestKind) -> None:
        grant_rest(self._library, entry, Rest(rest))
        self._restock(self._shelf.game.id)
        self.tell(f"✓ {render(RESTS[rest])}")

    def _restock(self, system: str) -> None:
        self._shelf = self._library.shelf(system)
        self._catalogue.restock(self._shelf)
