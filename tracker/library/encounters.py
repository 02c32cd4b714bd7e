"""An encounter file, read under the GM's own rules."""

from pathlib import Path

from tracker.engine.encounter import Encounter, read_encounter, read_system
from tracker.library.files import read_file
from tracker.library.rule_files import rule_files


def load_encounter(path: Path, library_folder: Path, preset: str | None = None) -> Encounter:
    """A `preset` replaces the one that the files name. Raises Faults."""
    top = read_file(path)
    return read_encounter(top, rule_files(library_folder, read_system(top).id), preset)
