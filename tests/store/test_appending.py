import errno
import os
import shutil
import subprocess
import sys

import pytest
from tinydb import TinyDB

from tests.store.saves import note, played, write
from tests.support.brawl import brawl
from tracker.i18n import explain
from tracker.model import limits
from tracker.model.errors import BadInput, SaveFailed
from tracker.session.session import Services
from tracker.store import Exists, SaveFile, read_save, versions

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture
def path(tmp_path):
    return write(tmp_path / "fight.json")


def test_stock_tinydb_opens_it_between_appends(path):
    with SaveFile.open(path) as save:
        for count in (1, 2, 3):
            save.append(note("épée 剣 🗡"))
            with TinyDB(path, encoding="ascii") as stock:
                assert stock.tables() == {"_default"}
                assert stock.get(doc_id=1) == {
                    "format": "passe-darmes",
                    "version": versions.VERSION,
                }
                assert len(stock) == 1 + len(save.actions) == 1 + len(played()) + count
                assert "épée 剣 🗡" in str(stock.all()[-1])
        assert read_save(path).actions == save.actions


def test_an_append_adds_one_line_and_touches_no_other(path):
    before, inode = path.read_bytes(), path.stat().st_ino
    with SaveFile.open(path) as save:
        save.append(note())
    assert path.read_bytes().startswith(before.removesuffix(b"}}\n"))
    assert path.read_bytes().count(b"\n") == before.count(b"\n") + 1
    assert path.stat().st_ino == inode
    assert list(path.parent.iterdir()) == [path]


def test_the_whole_action_is_written_before_it_is_synced(path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda _: synced.append(read_save(path).actions[-1]))
    with SaveFile.open(path) as save:
        save.append(note())
    assert synced == [note()]


@pytest.mark.parametrize("content", [b"", b"a shopping list"])
def test_no_file_is_overwritten(tmp_path, content):
    (tmp_path / "taken").write_bytes(content)
    with pytest.raises(Exists):
        SaveFile.create(tmp_path / "taken", played())
    assert (tmp_path / "taken").read_bytes() == content


def test_a_second_process_reads_an_open_save_and_cannot_write_it(path):
    code = "import sys, tracker.store as s; print(len(s.read_save(sys.argv[1]).actions));"
    command = [sys.executable, "-c", code + "s.SaveFile.open(sys.argv[1])", path]
    with SaveFile.open(path) as save:
        other = subprocess.run(command, capture_output=True, text=True)
    assert other.stdout.strip() == str(len(save.actions))
    assert "open in another window" in other.stderr
    SaveFile.open(path).close()


@posix
def test_the_lock_holds_under_another_name(path):
    (path.parent / "link.json").symlink_to(path)
    with SaveFile.open(path), pytest.raises(BadInput, match="another window"):
        SaveFile.open(path.parent / "link.json")


def swapped(path):
    shutil.copy(path, path.with_name("synced"))
    path.with_name("synced").replace(path)


def lengthened(path):
    with path.open("ab") as file:
        file.write(b"\n")


@pytest.mark.parametrize("meddle", [pytest.param(swapped, marks=posix), lengthened])
def test_a_file_changed_under_us_is_not_written(path, meddle):
    with SaveFile.open(path) as save:
        meddle(path)
        before = path.read_bytes()
        with pytest.raises(SaveFailed, match="another program"):
            save.append(note())
        assert not save.intact
    assert path.read_bytes() == before


@posix
def test_a_deleted_file_swallows_nothing(path):
    with SaveFile.open(path) as save, pytest.raises(SaveFailed, match="moved or deleted"):
        path.unlink()
        save.append(note())


@posix
@pytest.mark.parametrize("room", [0, 1, 2, 40])
def test_a_disk_that_fills_in_mid_write_leaves_the_file_whole(path, room):
    import resource

    before, usual = path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    with SaveFile.open(path) as save:
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + room, usual[1]))
        try:
            with pytest.raises(SaveFailed):
                save.append(note("lost"))
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)
        assert path.read_bytes() == before
        save.append(note("kept"))
    assert read_save(path).actions == save.actions
    assert save.actions[len(played()) :] == [note("kept")]


def failing(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


def test_a_sync_that_fails_takes_the_action_back(path, monkeypatch):
    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    with SaveFile.open(path) as save, pytest.raises(SaveFailed) as failure:
        save.append(note())
    assert explain(failure.value) == f"{path}: cannot save: the disk is full"
    assert path.read_bytes() == before


def test_a_save_that_cannot_be_made_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    with pytest.raises(SaveFailed):
        SaveFile.create(tmp_path / "fight.json", played())
    assert not list(tmp_path.iterdir())


def test_a_read_only_folder_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("tracker.store.disk.FileIO", failing(errno.EROFS))
    with pytest.raises(SaveFailed) as failure:
        SaveFile.create(tmp_path / "fight.json", played())
    assert explain(failure.value).endswith("fight.json: cannot save: the disk is read-only")


def test_a_save_never_grows_past_what_can_be_opened(path, monkeypatch):
    monkeypatch.setattr(limits, "SAVE_BYTES", path.stat().st_size + 10)
    with SaveFile.open(path) as save, pytest.raises(SaveFailed, match="at most"):
        save.append(note())
    assert read_save(path).actions == save.actions
    monkeypatch.setattr(limits, "SAVE_BYTES", 100)
    for opener in (read_save, SaveFile.open):
        with pytest.raises(BadInput, match="at most"):
            opener(path)


def test_a_ruling_reaches_the_library_only_once_it_is_on_disk(tmp_path, monkeypatch):
    remembered = []
    session = brawl(services=Services(remember=lambda *ruling: remembered.append(ruling))).session
    fight = session.begin()
    fight.remember(("settings", "guard"), 1)
    with SaveFile.create(tmp_path / "fight.json", session.timeline.actions) as session.journal:
        with monkeypatch.context() as full, pytest.raises(SaveFailed):
            full.setattr(os, "fsync", failing(errno.ENOSPC))
            session.commit(fight, "command", note().label)
        assert not remembered
        session.commit(fight, "command", note().label)
    assert remembered == [("brawl", ("settings", "guard"), 1)]
