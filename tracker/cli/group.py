"""The table of subcommands, and what they all share: `--lang`, and help in that language."""

import re
from collections.abc import Sequence
from importlib import import_module
from itertools import pairwise, takewhile
from keyword import iskeyword

import click

from tracker.cli import console
from tracker.i18n import LANGUAGES
from tracker.model.errors import BadInput
from tracker.model.names import unknown
from tracker.model.text import msg

COMMANDS = (
    "new",
    "resume",
    "replay",
    "run",
    "show",
    "log",
    "check",
    "import",
    "export",
    "sheet",
    "odds",
    "simulate",
    "completion",
)
"""Each is the function of that name in the module of that name. Python's own words take a `_`."""

_lang = click.Option(
    ["--lang"],
    type=click.Choice(LANGUAGES, case_sensitive=False),
    expose_value=False,
    help="The language. By default, that of your system.",
)


def language_in(args: Sequence[str]) -> str | None:
    """Read ahead of click, so that even its help and its refusals are in that language."""
    options = takewhile("--".__ne__, args)
    words = [part for arg in options for part in re.split("(?<=^--lang)=", arg)]
    chosen = [value.lower() for option, value in pairwise(words) if option == "--lang"]
    return chosen[-1] if chosen and chosen[-1] in LANGUAGES else None


def opens_the_app(args: Sequence[str]) -> bool:
    command = next((arg for arg in args if arg in COMMANDS), None)
    return command in (None, "new", "resume", "replay")


class _Translated(click.Command):
    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from tracker.cli.help import write_help

        write_help(ctx, formatter)


class _Subcommand(_Translated):
    allow_extra_args = True  # so that the refusal is in our words

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # In `--serve fight.json`, the file is not the address.
        args = [
            "--serve=" if arg == "--serve" and _is_file_name(after) else arg
            for arg, after in pairwise([*args, ""])
        ]
        if (extra := super().parse_args(ctx, args)) and not ctx.resilient_parsing:
            usage = " ".join([ctx.command_path, *self.collect_usage_pieces(ctx)[1:]])
            cause = msg('"{word}" is one word too many: {usage}', word=extra[0], usage=usage)
            raise BadInput(cause)
        return extra


class _Passe(_Translated, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            raise unknown(msg("unknown command"), cmd_name, COMMANDS)
        name = cmd_name + "_" * iskeyword(cmd_name)
        plain = getattr(import_module(f"tracker.cli.{name}"), name)
        return _Subcommand(
            cmd_name, callback=plain.callback, params=[*plain.params, _lang], help=plain.help
        )


def _is_file_name(word: str) -> bool:
    return word.lower().endswith((".json", ".toml")) or not re.search(r":|^[0-9.]+$|^-|^$", word)


def _print_version(ctx: click.Context, param: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        from importlib.metadata import version

        console.say(f"passe {version('passe-darmes')}")
        ctx.exit()


@click.command(
    cls=_Passe,
    invoke_without_command=True,
    params=[_lang],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help="Print the version.",
)
@click.pass_context
def passe(ctx: click.Context) -> None:
    """A combat tracker for the game master. With no command, it opens the home screen."""
    if ctx.invoked_subcommand is None:
        from tracker.cli.launch import launch

        launch()
