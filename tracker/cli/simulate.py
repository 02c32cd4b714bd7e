"""`passe simulate`: who wins an encounter, how often, and at what cost."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from tracker.analysis import simulation
from tracker.analysis.report import Report
from tracker.cli import console, options
from tracker.cli.finding import complete_encounter, find_encounter, is_save
from tracker.engine.game import Game
from tracker.i18n import _
from tracker.library.encounters import load_encounter
from tracker.model.errors import BadInput, Place
from tracker.model.text import msg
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
    if file.is_file() and is_save(file):
        cause = msg("this is a saved fight, and a simulation starts from an encounter file")
        raise BadInput(cause, Place(str(file)))
    encounter = load_encounter(find_encounter(file), library_folder(), preset)
    seed = int.from_bytes(os.urandom(3)) if seed is None else seed
    with _progress_bar(fights) as progress:
        try:
            report = simulation.simulate(encounter, fights, seed, progress=progress)
        except BadInput as error:
            raise BadInput(error.cause, error.place or Place(str(file))) from error
    if as_json:
        console.say(json.dumps(report.as_json()))
    else:
        console.say(_drawn(report, encounter.game))


@contextmanager
def _progress_bar(fights: int) -> Iterator[Callable[[int], None] | None]:
    """A program that reads the JSON never waits for Rich to load, here or in `_drawn`."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(_("Fights"), total=fights)
        yield lambda done: bar.update(task, completed=done)


def _drawn(report: Report, game: Game) -> str:
    from rich.console import Console

    from tracker.analysis.summary import summary

    terminal = Console()
    with terminal.capture() as capture:
        terminal.print(summary(report, game))
    return capture.get()
