"""Tells the library when a save is opened and closed, so that its wounds carry over."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.workspace.folders import library_folder

if TYPE_CHECKING:
    from tracker.library.carry_over import CarryOver


def save_opened(fight_id: str, path: Path) -> None:
    if carry_over := _carry_over():
        carry_over.opened(fight_id, path)


def save_closed() -> None:
    """Whatever fails is tried again, and told, on the next screen."""
    if carry_over := _carry_over():
        carry_over.catch_up(telling=False)


def _carry_over() -> "CarryOver | None":
    """Where nobody follows a fight, the library is not even imported."""
    if not os.path.lexists(library_folder() / "last-fights.json"):
        return None
    from tracker.library.carry_over import CarryOver
    from tracker.library.library import Library

    return CarryOver(Library(library_folder()))
