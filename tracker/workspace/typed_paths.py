"""The files that a line of text names, as it is typed or dropped on a terminal."""

import glob
import os
import shlex
from pathlib import Path

from tracker.model.errors import BadInput, Place
from tracker.model.text import msg
from tracker.workspace.folders import expanded


def paths_in(text: str) -> list[Path]:
    """One path as it is typed, a pattern, or several as a terminal quotes dropped files."""
    try:
        words = (
            [text] if os.path.lexists(expanded(text)) else shlex.split(text, posix=os.name != "nt")
        )
    except ValueError:
        words = [text]
    paths = []
    for path in (expanded(word.strip('"')) for word in words):
        found = [path] if os.path.lexists(path) else sorted(map(Path, glob.glob(str(path))))  # noqa: PTH207
        if not found:
            raise BadInput(msg("no such file"), Place(str(path)))
        paths += found
    return paths
