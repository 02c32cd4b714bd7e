"""`passe replay`: step through a fight in the app, read-only."""

from pathlib import Path

import click

from tracker.cli import options
from tracker.cli.finding import find_save
from tracker.cli.launch import launch
from tracker.workspace.loading import read_fight


@click.command()
@click.argument("file", metavar="SAVE.json", type=options.FILE)
def replay(file: Path) -> None:
    """Step through a fight in the app, without changing it."""
    file = find_save(file)
    read_fight(file)  # a bad save is refused here, in one line
    launch(replay=file)
