"""Click's refusals as one line of our own, in the user's language."""

import click

from tracker.model.errors import BadInput, Place
from tracker.model.names import unknown
from tracker.model.text import Msg, msg, verbatim


def as_bad_input(error: click.UsageError) -> BadInput:
    ctx = error.ctx or click.Context(click.Command(None), info_name="passe")
    return BadInput(_cause(error, ctx), Place(ctx.command_path))


def _cause(error: click.UsageError, ctx: click.Context) -> Msg:
    from tracker.cli.help import placeholders

    if isinstance(error, click.NoSuchOption):
        known = [name for each in ctx.command.get_params(ctx) for name in each.opts]
        options = [name for name in known if name.startswith("--")]
        return unknown(msg("unknown option"), error.option_name, options).cause
    if isinstance(error, click.BadOptionUsage):
        if "not take" in error.message:
            return msg("{option} takes no value", option=error.option_name)
        return msg("{option} needs a value", option=error.option_name)
    if not isinstance(error, click.BadParameter) or not (param := error.param):
        return verbatim(error.format_message())
    name = param.opts[-1] if isinstance(param, click.Option) else param.make_metavar(ctx)
    if isinstance(error, click.MissingParameter):
        usage = " ".join([ctx.command_path, *ctx.command.collect_usage_pieces(ctx)[1:]])
        what, usage = placeholders(name), placeholders(usage)
        return msg("{what} is missing: {usage}", what=what, usage=usage)
    if isinstance(param.type, click.Choice):
        return msg("{option} is one of: {known}", option=name, known=", ".join(param.type.choices))
    if isinstance(param.type, click.types.IntParamType):
        return msg("{option} takes a whole number", option=name)
    return verbatim(error.format_message())
