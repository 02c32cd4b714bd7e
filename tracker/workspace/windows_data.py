"""Keeping the GM's data out of the reach of Python from the Microsoft Store.

That Python redirects new files under `%LOCALAPPDATA%` to a private copy, which Windows deletes
when that Python is uninstalled. The user's own folder is never redirected, so data goes there.
"""

import sys
from contextlib import suppress
from pathlib import Path

from tracker.model.names import file_names

_STORE_PYTHON = "PythonSoftwareFoundation.Python."


def safe_folder() -> Path:
    return Path.home() / ".passe-darmes"


def folder_in_use(former: Path) -> Path:
    """`former` is the folder in `%LOCALAPPDATA%`. Data that lies there is still found."""
    candidates = (safe_folder(), former, *_private_copies(former))
    return next(filter(Path.is_dir, candidates), safe_folder())


def move_to_safety(former: Path) -> list[Path]:
    """Move the data that is at risk to the safe folder. Returns the folders that it came from.

    Nothing is overwritten, and a run that is cut short goes on at the next start. Raises OSError.
    """
    folders = _private_copies(former)
    if folders or _STORE_PYTHON in sys.base_prefix:
        folders.append(former)  # the two are one fight list and one library, so they move together
    moved = []
    for folder in folders:
        if folder.is_dir() and any(folder.iterdir()):
            _merge(folder, safe_folder())
            moved.append(folder)
    return moved


def _private_copies(former: Path) -> list[Path]:
    pattern = f"Packages/{_STORE_PYTHON}*/LocalCache/Local/{former.name}"
    return sorted(former.parent.glob(pattern), key=lambda each: -each.stat().st_mtime)


def _merge(source: Path, target: Path) -> None:
    if source.is_dir() and target.is_dir():
        for child in list(source.iterdir()):
            _merge(child, target / child.name)
        with suppress(OSError):  # an empty folder that stays does no harm
            source.rmdir()
    else:
        names = (target.with_name(each) for each in file_names(target.stem, target.suffix))
        source.rename(next(each for each in names if not each.exists()))
