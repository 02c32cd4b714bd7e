"""Saves of format 1, and the identity that a fight keeps wherever its file goes."""

import shutil
from pathlib import Path

import pytest

from tests.store.saves import note, played, swap, write
from tracker.history.replay import Replay
from tracker.store import SaveFile, fight_id_of, read_save
from tracker.workspace.fights import resume_fight
from tracker.workspace.loading import Rescued, read_fight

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
