"""The options that several commands take."""

from pathlib import Path

import click

from tracker.model.errors import BadInput, Place
from tracker.model.text import msg

FILE = click.Path(path_type=Path, readable=False)
"""For completion only: whoever opens the file says what is wrong with it."""


def _seed(ctx: click.Context, param: click.Parameter, seed: int | None) -> int | None:
    return None if seed is None else seed % 2**53  # what any JSON reader keeps whole


def _address(ctx: click.Context, param: click.Parameter, address: str | None) -> str | None:
    if address and not ctx.resilient_parsing:
        from tracker.web.address import parse_address

        parse_address(address)
    return address


def refuse_preset(preset: str | None, save: Path) -> None:
    if preset is not None:
        cause = msg("--preset is for a new fight: a save keeps the rules that it began with")
        raise BadInput(cause, Place(str(save)))


as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seed = click.option(
    "--seed", type=int, metavar="N", callback=_seed, help="The same seed gives the same dice."
)
preset = click.option(
    "--preset", metavar="ID", help="Play under these house settings, such as brisk, or none."
)
serve = click.option(
    "--serve",
    is_flag=False,
    flag_value="",
    metavar="[HOST:PORT]",
    callback=_address,
    help="Let the players answer on their phones.",
)
output = click.option("-o", "--output", type=FILE, metavar="FILE", help="Write to this file.")
kind = click.option(
    "--as",
    "kind",
    type=click.Choice(["characters", "npcs"], case_sensitive=False),
    help="Players' characters, or NPCs.",
)
