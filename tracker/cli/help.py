"""`--help` in the user's language. A command's docstring and its `help=` are the messages."""

import re

import click

from tracker.i18n import _, render
from tracker.model.text import Msg, msg

_PLACEHOLDERS = {
    "COMMAND": msg("COMMAND"),
    "ENCOUNTER": msg("ENCOUNTER"),
    "EXAMPLE": msg("EXAMPLE"),
    "FILE": msg("FILE"),
    "HOST": msg("HOST"),
    "NAME": msg("NAME"),
    "SAVE": msg("SAVE"),
}


def write_help(ctx: click.Context, page: click.HelpFormatter) -> None:
    command = ctx.command
    group = command if isinstance(command, click.Group) else None
    arguments = ["[COMMAND]"] if group else command.collect_usage_pieces(ctx)[1:]
    usage = placeholders(" ".join([*arguments, "[OPTIONS]"]))
    page.write_usage(ctx.command_path, usage, prefix=_("Usage:") + " ")
    page.write_paragraph()
    with page.indentation():
        page.write_text(_translated(command.help))
    if group:
        commands = (group.get_command(ctx, name) for name in group.list_commands(ctx))
        rows = [(each.name or "", _translated(each.help)) for each in commands if each]
        _section(page, _("Commands"), rows)
    options = (each for each in command.params if isinstance(each, click.Option))
    rows = [(_spelling(each, ctx), _translated(each.help)) for each in options]
    _section(page, _("Options"), [*rows, ("-h, --help", _("Print this help."))])


def placeholders(usage: str) -> str:
    return re.sub("[A-Z]+", lambda word: render(_PLACEHOLDERS.get(word[0], word[0])), usage)


def _section(page: click.HelpFormatter, title: str, rows: list[tuple[str, str]]) -> None:
    page.write_paragraph()
    page.write_text(title)
    with page.indentation():
        page.write_dl(rows)


def _spelling(option: click.Option, ctx: click.Context) -> str:
    names = ", ".join(option.opts)
    if option.is_flag:
        return names
    if isinstance(option.type, click.Choice):
        return f"{names} {'|'.join(option.type.choices)}"
    return f"{names} {placeholders(option.make_metavar(ctx))}"


def _translated(text: str | None) -> str:
    return render(Msg(text or ""))
