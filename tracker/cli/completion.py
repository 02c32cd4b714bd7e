"""`passe completion`: the script that teaches a shell our commands."""

import click
from click.shell_completion import get_completion_class

from tracker.cli import console
from tracker.model.names import unknown
from tracker.model.text import msg

_SHELLS = ("bash", "zsh", "fish", "powershell")


@click.command()
@click.argument("shell", metavar="SHELL", shell_complete=lambda *_: list(_SHELLS))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the completion script for bash, zsh, fish or powershell."""
    kind = get_completion_class(shell.lower())
    if kind is None:
        raise unknown(msg("unknown shell"), shell, _SHELLS)
    console.say(kind(ctx.find_root().command, {}, "passe", "_PASSE_COMPLETE").source())
