"""`passe resume`: back to the very question that was open."""

import os
from pathlib import Path

import click

from tracker.cli import options
from tracker.cli.finding import find_save
from tracker.cli.launch import has_terminal, launch, need_terminal
from tracker.cli.new import new
from tracker.workspace.fights import last_fight, resume_fight
from tracker.workspace.loading import read_fight


@click.command()
@click.argument("file", metavar="[SAVE.json]", type=options.FILE, required=False)
@options.serve
@click.pass_context
def resume(ctx: click.Context, file: Path | None, serve: str | None) -> None:
    """Go on with a fight, by default the last one played."""
    file = find_save(file) if file else last_fight()
    if not file.suffix and not os.path.lexists(file):
        ctx.invoke(new, file=file, serve=serve)  # the name of an example
        return
    if not has_terminal():
        read_fight(file)  # what is wrong with the save comes first
        need_terminal()
    launch(resume_fight(file), serve=serve)
