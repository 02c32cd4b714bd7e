"""`passe run`: play a script with no screen."""

from __future__ import annotations

from contextlib import ExitStack
from pathlib import Path

import click

from tracker.cli import console, options
from tracker.cli.finding import complete_encounter, find_encounter, find_save, is_save
from tracker.cli.printing import log_text, state_json, state_text
from tracker.i18n import _, explain, render
from tracker.library.encounters import load_encounter
from tracker.model.errors import BadInput, Place
from tracker.model.text import Msg, verbatim
from tracker.model.timeline import Timeline
from tracker.reading.text import decode, read_text
from tracker.session.session import Session, opening
from tracker.workspace.folders import library_folder
from tracker.workspace.services import services


@click.command()
@click.argument(
    "file", metavar="ENCOUNTER.toml|SAVE.json", type=options.FILE, shell_complete=complete_encounter
)
@click.argument("script", metavar="[SCRIPT|-]", type=click.Path(readable=False), required=False)
@click.option("--save", type=options.FILE, metavar="FILE", help="Save the fight in a new file.")
@options.seed
@options.preset
@click.option("--no-roll", is_flag=True, help="A die that the script does not give is an error.")
@options.as_json
def run(
    file: Path,
    script: str | None,
    save: Path | None,
    seed: int | None,
    preset: str | None,
    no_roll: bool,
    as_json: bool,
) -> None:
    """Play a script with no screen. Given a save, add to it."""
    name, text = _read_script(script)
    with ExitStack() as files:
        session = _session(find_save(file), save, seed, preset, not no_roll, files)
        replies = [_play(session, line, Place(name, n)) for n, line in enumerate(text, 1)]
    state = session.timeline.state
    if as_json:
        console.say(state_json(state))
        return
    told = "\n".join(render(reply) for reply in replies if reply)
    console.say("\n\n".join(filter(None, (log_text(session.log()), told, state_text(state)))))


def _read_script(script: str | None) -> tuple[str, list[str]]:
    """Its name and its lines. It is read whole before any save is made or opened."""
    if script is None:
        return "", []
    if script != "-":
        return script, read_text(Path(script)).split("\n")
    name = _("standard input")
    return name, decode(console.read_input(), name).split("\n")


def _session(
    file: Path,
    save: Path | None,
    seed: int | None,
    preset: str | None,
    may_roll: bool,
    files: ExitStack,
) -> Session:
    if is_save(file):
        options.refuse_preset(preset, file)
    # Only a script that reads or writes a save pays for importing the store.
    if not is_save(file):
        encounter = load_encounter(find_encounter(file), library_folder(), preset)
        timeline = Timeline([opening(encounter, seed)])
    elif save:
        from tracker.workspace.loading import read_fight

        source, notice = read_fight(file)
        console.notify(notice, file)
        timeline = source.timeline
    else:
        from tracker.workspace.loading import open_session

        session, opened = open_session(file, may_roll=may_roll, seed=seed)
        console.notify(files.enter_context(opened).notice, file)
        return session
    session = Session(timeline, None, services(), may_roll=may_roll, seed=seed)
    if save:
        from tracker.workspace.new_saves import create_save

        session.journal = files.enter_context(create_save(save, timeline.actions))
    return session


def _play(session: Session, line: str, place: Place) -> Msg | None:
    try:
        return session.execute(line)
    except BadInput as error:
        # A full disk, or a library file that `add` reads, has a place of its own.
        raise BadInput(verbatim(explain(error)), place) from error
