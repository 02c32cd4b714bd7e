"""The store's use of TinyDB's table, and what macOS and Windows do differently, faked."""

import os
from pathlib import Path

import pytest
from tinydb import where
from tinydb.table import Table

from tests.store.saves import note, played, write
from tracker.store import SaveFile, atomic, read_save
from tracker.store.database import Database


def test_a_save_is_written_and_read_by_tinydbs_own_methods(tmp_path, monkeypatch):
    used = []
    for name in ("insert_multiple", "insert", "__iter__"):
        own = getattr(Table, name)
        monkeypatch.setattr(Table, name, lambda *a, n=name, own=own: used.append(n) or own(*a))
    with SaveFile.create(tmp_path / "f.json", played()) as save:
        save.append(note())
    assert read_save(save.path).actions == save.actions
    assert used == ["insert_multiple", "insert", "__iter__"]


def test_its_table_can_be_queried_and_only_grows(tmp_path):
    records = Database(write(tmp_path / "f.json").read_bytes()).records
    assert [each.doc_id for each in records.search(where("kind") == "pick")] == [3, 4, 8]
    with pytest.raises(TypeError, match="only grows"):
        records.remove(where("kind") == "pick")


def test_the_drive_is_flushed_when_an_exchange_closes_on_macos(tmp_path, monkeypatch):
    fcntl, flushed = pytest.importorskip("fcntl"), []
    first, *later = played()
    with SaveFile.create(tmp_path / "f.json", [first]) as save:
        monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
        last = lambda: read_save(save.path).actions[-1].kind  # noqa: E731
        monkeypatch.setattr(fcntl, "fcntl", lambda _, request: flushed.append((request, last())))
        for action in later:
            save.append(action)
    assert flushed == [(51, "run")]


def test_a_new_save_works_where_the_first_write_changes_the_inode(tmp_path, monkeypatch):
    def as_on_fat(descriptor, real=os.fstat):
        status = real(descriptor)
        return status if status.st_size else os.stat_result((status[0], 999_999_999, *status[2:]))

    monkeypatch.setattr(os, "fstat", as_on_fat)
    with SaveFile.create(tmp_path / "f.json", played()) as save:
        save.append(note())
    assert read_save(save.path).actions[-1] == note()


@pytest.mark.parametrize(("denials", "content"), [(2, b"new"), (3, b"old")])
def test_a_file_that_windows_holds_open_is_tried_again(tmp_path, monkeypatch, denials, content):
    def replace(spare, target, real=Path.replace, left=[denials]):  # noqa: B006
        left[0] -= 1
        if left[0] >= 0:
            raise PermissionError(13, "Access is denied")
        return real(spare, target)

    (file := tmp_path / "file").write_bytes(b"old")
    monkeypatch.setattr(atomic, "_PAUSES", (0, 0))
    monkeypatch.setattr(Path, "replace", replace)
    try:
        atomic.write_atomically(file, b"new")
    except PermissionError:
        assert content == b"old"
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [content]
