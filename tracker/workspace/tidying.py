"""What the app does whenever it is back at rest: carry wounds over, and clear up after a kill."""

import os

from tracker.library.carry_over import CarryOver
from tracker.library.disk import clear_temporary_files, locked
from tracker.library.entries import FOLDERS
from tracker.library.library import DELETED, Library
from tracker.model.errors import BadInput
from tracker.workspace.folders import data_folder, library_folder, saves_folder, snapshots_folder

_IN_USE_SECONDS = 10
"""Outside the library there is no lock, so a younger file may be another window's."""


def tidy_up() -> list[BadInput]:
    """Returns what the GM should be told."""
    for folder in (data_folder(), data_folder() / "fights", saves_folder(), snapshots_folder()):
        clear_temporary_files(folder, _IN_USE_SECONDS)
    library = library_folder()
    if not os.path.lexists(library):
        return []
    names = ("", "rules", "stunts", *FOLDERS.values())
    try:
        with locked(library):
            for name in names:
                clear_temporary_files(library / name)
                clear_temporary_files(library / DELETED / name)
    except BadInput:
        pass  # a library that cannot be written to is told of when a write fails
    return CarryOver(Library(library)).catch_up()
