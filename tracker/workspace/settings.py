"""Small preferences, such as the theme, kept from one evening to the next."""

from pathlib import Path
from typing import Any, TypeVar

from tracker.workspace.folders import data_folder
from tracker.workspace.side_files import read_side_file, write_side_file

T = TypeVar("T", bool, int, str)


def get(key: str, default: T) -> T:
    """`default` also stands in for a saved value of another type."""
    value = _all().get(key)
    return value if type(value) is type(default) else default


def put(key: str, value: bool | int | str) -> None:
    write_side_file(_file(), _all() | {key: value})


def with_presets() -> bool:
    """Whether examples and new fights start with the preset that their game recommends."""
    return get("presets", True)


def _all() -> dict[str, Any]:
    return read_side_file(_file(), dict[str, Any]) or {}


def _file() -> Path:
    return data_folder() / "settings.json"
