import pytest

from tracker.library.library import Library
from tracker.workspace.folders import library_folder


@pytest.fixture
def library():
    return Library(library_folder())


@pytest.fixture
def put(library):
    """Write a file of the library."""

    def write(name, text, encoding="utf-8"):
        path = library.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return path

    return write
