"""Finding and reading the library's files."""

import re
from pathlib import Path

from tracker.engine.encounter import read_system
from tracker.engine.registry import installed
from tracker.model.errors import BadInput, Faults
from tracker.model.names import find_id, fold_id
from tracker.reading.section import Section
from tracker.reading.text import read_text
from tracker.reading.toml import parse_toml, read_toml

_SYSTEM_LINE = re.compile(
    r"^[^\w#\n]*+(?:system|syst[èe]me|jeu)[^\w\n]++(\w[\w -]*+)", re.IGNORECASE | re.MULTILINE
)


def read_file(path: Path) -> Section:
    """As `read_toml`, with a syntax error as the only one of its Faults."""
    try:
        return read_toml(path)
    except BadInput as error:
        raise Faults([error]) from None


def toml_files(folder: Path) -> list[Path]:
    """In the order of their names, and without the hidden files that editors leave."""
    try:
        found = [each for each in folder.iterdir() if each.suffix.lower() == ".toml"]
    except OSError:
        return []
    visible = (each for each in found if not each.name.startswith((".", "~")))
    return sorted(visible, key=lambda each: (fold_id(each.stem), each.name))


def read_for(path: Path, system: str) -> Section | None:
    """The file, or None if it names another installed game, broken or not. Raises Faults."""
    text = ""
    try:
        text = read_text(path)
        top = parse_toml(text, str(path))
    except BadInput as error:
        found = _SYSTEM_LINE.search(text)
        if found and _is_another(found[1], system):
            return None
        raise Faults([error]) from None
    if _is_another(str(top.raw("system")), system):
        return None
    read_system(top)
    return top


def _is_another(named: str, system: str) -> bool:
    return fold_id(named) != fold_id(system) and find_id(named, installed()) is not None
