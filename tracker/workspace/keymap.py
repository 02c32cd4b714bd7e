"""The GM's own keys. They are changed from the palette, and kept with the settings."""

import os
from collections.abc import Mapping

from tracker.model.errors import BadInput, Place
from tracker.model.text import msg
from tracker.workspace.folders import data_folder
from tracker.workspace.side_files import read_side_file, write_side_file

_FILE = "keys.json"
_EXAMPLE = '{"fight.damage": "d,f2"}'


def read_keymap() -> dict[str, str]:
    """For each binding's id, its keys, with commas between them. Raises BadInput."""
    file = data_folder() / _FILE
    keymap = read_side_file(file, dict[str, str]) if os.path.lexists(file) else {}
    if keymap is None or not all(key.strip() for e in keymap.values() for key in e.split(",")):
        cause = msg("expected keys such as {example}; the usual keys are in use", example=_EXAMPLE)
        raise BadInput(cause, Place(str(file)))
    return keymap


def write_keymap(keymap: Mapping[str, str]) -> bool:
    return write_side_file(data_folder() / _FILE, keymap)
