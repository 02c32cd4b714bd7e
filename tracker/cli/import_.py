"""`passe import`: fighters from a spreadsheet or from another tool, into the library."""

from pathlib import Path

import click

from tracker.cli import console, options
from tracker.i18n import _, render
from tracker.importing.incoming import Kind
from tracker.importing.recognising import read_bytes
from tracker.importing.sources import read_data
from tracker.library.bulk import Planned, apply_import, plan_import
from tracker.library.library import Library
from tracker.model import limits
from tracker.model.errors import Faults
from tracker.model.names import clean
from tracker.model.text import joined, msg
from tracker.workspace.folders import library_folder


@click.command()
@click.argument("files", metavar="FILE...", type=options.FILE, nargs=-1, required=True)
@click.option("--system", metavar="ID", help="The game, if the file does not tell.")
@options.kind
@click.option("--update", is_flag=True, help="Change the entries that are already in the library.")
@click.option("--dry-run", is_flag=True, help="Say what would be done, and change nothing.")
@click.pass_context
def import_(
    ctx: click.Context,
    files: tuple[Path, ...],
    system: str | None,
    kind: Kind | None,
    update: bool,
    dry_run: bool,
) -> None:
    """Add the fighters of a spreadsheet, or of another tool's file, to the library."""
    library = Library(library_folder())
    sources = [
        (_("standard input"), console.read_input(limits.FILE_BYTES))
        if str(file) == "-"
        else (str(file), read_bytes(file))
        for file in files
    ]
    try:
        incoming = read_data(sources, library, system, kind)
        work = plan_import if dry_run else apply_import
        plan = work(library, incoming.system, incoming.tables, update=update)
    except Faults as error:
        for fault in error.faults:
            console.complain(fault)
        console.warn(_("Nothing was imported."))
        ctx.exit(2)
    lines = [*map(_told, plan), *incoming.notes]
    if dry_run:
        lines.append(_("This was a dry run: the library has not changed."))
    console.say("\n".join(map(clean, lines)))


def _told(planned: Planned) -> str:
    name, keys = planned.name, joined(planned.changed)
    match planned.action:
        case "add" if planned.kind == "character":
            text = msg("{name}: a new character", name=name)
        case "add":
            text = msg("{name}: a new NPC", name=name)
        case "update":
            text = msg("{name}: updated ({keys})", name=name, keys=keys)
        case "same":
            text = msg("{name}: already in the library, with the same sheet", name=name)
        case "kept":
            text = msg("{name}: left as it is; --update would change {keys}", name=name, keys=keys)
    return render(text)
