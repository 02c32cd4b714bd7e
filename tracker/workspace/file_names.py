"""Names that Windows does not allow for a file, some of which it accepts without a word.

`Séance 20:30.json` would be written into a hidden stream of an empty file called `Séance 20`.
"""

import re
import sys
from pathlib import PurePath, PureWindowsPath

from tracker.model.errors import BadInput, Place
from tracker.model.text import msg

_FORBIDDEN = re.compile(r'[<>:"|?*\x00-\x1f]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\.|$)", re.IGNORECASE)


def check_file_name(path: PurePath) -> None:
    """Raises BadInput if this system cannot keep a file under that name."""
    if sys.platform != "win32":
        return
    windows = PureWindowsPath(path)
    for name in windows.parts[bool(windows.anchor) :]:
        if found := _FORBIDDEN.search(name):
            cause = msg('Windows does not allow "{sign}" in the name of a file', sign=found[0])
        elif _DEVICE.match(name):
            cause = msg('Windows keeps the name "{name}" for a device', name=name)
        elif name != ".." and name.endswith((".", " ")):
            cause = msg("on Windows, the name of a file cannot end with a dot or a space")
        else:
            continue
        raise BadInput(cause, Place(str(path)))
