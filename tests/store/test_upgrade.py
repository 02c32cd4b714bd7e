"""Saves of format 1, and the identity that a fight keeps wherever its file goes."""

import errno
import os
import shutil
from itertools import count
from pathlib import Path

import pytest

from tests.store.saves import note, played, swap, write
from tests.support.correcting import correctable
from tracker.history.replay import Replay
from tracker.i18n import render
from tracker.model.errors import SaveFailed
from tracker.session.corrections import Corrections
from tracker.store import SaveFile, fight_id_of, read_save
from tracker.store.disk import LockedFile
from tracker.workspace.fights import resume_fight
from tracker.workspace.loading import Rescued, open_session, read_fight

OLD = Path(__file__).parent / "fixtures" / "format-1-nightprowler-halted.json"


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(OLD, tmp_path / "old.json"))


def test_reading_leaves_it_alone_and_playing_keeps_the_original(old):
    actions = read_save(old).actions
    assert list(old.parent.iterdir()) == [old] and old.read_bytes() == OLD.read_bytes()
    with SaveFile.open(old) as save:
        save.append(note())
    assert (read_save(old).version, read_save(old).actions) == (2, [*actions, note()])
    assert old.with_name("old.json.format-1").read_bytes() == OLD.read_bytes()


def test_no_earlier_original_is_written_over(old):
    other = OLD.with_name("format-1-simulacres-die.json")
    for source in (OLD, OLD, other):
        SaveFile.open(shutil.copy(source, old)).close()
    kept = [file.read_bytes() for file in sorted(old.parent.glob("*.format-1*"))]
    assert kept == [OLD.read_bytes(), other.read_bytes()]


def test_a_folder_that_takes_no_copy_says_so_and_leaves_it_alone(old, monkeypatch):
    def denied(*_):
        raise PermissionError(errno.EACCES, "denied")

    monkeypatch.setattr(Path, "replace", denied)
    with pytest.raises(SaveFailed) as failure:
        SaveFile.open(old)
    assert "no copy of it can be kept in its folder" in render(failure.value.cause)
    assert list(old.parent.iterdir()) == [old] and old.read_bytes() == OLD.read_bytes()


def upgrade_and_fix(path):
    session, file = open_session(path)
    with file:
        die = correctable(session, "die")[0]
        Corrections(session, "force").die(die, int(die.value) % die.sides + 1).take()
    return session.timeline.state


def dies_in_write(number, path):
    """Whether a process that upgrades and corrects the save got to that write, and died in it."""
    if pid := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == 9
    writes, write = count(), LockedFile._write

    def cut_short(file, position, data, **options):
        if next(writes) == number:
            write(file, position, data[: len(data) // 2])
            os._exit(9)
        write(file, position, data, **options)

    LockedFile._write = cut_short
    try:
        upgrade_and_fix(path)
    finally:
        os._exit(0)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
@pytest.mark.parametrize("write", range(3), ids=["the original", "the upgrade", "the fix"])
def test_a_kill_in_an_upgrade_or_a_fix_loses_nothing(old, write, tmp_path):
    assert dies_in_write(write, old)
    assert read_save(old).actions == read_save(OLD).actions
    assert upgrade_and_fix(old) == upgrade_and_fix(Path(shutil.copy(OLD, tmp_path / "spared")))
    assert [each.read_bytes() for each in tmp_path.glob("old.json.*")] == [OLD.read_bytes()]


@pytest.mark.parametrize("missing", [5, 60, 300])
def test_a_torn_one_is_repaired(old, missing):
    old.write_bytes(torn := OLD.read_bytes()[:-missing])
    assert read_save(old).torn
    with SaveFile.open(old) as save:
        assert save.notice and save.actions == read_save(OLD).actions[:-1]
    assert not read_save(old).torn
    assert old.with_name("old.json.format-1").read_bytes() == torn


@pytest.mark.parametrize("version", [1, 2])
def test_a_fight_keeps_its_id_when_moved_retitled_or_rescued(version, old, tmp_path):
    path = old if version == 1 else write(tmp_path / "new.json")
    fight_id = fight_id_of(path)
    with pytest.raises(Rescued) as rescue:
        resume_fight(swap(Path(shutil.copy(path, tmp_path / "copy.json")), b',"5":{', b",???"))
    fight = resume_fight(path.rename(tmp_path / "moved.json"))
    fight.session.execute("title Another")
    fight.close()
    assert fight_id == fight.session.fight_id == fight_id_of(fight.path)
    assert fight_id == fight_id_of(rescue.value.copy) == fight_id_of(tmp_path / "copy.json")


def test_a_fork_or_a_like_fight_has_another_id(old, tmp_path):
    fork = Replay(read_fight(old)[0]).fork()
    ids = {fight_id_of(old), fork[0].fight_id, played()[0].fight_id, played()[0].fight_id}
    assert len(ids) == 4 and all(ids)
    assert fight_id_of(tmp_path) is fight_id_of(tmp_path / "absent.json") is None
