"""`passe simulate`: who wins an encounter, how often, and at what cost."""

import json
import os
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from tracker.analysis import simulation
from tracker.analysis.summary import summary
from tracker.cli import console, options
from tracker.cli.finding import complete_encounter, find_encounter
from tracker.i18n import _
from tracker.library.encounters import load_encounter
from tracker.model.errors import BadInput, Place
from tracker.workspace.folders import library_folder


@click.command()
@click.argument(
    "file", metavar="ENCOUNTER.toml", type=options.FILE, shell_complete=complete_encounter
)
@click.option("--fights", type=int, default=1000, metavar="N", help="How many; 1000 by default.")
@options.seed
@options.preset
@options.as_json
def simulate(file: Path, fights: int, seed: int | None, preset: str | None, as_json: bool) -> None:
    """Play an encounter many times: who wins, how often, at what cost."""
    encounter = load_encounter(find_encounter(file), library_folder(), preset)
    seed = int.from_bytes(os.urandom(3)) if seed is None else seed
    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task(_("Fights"), total=fights)
        try:
            report = simulation.simulate(
                encounter, fights, seed, progress=lambda done: bar.update(task, completed=done)
            )
        except BadInput as error:
            raise BadInput(error.cause, error.place or Place(str(file))) from error
    if as_json:
        console.say(json.dumps(report.as_json()))
        return
    terminal = Console()
    with terminal.capture() as capture:
        terminal.print(summary(report, encounter.game))
    console.say(capture.get())
