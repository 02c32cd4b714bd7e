"""`passe log`: the story of a fight, to read or to post."""

from pathlib import Path

import click

from tracker.cli import console, options
from tracker.cli.finding import find_save
from tracker.cli.output_file import write_document
from tracker.export.document import export
from tracker.workspace.loading import read_fight

_BY_SUFFIX = {".md": "md", ".html": "html", ".htm": "html"}


@click.command()
@click.argument("file", metavar="SAVE.json", type=options.FILE)
@click.option(
    "--format",
    type=click.Choice(["text", "md", "html"], case_sensitive=False),
    help="By default text, or what the name of the output file suggests.",
)
@click.option("--players", is_flag=True, help="Leave out the NPCs' numbers and private notes.")
@click.option("--recap", is_flag=True, help="Tell the fight in at most 12 lines.")
@options.output
def log(file: Path, format: str | None, players: bool, recap: bool, output: Path | None) -> None:
    """Print the log of a fight."""
    file = find_save(file)
    session, notice = read_fight(file)
    format = format or _BY_SUFFIX.get(output.suffix.lower() if output else "", "text")
    story = export(session.timeline.actions, format, players=players, recap_only=recap)
    console.notify(notice, file)
    write_document(output, story, plain=format == "text")
