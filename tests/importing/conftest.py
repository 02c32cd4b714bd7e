from pathlib import Path
from types import SimpleNamespace

import pytest

from tracker.cli.entry import exit_status
from tracker.library.library import Library
from tracker.workspace.folders import library_folder


@pytest.fixture
def passe(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def call(*words):
        status = exit_status(words)
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return call


@pytest.fixture
def imports(passe):
    """Writes a file, and imports it."""

    def call(content, *options, name="party.csv"):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return passe("import", name, *options)

    return call


@pytest.fixture
def kept():
    """The GM's own fighters of a game, by name."""

    def tables(system="nightprowler"):
        entries = Library(library_folder()).shelf(system).of_kind("character", "npc")
        return {each.name: each.table for each in entries}

    return tables
