"""The GM's own keys. They are changed from the palette, and kept with the settings."""

from collections.abc import Mapping

from tracker.workspace.folders import data_folder
from tracker.workspace.side_files import read_side_file, write_side_file

_FILE = "keys.json"


def read_keymap() -> dict[str, str]:
    """For each binding's id, its keys, with commas between them."""
    keymap = read_side_file(data_folder() / _FILE, dict[str, str]) or {}
    return {id: keys for id, keys in keymap.items() if all(map(str.strip, keys.split(",")))}


def write_keymap(keymap: Mapping[str, str]) -> bool:
    return write_side_file(data_folder() / _FILE, keymap)
