"""The GM's own rules: every file of `rules/` that names the game."""

from pathlib import Path
from typing import Any

from tracker.library.files import read_for, toml_files
from tracker.reading.section import Section


def rule_files(library_folder: Path, system: str) -> list[Section]:
    """In the order of their names, so that later ones win. Raises Faults."""
    read = (read_for(path, system) for path in toml_files(library_folder / "rules"))
    return [top for top in read if top is not None]


def remember(library_folder: Path, system: str, path: tuple[str, ...], value: Any) -> None:
    """Write a ruling where it wins: in the last file that speaks of it, or one of its own."""
    from tracker.library import toml_editing  # only a write pays for tomlkit

    holders = [top for top in rule_files(library_folder, system) if _holds(top, path)]
    own = library_folder / "rules" / f"{system}-rulings.toml"
    with toml_editing.editing(Path(holders[-1].source.file) if holders else own) as document:
        toml_editing.put(document, "system", system)
        if isinstance(value, dict) and len(path) < 3:  # deeper, it reads better on one line
            toml_editing.match(toml_editing.table_at(document, *path), value)
        else:
            toml_editing.put(toml_editing.table_at(document, *path[:-1]), path[-1], value)


def _holds(section: Section, path: tuple[str, ...]) -> bool:
    for key in path[:-1]:
        section = section.child(key)
    return path[-1] in section
