"""Fighters in and out of the library screen: import, CSV and sheets to print."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from tracker.engine.game import Game
from tracker.i18n import _, render
from tracker.importing.csv_export import export_csv
from tracker.importing.sources import read_files, read_pasted
from tracker.library import disk, parties
from tracker.library.bulk import apply_import
from tracker.library.draft import Draft
from tracker.library.entries import OWN_FIGHTERS, Kind, LibraryEntry
from tracker.library.library import Library
from tracker.model.errors import BadInput
from tracker.model.fighter import Data
from tracker.model.text import msg, plural
from tracker.paper.page import encounter_sheets, library_sheets
from tracker.tui.dialogs import ChooseDialog, Item, TextDialog
from tracker.tui.dialogs.export import written_to
from tracker.tui.flows import ask
from tracker.tui.screens.library.import_dialogs import ImportDialog, PasteDialog, Reader
from tracker.tui.screens.library.outcome import Outcome
from tracker.workspace.folders import data_folder
from tracker.workspace.typed_paths import paths_in


async def import_fighters(library: Library, system: str) -> Outcome:

    items = [
        Item(_("Files…"), "files", _("CSV, Excel, OpenDocument, or another tool's sheets")),
        Item(_("Pasted rows…"), "rows", _("copied from a spreadsheet, with their headers")),
    ]
    if await ask(ChooseDialog(_("Import"), items)) == "rows":
        return await import_rows(library, system, await ask(PasteDialog()))
    dialog = TextDialog(
        _("Files to import"),
        about=_("Type a path, or drop files here."),
        outcome=lambda text: ", ".join(each.name for each in paths_in(text)),
    )
    return await _preview(library, system, partial(read_files, paths_in(await ask(dialog))))


async def import_rows(library: Library, system: str, text: str) -> Outcome:

    return await _preview(library, system, partial(read_pasted, text))


async def export(library: Library, system: str) -> Outcome:
    shelf = library.shelf(system)
    choices: list[tuple[str, Callable[[Game, Sequence[Data], str], Path], tuple[Kind, ...]]] = [
        (_("Characters and NPCs, as CSV"), _write_csv, OWN_FIGHTERS),
        (_("The characters' sheets, to print"), _write_sheets, ("character",)),
        (_("The NPCs' sheets, to print"), _write_sheets, ("npc",)),
    ]
    items = [
        Item(label, (write, kinds), str(len(shelf.of_kind(*kinds))))
        for label, write, kinds in choices
    ]
    write, kinds = await ask(ChooseDialog(_("Export"), items))
    if not (tables := [each.table for each in shelf.of_kind(*kinds)]):
        raise BadInput(msg("the library has none yet"))
    return Outcome(notice=written_to(write(shelf.game, tables, shelf.game.title)))


async def print_entry(library: Library, entry: LibraryEntry) -> Outcome:
    if entry.kind == "encounter":
        draft = Draft(library, entry.system)
        draft.take(entry)
        page = encounter_sheets(draft.encounter())
        return Outcome(notice=written_to(_write(entry.name, ".html", page.encode())))
    shelf = library.shelf(entry.system)
    who = parties.members(shelf, entry) if entry.kind == "party" else [entry]
    return Outcome(notice=written_to(_write_sheets(shelf.game, [e.table for e in who], entry.name)))


async def _preview(library: Library, system: str, read: Reader) -> Outcome:

    agreed = await ask(ImportDialog(library, system, read))
    plan = apply_import(library, agreed.system, agreed.tables, update=agreed.update)
    changed = [each for each in plan if each.action in ("add", "update")]
    first = library.shelf(agreed.system).find(changed[0].name, *OWN_FIGHTERS) if changed else None
    return Outcome(
        first,
        "✓ " + render(plural("{n} fighter imported.", "{n} fighters imported.", len(changed))),
    )


def _write_csv(game: Game, tables: Sequence[Data], name: str) -> Path:

    return _write(name, ".csv", export_csv(game, tables))


def _write_sheets(game: Game, tables: Sequence[Data], name: str) -> Path:

    return _write(name, ".html", library_sheets(game, tables).encode())


def _write(name: str, suffix: str, data: bytes) -> Path:
    path = disk.free_path(data_folder() / "exports", name, suffix=suffix)
    disk.write_bytes(path, data)
    return path
