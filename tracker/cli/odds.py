"""`passe odds`: exact chances for each pair of options."""

from __future__ import annotations

import json
from pathlib import Path

import click

from tracker.analysis.grid import Grid, odds_grid
from tracker.cli import console, options
from tracker.cli.finding import complete_encounter, find_encounter, is_save
from tracker.engine.encounter import start
from tracker.engine.registry import game_of
from tracker.library.encounters import load_encounter
from tracker.model.errors import BadInput, Place
from tracker.model.state import State
from tracker.session.script import find_fighter
from tracker.workspace.folders import library_folder
from tracker.workspace.loading import read_fight


@click.command()
@click.argument(
    "file", metavar="ENCOUNTER.toml|SAVE.json", type=options.FILE, shell_complete=complete_encounter
)
@click.argument("first", metavar="NAME")
@click.argument("second", metavar="NAME")
@options.preset
@options.as_json
def odds(file: Path, first: str, second: str, preset: str | None, as_json: bool) -> None:
    """Print the exact chances of two fighters, for each pair of options."""
    state = _state_in(file, preset)
    try:
        a, b = (find_fighter(state, name) for name in (first, second))
        grid = odds_grid(game_of(state), state, a.id, b.id)
    except BadInput as error:
        raise BadInput(error.cause, Place(str(file))) from error
    console.say(json.dumps(grid.as_json()) if as_json else _drawn(grid))


def _state_in(file: Path, preset: str | None) -> State:
    """An encounter as it starts, or a save as it stands."""
    if not is_save(file):
        return start(load_encounter(find_encounter(file), library_folder(), preset), 0).state
    options.refuse_preset(preset, file)
    session, notice = read_fight(file)
    console.notify(notice, file)
    return session.seen()


def _drawn(grid: Grid) -> str:
    """As the app draws it. Columns that do not fit go on below."""
    from rich.console import Console

    from tracker.tui import themes
    from tracker.tui.screens.odds.drawing import Inks, columns_within, draw_grid, draw_legend

    terminal = Console()
    inks = Inks(themes.BRASS, themes.GREY, themes.ORANGE, themes.STEEL, themes.ORANGE)
    width, rows, columns = max(40, terminal.width), range(len(grid.rows)), range(len(grid.columns))
    most, drawn = columns_within(width), []
    for first in columns[::most]:
        drawn += [*draw_grid(grid, width, rows, columns[first : first + most], inks), None]
    with terminal.capture() as capture:
        for row in (*drawn, *draw_legend(grid, width, inks)):
            terminal.print(row or "", soft_wrap=True)
    return capture.get()
