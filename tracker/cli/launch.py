"""Opening the app. This is the only module of the command line that imports Textual."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tracker.i18n import LANGUAGES, set_language
from tracker.model.errors import BadInput
from tracker.model.text import msg
from tracker.tui.environment import tune_textual
from tracker.workspace import settings

if TYPE_CHECKING:
    from tracker.workspace.fights import OpenFight


def has_terminal() -> bool:
    if "web_driver" in os.environ.get("TEXTUAL_DRIVER", ""):  # under `textual serve`
        return True
    screen = sys.stdout if sys.platform == "win32" else sys.stderr  # where Textual draws
    return bool(sys.stdin and sys.stdin.isatty() and screen.isatty())


def need_terminal() -> None:
    if not has_terminal():
        raise BadInput(msg('the app needs a terminal; "passe run" plays a fight without one'))


def launch(
    fight: OpenFight | None = None, *, replay: Path | None = None, serve: str | None = None
) -> None:
    need_terminal()
    _speak_as_last_time()
    tune_textual()
    from tracker.tui.app import PasseApp

    started = click.get_current_context().obj["started"]
    app = PasseApp(fight, replay=replay, serve=serve, started=started)
    try:
        app.run()
    finally:
        if app.fight:
            app.fight.close()
    if app.return_code:
        sys.exit(app.return_code)


def _speak_as_last_time() -> None:
    """The language chosen in the app comes after `--lang`, and before the system's."""
    chosen = settings.get("language", "")
    if chosen in LANGUAGES and not click.get_current_context().obj["lang"]:
        set_language(chosen)
