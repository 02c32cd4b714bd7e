"""What a session borrows from the library and from analysis, each imported on first use."""

from typing import TYPE_CHECKING

from tracker.engine.game import Game
from tracker.session.session import Services
from tracker.session.stunts.files import Collection, Version
from tracker.workspace.folders import library_folder

if TYPE_CHECKING:
    from tracker.library.library import Library


def services() -> Services:
    from tracker.analysis.autopilot import Autopilot

    return Services(
        pilot=Autopilot(),
        bestiary=lambda game, name: _library().fighter(game, name),
        known_names=lambda system: _library().names(system),
        stunts=_own_stunts,
        keep_stunt=_keep_stunt,
        remember=lambda system, path, value: _library().remember(system, path, value),
    )


def _library() -> "Library":
    from tracker.library.library import Library

    return Library(library_folder())


def _own_stunts(game: Game) -> Collection:
    from tracker.library.stunts import own_stunts

    return own_stunts(library_folder(), game)


def _keep_stunt(game: Game, stunt: Version) -> None:
    from tracker.library.stunts import keep_stunt

    keep_stunt(library_folder(), game, stunt)
