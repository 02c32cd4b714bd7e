"""From the replay, which only reads, to a correction in the fight itself."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from tracker.tui.screens.fight.screen import FightScreen
from tracker.workspace.fights import resume_fight

if TYPE_CHECKING:
    from tracker.tui.app import PasseApp


def fix_in_fight(app: PasseApp, save: Path, exchange: int) -> None:
    """The fight's screen may already lie under the replay. Raises BadInput if it cannot open."""
    held = app.fight if app.fight and app.fight.path == save.absolute() else None
    if not (held and any(isinstance(each, FightScreen) for each in app.screen_stack)):
        app.open_fight(held or resume_fight(save))
    while not isinstance(screen := app.screen, FightScreen):
        app.pop_screen()
    screen.call_later(screen.fix, exchange)
