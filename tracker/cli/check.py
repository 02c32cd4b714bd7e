"""`passe check`: every fault of an encounter, a rule file or a library file."""

from pathlib import Path

import click

from tracker.cli import console, options
from tracker.cli.finding import complete_encounter, find_encounter
from tracker.i18n import _
from tracker.importing.recognising import point_to_import
from tracker.library.checking import check_file
from tracker.model.errors import BadInput, Faults
from tracker.model.names import clean
from tracker.model.text import msg
from tracker.workspace.folders import library_folder


@click.command()
@click.argument(
    "files",
    metavar="FILE.toml...",
    type=options.FILE,
    nargs=-1,
    required=True,
    shell_complete=complete_encounter,
)
@click.pass_context
def check(ctx: click.Context, files: tuple[Path, ...]) -> None:
    """List every fault of an encounter, a rule file or a library file."""
    faulty = False
    for file in files:
        try:
            point_to_import(file)
            checked = check_file(find_encounter(file), library_folder())
        except BadInput as error:
            faulty = True
            for fault in error.faults if isinstance(error, Faults) else [error]:
                console.complain(fault)
        else:
            for each in checked.warnings:
                console.complain(BadInput(msg("warning: {why}", why=each.cause), each.place))
            summary = checked.summary
            console.say(_("{file}: no fault ({summary})", file=clean(str(file)), summary=summary))
    ctx.exit(2 if faulty else 0)
