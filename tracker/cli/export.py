"""`passe export`: the library's fighters as CSV."""

from pathlib import Path

import click

from tracker.cli import console, options
from tracker.cli.output_file import check_suffix, write_document
from tracker.i18n import explain
from tracker.importing.csv_export import export_csv
from tracker.library.entries import OWN_FIGHTERS, Kind
from tracker.library.examples import games
from tracker.library.library import Library
from tracker.model.errors import BadInput
from tracker.model.text import joined, msg
from tracker.workspace.folders import library_folder

_KINDS: dict[str, Kind] = {"characters": "character", "npcs": "npc"}


@click.command()
@click.option("--system", metavar="ID", help="The game whose fighters you want.")
@options.kind
@options.output
def export(system: str | None, kind: str | None, output: Path | None) -> None:
    """Write the library's characters and NPCs as CSV, for a spreadsheet."""
    check_suffix(output, ".csv")
    library = Library(library_folder())
    kinds = [_KINDS[kind]] if kind else OWN_FIGHTERS
    shelves = [library.shelf(each) for each in ([system] if system else (e.id for e in games()))]
    for fault in {explain(each): each for shelf in shelves for each in shelf.faults}.values():
        console.complain(fault)
    if not (filled := [each for each in shelves if each.of_kind(*kinds)]):
        raise BadInput(msg("the library has no such fighter to export"))
    if len(filled) > 1:
        ids = joined([each.game.id for each in filled])
        raise BadInput(msg("the library holds several games; choose with --system: {ids}", ids=ids))
    tables = [entry.table for entry in filled[0].of_kind(*kinds)]
    write_document(output, export_csv(filled[0].game, tables).decode())
