"""`passe show`: the state of a saved fight."""

from pathlib import Path

import click

from tracker.cli import console, options
from tracker.cli.finding import find_save
from tracker.cli.printing import state_json, state_text
from tracker.model.errors import BadInput, Place
from tracker.session.report import state_after
from tracker.workspace.loading import read_fight


@click.command()
@click.argument("file", metavar="SAVE.json", type=options.FILE)
@click.option("--at", type=int, metavar="N", help="Just after exchange N; 0 is the start.")
@options.as_json
def show(file: Path, at: int | None, as_json: bool) -> None:
    """Print the state of a fight."""
    file = find_save(file)
    session, notice = read_fight(file)
    timeline = session.timeline
    try:
        state = timeline.state if at is None else state_after(timeline.moments, at)
    except BadInput as error:
        raise BadInput(error.cause, Place(str(file), key="--at")) from error
    console.notify(notice, file)
    console.say(state_json(state) if as_json else state_text(state))
