"""`passe export`: the library's fighters as CSV."""

from pathlib import Path

import click

from tracker.cli import console, options
from tracker.cli.output_file import write_document
from tracker.importing.csv_export import export_csv
from tracker.library.library import Library
from tracker.workspace.folders import library_folder


@click.command()
@click.option("--system", metavar="ID", required=True, help="The game whose fighters you want.")
@options.kind
@options.output
def export(system: str, kind: str | None, output: Path | None) -> None:
    """Write the library's characters and NPCs as CSV, for a spreadsheet."""
    shelf = Library(library_folder()).shelf(system)
    for fault in shelf.faults:
        console.complain(fault)
    kinds = {"characters": ["character"], "npcs": ["npc"], None: ["character", "npc"]}[kind]
    tables = [entry.table for entry in shelf.entries if entry.kind in kinds]
    write_document(output, export_csv(shelf.game, tables).decode())
