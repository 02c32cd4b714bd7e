"""From the shell and back: the language, the exit status, and never a traceback."""

import gc
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

import click

from tracker.cli import console
from tracker.cli.group import language_in, opens_the_app, passe
from tracker.cli.usage import as_bad_input
from tracker.i18n import _, render, set_language
from tracker.model.errors import BadInput, Bug
from tracker.workspace.folders import protect_data


def main() -> NoReturn:
    if opens_the_app(sys.argv[1:]):
        gc.disable()  # starting makes no garbage, so it waits for the first frame
    else:
        gc.set_threshold(1_000_000, 100)  # or a fifth of a simulation goes on walking its caches
    console.prepare()
    status = exit_status(sys.argv[1:], started=_collect_again)
    gc.freeze()  # or Python takes every module apart on its way out, which the user waits for
    sys.exit(status)


def _collect_again() -> None:
    gc.freeze()  # what was imported stays, so no key need wait while it is searched for garbage
    gc.enable()


def exit_status(args: Sequence[str], started: Callable[[], None] | None = None) -> int:
    """If the command opens the app, `started` is called after its first frame."""
    lang = language_in(args)
    set_language(lang)
    if notice := protect_data():
        console.warn(render(notice))
    try:
        status = passe.main(
            args, "passe", standalone_mode=False, obj={"lang": lang, "started": started}
        )
        sys.stdout.flush()
    except click.UsageError as error:
        console.complain(as_bad_input(error))
        return 2
    except BadInput as error:
        console.complain(error)
        return 1 if isinstance(error, Bug) else 2
    except (click.Abort, KeyboardInterrupt):
        return 130
    except Exception as error:
        if isinstance(error, OSError) and console.is_closed_pipe(error):
            console.hang_up()
            return 0
        if os.environ.get("PASSE_DEBUG"):
            raise
        console.warn(_bug(error))
        return 1
    return status or 0


def _bug(error: Exception) -> str:
    from traceback import extract_tb

    frame = extract_tb(error.__traceback__)[-1]
    return _(
        "a bug stopped the program ({error}, in {where}); PASSE_DEBUG=1 shows more",
        error=f"{type(error).__name__}: {error}"[:200],
        where=f"{Path(frame.filename).name}:{frame.lineno}",
    )
