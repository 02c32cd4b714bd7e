import pytest

from tracker.library import examples
from tracker.library.library import Library
from tracker.library.parties import save_party
from tracker.tui.screens.builder import difficulty
from tracker.workspace.folders import library_folder

GAMES = ("nightprowler", "simulacres", "solomon-kane")


@pytest.fixture(autouse=True)
def as_shipped(monkeypatch):
    """Only the bundled games, and an estimate that waits until a test asks for one."""
    monkeypatch.setattr(examples, "installed", lambda: GAMES)
    monkeypatch.setattr(difficulty, "PAUSE", 60)


@pytest.fixture
def library():
    return Library(library_folder())


@pytest.fixture
def party(library):
    """Two Nightprowler thieves, one of them hurt, and their foe."""
    aldo = {"name": "Aldo", "player": True, "competence": 14, "weapon": "rapière"}
    lise = {"name": "Lise", "player": True, "competence": 12, "current": {"sante": 9, "ci": 0}}
    for table in (aldo, lise, {"name": "Vigile", "competence": 9, "sante": 6}):
        library.add_fighter("nightprowler", table)
    save_party(
        library, "nightprowler", "Voleurs", library.shelf("nightprowler").of_kind("character")
    )
