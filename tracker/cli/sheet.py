"""`passe sheet`: sheets to print."""

from pathlib import Path

import click

from tracker.cli import console, options
from tracker.cli.finding import complete_encounter, find_encounter, find_save, is_save
from tracker.cli.output_file import check_suffix, write_document
from tracker.engine.who import ALL_MEMBERS, read_who, select
from tracker.library.encounters import load_encounter
from tracker.model.errors import BadInput, Place
from tracker.model.text import msg
from tracker.paper.page import fight_sheets
from tracker.session.session import Session, opening
from tracker.workspace.folders import library_folder
from tracker.workspace.loading import read_fight


@click.command()
@click.argument(
    "file", metavar="ENCOUNTER.toml|SAVE.json", type=options.FILE, shell_complete=complete_encounter
)
@click.argument("names", metavar="[NAME...]", nargs=-1)
@click.option("--players", is_flag=True, help="Only the players' characters, with no private note.")
@options.preset
@options.output
def sheet(
    file: Path, names: tuple[str, ...], players: bool, preset: str | None, output: Path | None
) -> None:
    """Make a page to print: each fighter's sheet and options, and the encounter at a glance."""
    check_suffix(output, ".html")
    if is_save(file := find_save(file)):
        options.refuse_preset(preset, file)
        session, notice = read_fight(file)
        console.notify(notice, file)
    else:
        encounter = load_encounter(find_encounter(file), library_folder(), preset)
        session = Session([opening(encounter)])
    state = session.seen()
    selectors = [each for name in names for each in read_who(state, name)]
    named = {each.id: each for each in select(state, selectors, ALL_MEMBERS, {})}
    fighters = list((named or state.fighters).values())
    if players:
        if foe := next((each for each in named.values() if not each.player), None):
            raise BadInput(msg("{who} is no player's character: leave out --players", who=foe))
        fighters = [each for each in fighters if each.player and not each.hidden]
    if not fighters:
        raise BadInput(msg("there is no sheet to print here"), Place(str(file)))
    overview = not (names or players)
    write_document(
        output, fight_sheets(state, session.game, fighters, players=players, overview=overview)
    )
