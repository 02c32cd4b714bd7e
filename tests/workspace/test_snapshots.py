import os
import random
import shutil

import pytest

from tests.store.saves import note, played, swap, write
from tests.support.random_play import play_at_random
from tests.support.staging import stage
from tracker.model import timeline
from tracker.model.errors import SaveFailed
from tracker.store import SaveFile, read_save, save_file, snapshots
from tracker.workspace.fights import fork_fight, resume_fight
from tracker.workspace.folders import snapshots_folder
from tracker.workspace.loading import Rescued, read_fight


@pytest.fixture(autouse=True)
def every_save_is_long(monkeypatch):
    monkeypatch.setattr(snapshots, "LONG_SAVE", 0)
    monkeypatch.setattr(timeline, "SNAPSHOT_EVERY", 5)


@pytest.fixture
def full_reads(monkeypatch):
    reads, parse = [], save_file.parse
    monkeypatch.setattr(save_file, "parse", lambda *args: reads.append(1) or parse(*args))
    return reads


def closed_fight(seed=0):
    staged = stage("brawl", {"life": 99, "luck": 3}, live=True, Cade={}, Dora={}, seed=seed)
    play_at_random(staged, random.Random(seed), actions=60, meddling=0.3)
    fight = fork_fight(staged.session.timeline.actions)
    fight.session.execute("note the last word")
    fight.close()
    return fight.path


def resumes_true(path):
    fight = resume_fight(path)
    fight.close()
    ours, whole = fight.session, read_fight(path)[0]
    assert (ours.timeline.state, ours.view()) == (whole.timeline.state, whole.view())
    assert list(ours.log().lines()) == list(whole.log().lines())
    assert list(ours.timeline.actions) == whole.timeline.actions
    return fight


@pytest.mark.parametrize("seed", range(8))
def test_a_snapshot_gives_the_same_fight_evening_after_evening(seed, full_reads):
    path = closed_fight(seed)
    for lines in (["note a"] * 12, ["undo"] * 20, ["redo", "note b"]):
        resumes_true(path)
        fight = resume_fight(path)
        for line in lines:
            fight.session.execute(line)
        fight.close()
    resumes_true(path)
    assert not full_reads


def test_it_serves_after_a_kill_and_a_move(tmp_path, full_reads):
    path = closed_fight().rename(tmp_path / "moved.json")
    with SaveFile.open(path) as unclosed:
        unclosed.append(note())
    full_reads.clear()
    assert resumes_true(path).session.timeline.actions[-1] == note()
    assert not full_reads


@pytest.mark.parametrize("old", [b',"4":{"kind"', b'last word"}'], ids=["early", "late"])
def test_damage_is_still_found(old):
    path = swap(closed_fight(), old, old[:-1] + b"?")
    with pytest.raises(Rescued):
        resume_fight(path)


def test_damage_done_in_mid_fight_is_not_vouched_for():
    fight = resume_fight(closed_fight())
    swap(fight.path, b',"4":{', b',"4":?')
    fight.session.execute("note unaware")
    fight.close()
    with pytest.raises(Rescued):
        resume_fight(fight.path)


CHANGES = {
    "edited": lambda data: data.replace(b"Aldo", b"Aldi"),
    "edited late": lambda data: data.replace(b"last word", b"lost ward"),
    "torn": lambda data: data[:-9],
    "torn later": lambda data: data[:-3] + b',"999":{"ki',
    "reformatted": lambda data: data.replace(b"\n", b"\r\n"),
    "an older copy": lambda data: b"".join(data.splitlines(keepends=True)[:9]) + b"}}\n",
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_save_that_has_changed_is_read_in_full_once(change, full_reads):
    path = closed_fight()
    path.write_bytes(change(path.read_bytes()))
    resumes_true(path)
    resumes_true(path)
    assert len(full_reads) == 1


@pytest.mark.parametrize("spoil", [lambda d: b"", lambda d: d.replace(b"Bran", b"Brin")])
def test_a_spoilt_snapshot_is_ignored(spoil, full_reads):
    path = closed_fight()
    (side,) = snapshots_folder().iterdir()
    side.write_bytes(spoil(side.read_bytes()))
    resumes_true(path)
    assert full_reads


def test_so_is_one_from_another_program(monkeypatch, full_reads):
    path = closed_fight()
    monkeypatch.setattr(snapshots, "_program", lambda: 1)
    resumes_true(path)
    assert full_reads


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")
def test_the_whole_fight_goes_elsewhere_when_its_file_is_gone(tmp_path):
    path = closed_fight()
    actions, fight = read_save(path).actions, resume_fight(path)
    assert [file.stat().st_mode & 0o777 for file in snapshots_folder().iterdir()] == [0o600]
    path.unlink()
    with pytest.raises(SaveFailed):
        fight.session.execute("note lost")
    fight.save_elsewhere(tmp_path / "f.json")
    fight.close()
    assert read_save(tmp_path / "f.json").actions == actions


def test_snapshots_do_not_pile_up_and_are_never_needed(tmp_path, monkeypatch):
    monkeypatch.setattr(snapshots, "KEPT", 2)
    for number in range(4):
        resumes_true(path := write(tmp_path / f"{number}.json", played(seed=number)))
    assert len(list(snapshots_folder().iterdir())) == 2
    shutil.rmtree(snapshots_folder())
    snapshots_folder().write_text("in the way")
    resumes_true(path)
