"""Fighters in and out of the library screen: import, CSV and sheets to print.

The readers and writers are imported when they are used, as most evenings need none of them.
"""

from __future__ import annotations

import glob
import os
import shlex
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.engine.game import Game
from tracker.i18n import _, render
from tracker.library import disk, parties
from tracker.library.draft import Draft
from tracker.library.entries import OWN_FIGHTERS, Kind, LibraryEntry
from tracker.library.library import Library
from tracker.model.errors import BadInput, Place
from tracker.model.fighter import Data
from tracker.model.text import msg, plural
from tracker.tui.dialogs import ChooseDialog, Item, TextDialog
from tracker.tui.dialogs.export import written_to
from tracker.tui.flows import ask
from tracker.tui.screens.library.outcome import Outcome
from tracker.workspace.folders import data_folder, expanded

if TYPE_CHECKING:
    from tracker.tui.screens.library.import_dialogs import Reader


async def import_fighters(library: Library, system: str) -> Outcome:
    from tracker.importing.sources import read_files
    from tracker.tui.screens.library.import_dialogs import PasteDialog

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
    from tracker.importing.sources import read_pasted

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
        from tracker.paper.page import encounter_sheets

        draft = Draft(library, entry.system)
        draft.take(entry)
        return Outcome(
            notice=written_to(
                _write(entry.name, ".html", encounter_sheets(draft.encounter()).encode())
            )
        )
    shelf = library.shelf(entry.system)
    who = parties.members(shelf, entry) if entry.kind == "party" else [entry]
    return Outcome(notice=written_to(_write_sheets(shelf.game, [e.table for e in who], entry.name)))


def paths_in(text: str) -> list[Path]:
    """One path as it is typed, a pattern, or several as a terminal quotes dropped files."""
    try:
        words = (
            [text] if os.path.lexists(expanded(text)) else shlex.split(text, posix=os.name != "nt")
        )
    except ValueError:
        words = [text]
    paths = []
    for path in (expanded(word.strip('"')) for word in words):
        found = [path] if os.path.lexists(path) else sorted(map(Path, glob.glob(str(path))))  # noqa: PTH207
        if not found:
            raise BadInput(msg("no such file"), Place(str(path)))
        paths += found
    return paths


async def _preview(library: Library, system: str, read: Reader) -> Outcome:
    from tracker.library.bulk import apply_import
    from tracker.tui.screens.library.import_dialogs import ImportDialog

    agreed = await ask(ImportDialog(library, system, read))
    plan = apply_import(library, agreed.system, agreed.tables, update=agreed.update)
    changed = [each for each in plan if each.action in ("add", "update")]
    first = library.shelf(agreed.system).find(changed[0].name, *OWN_FIGHTERS) if changed else None
    return Outcome(
        first,
        "✓ " + render(plural("{n} fighter imported.", "{n} fighters imported.", len(changed))),
    )


def _write_csv(game: Game, tables: Sequence[Data], name: str) -> Path:
    from tracker.importing.csv_export import export_csv

    return _write(name, ".csv", export_csv(game, tables))


def _write_sheets(game: Game, tables: Sequence[Data], name: str) -> Path:
    from tracker.paper.page import library_sheets

    return _write(name, ".html", library_sheets(game, tables).encode())


def _write(name: str, suffix: str, data: bytes) -> Path:
    path = disk.free_path(data_folder() / "exports", name, suffix=suffix)
    disk.write_bytes(path, data)
    return path
