"""Where things are kept. Asking for a folder never makes it."""

import os
import sys
from pathlib import Path

from tracker.model.text import Msg, msg
from tracker.workspace import windows_data


def expanded(path: str | Path) -> Path:
    """With a leading `~/` for the home folder. A name such as `~duel.json` is left as it is."""
    path = Path(path)
    if path.parts[:1] == ("~",) or (len(path.parts) > 1 and sys.platform != "win32"):
        return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's raises on an unknown user)
    return path


def data_folder() -> Path:
    if home := os.environ.get("PASSE_HOME"):
        return expanded(home).absolute()
    usual = _system_folder()
    return windows_data.folder_in_use(usual) if sys.platform == "win32" else usual


def protect_data() -> Msg | None:
    """On Windows, move data that an uninstall could delete. Returns what to tell the GM."""
    if sys.platform != "win32" or os.environ.get("PASSE_HOME"):
        return None
    safe = str(windows_data.safe_folder())
    try:
        moved = windows_data.move_to_safety(_system_folder())
    except OSError as error:
        return msg(
            "{file} could not be moved to {safe}, where it would outlive this Python."
            " Close the programs that use it, and start again.",
            file=str(error.filename),
            safe=safe,
        )
    if not moved:
        return None
    return msg(
        "Your fights and your library are now in {safe}. In their old place,"
        " uninstalling Python would have deleted them.",
        safe=safe,
    )


def saves_folder() -> Path:
    here = Path("saves")
    if not os.environ.get("PASSE_HOME") and here.is_dir():
        return here.absolute()
    return data_folder() / "saves"


def library_folder() -> Path:
    return data_folder() / "library"


def snapshots_folder() -> Path:
    return data_folder() / "snapshots"


def _system_folder() -> Path:
    from platformdirs import user_data_path  # as slow to import as a duel is to play

    return user_data_path("passe-darmes", appauthor=False)
