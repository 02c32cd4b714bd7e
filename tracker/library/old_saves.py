"""The sizes that a save has had, which is all that the first release noted to know it by."""

from contextlib import suppress
from pathlib import Path

_CLOSING = b"\n}}\n"
_NEXT_RECORD = b'\n,"'


def sizes_of(save: Path) -> set[int]:
    """Now, and just before it was upgraded."""
    return {each.stat().st_size for each in _versions(save)}


def once_had_size(save: Path, size: int) -> bool:
    """A save grows by writing a record over its closing braces, so each past end still shows."""
    for version in _versions(save) if size > len(_CLOSING) else ():
        with suppress(OSError), version.open("rb") as file:
            file.seek(size - len(_CLOSING))
            if file.read(len(_NEXT_RECORD)) == _NEXT_RECORD:
                return True
    return False


def _versions(save: Path) -> list[Path]:
    return [each for each in (save, Path(f"{save}.format-1")) if each.is_file()]
