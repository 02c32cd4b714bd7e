"""`passe new`: start a fight in the app."""

import os
from pathlib import Path

import click

from tracker.cli import options
from tracker.cli.finding import complete_encounter, find_encounter, is_save
from tracker.cli.launch import launch, need_terminal
from tracker.importing.recognising import point_to_import
from tracker.library.encounters import load_encounter
from tracker.model.errors import BadInput, Place
from tracker.model.text import msg
from tracker.store import Exists
from tracker.workspace.fights import start_fight
from tracker.workspace.folders import library_folder


@click.command()
@click.argument(
    "file", metavar="ENCOUNTER.toml|EXAMPLE", type=options.FILE, shell_complete=complete_encounter
)
@click.option(
    "--save", type=options.FILE, metavar="FILE", help="Save here, and not in the saves folder."
)
@options.seed
@options.preset
@options.serve
def new(
    file: Path, save: Path | None, seed: int | None, preset: str | None, serve: str | None
) -> None:
    """Start a fight in the app."""
    point_to_import(file)
    if is_save(file):
        raise BadInput(msg('this is a save; "passe resume" goes on with it'), Place(str(file)))
    encounter = load_encounter(find_encounter(file), library_folder(), preset)
    if save and os.path.lexists(save):
        raise Exists(save)
    need_terminal()
    launch(start_fight(encounter, save, seed), serve=serve)
