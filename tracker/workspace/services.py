"""What a session borrows from the library and from analysis, each imported on first use."""

from typing import TYPE_CHECKING

from tracker.session.session import Services
from tracker.workspace.folders import library_folder

if TYPE_CHECKING:
    from tracker.library.library import Library


def services() -> Services:
    from tracker.analysis.autopilot import Autopilot

    return Services(
        pilot=Autopilot(),
        bestiary=lambda game, name: _library().fighter(game, name),
        known_names=lambda system: _library().names(system),
        remember=lambda system, path, value: _library().remember(system, path, value),
    )


def _library() -> "Library":
    from tracker.library.library import Library

    return Library(library_folder())
