"""Where things are kept. Asking for a folder never makes it."""

import os
from pathlib import Path


def expanded(path: str | Path) -> Path:
    """With `~` for the home folder. `Path.expanduser` would raise on a name such as `~duel`."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def data_folder() -> Path:
    if home := os.environ.get("PASSE_HOME"):
        return expanded(home).absolute()
    from platformdirs import user_data_path  # as slow to import as a duel is to play

    return user_data_path("passe-darmes", appauthor=False)


def saves_folder() -> Path:
    here = Path("saves")
    if not os.environ.get("PASSE_HOME") and here.is_dir():
        return here.absolute()
    return data_folder() / "saves"


def library_folder() -> Path:
    return data_folder() / "library"


def snapshots_folder() -> Path:
    return data_folder() / "snapshots"
