import os
import random

import pytest

from tests.store.saves import note, played, played_at_random, swap, write
from tracker.model.errors import BadInput
from tracker.store import Damaged, SaveFile, read_save


@pytest.fixture(autouse=True)
def no_wait_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)


class LastAppend:
    """A save before and after its last action, which starts at `start`."""

    def __init__(self, folder, actions):
        self.actions, self.path = actions, folder / "fight.json"
        self.before = write(folder / "before.json", actions[:-1]).read_bytes()
        self.after = write(self.path, actions).read_bytes()
        self.start = len(self.before) - len(b"}}\n")

    def check_repair(self, data):
        """Returns the notice."""
        self.path.write_bytes(data)
        read = read_save(self.path)
        assert self.path.read_bytes() == data
        assert read.actions in (self.actions[:-1], self.actions)
        with SaveFile.open(self.path) as save:
            assert save.actions == read.actions
            assert self.path.read_bytes() in (self.before, self.after)
            save.append(note())
        again = read_save(self.path)
        assert (again.actions, again.notice) == ([*read.actions, note()], None)
        assert bool(read.notice) == bool(save.notice)
        return save.notice


@pytest.fixture
def last(tmp_path):
    return LastAppend(tmp_path, played("pick Aldo 1; note été \\ }}"))


def test_cut_at_every_byte_of_the_last_action(last):
    for size in range(last.start - 1, len(last.after) - 1):
        assert last.check_repair(last.after[:size]), size


def test_an_action_that_is_all_there_is_kept(last):
    for missing in (1, 2, 3, 4):
        last.path.write_bytes(last.after[:-missing])
        assert read_save(last.path).actions == last.actions


def test_a_power_cut_leaves_any_blocks_of_the_append_unwritten(last):
    unwritten = last.before.ljust(len(last.after), b"\0")
    for edge in range(last.start + 1, len(last.after)):
        assert last.check_repair(last.after[:edge] + unwritten[edge:])
        assert last.check_repair(unwritten[:edge] + last.after[edge:])
    for start in range(last.start + 3, len(last.after) - 40, 7):
        assert last.check_repair(last.after[:start] + bytes(32) + last.after[start + 32 :])


@pytest.mark.parametrize("garbage", [bytes(4096), b"\xff" * 512, b"\xde\xad\xbe\xef"])
def test_garbage_after_the_end(last, garbage):
    assert last.check_repair(last.after + garbage)
    assert last.check_repair(last.after[:-20] + garbage)


def test_a_torn_save_that_git_has_checked_out(last):
    assert last.check_repair(b"\xef\xbb\xbf" + last.after[:-20].replace(b"\n", b"\r\n"))


def refused(path):
    before = path.read_bytes()
    with pytest.raises(Damaged):
        read_save(path)
    with pytest.raises(Damaged) as damage:
        SaveFile.open(path)
    assert path.read_bytes() == before
    return list(damage.value.readable)


@pytest.mark.parametrize("record", [3, 5, 7])
@pytest.mark.parametrize(
    "spoilt", [b',"%d":{{', b'<<<<<<< HEAD\n,"%d":{"kind":"?",', b',"%d":{\xe9']
)
def test_a_spoilt_line_is_never_written_over_even_the_last(tmp_path, record, spoilt):
    actions = played()
    path = swap(write(tmp_path / "f.json", actions), b',"%d":{' % record, spoilt % record)
    readable = refused(path)
    assert readable == actions[: len(readable)] and len(readable) >= record - 2


def test_zeros_in_the_middle_are_not_a_torn_tail(tmp_path):
    actions = played()
    path = swap(write(tmp_path / "f.json", actions), b',"4":{"kind"', bytes(12))
    assert refused(path) == actions[:2]


def test_a_missing_line(tmp_path):
    path = write(tmp_path / "f.json", actions := played())
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(lines[:4] + lines[5:]))
    assert refused(path) == actions[:2]


def test_two_evenings_merged_into_one_file(tmp_path):
    path = write(tmp_path / "f.json", actions := played())
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join([*lines[:-1], lines[-2].replace(b"punch", b"guard"), lines[-1]]))
    assert refused(path) == actions


def test_a_spoilt_header_loses_no_action(tmp_path):
    path = swap(write(tmp_path / "f.json", actions := played()), b'{"format"', b"\0\0\0")
    assert refused(path) == actions


def spoil(data, rng):
    start = rng.randrange(len(data))
    end = min(len(data), start + rng.choice([1, 1, 3, 40, 600]))
    middle = rng.choice([b"", bytes(end - start), rng.randbytes(end - start), data[start:end] * 2])
    spoilt = data[:start] + middle + data[end:]
    return (data[:start], start) if rng.random() < 0.15 else (spoilt, start)


@pytest.mark.parametrize("seed", range(6))
def test_whatever_the_damage_all_that_comes_before_it_is_offered(tmp_path, seed):
    rng, actions = random.Random(seed), played_at_random(seed)
    path = write(tmp_path / "f.json", actions)
    whole = path.read_bytes()
    for _ in range(100):
        data, start = spoil(whole, rng)
        path.write_bytes(data)
        untouched = actions[: max(0, whole[:start].count(b"\n") - 2)]
        try:
            with SaveFile.open(path) as save:
                kept = save.actions
            assert read_save(path).actions == kept
            # A repair gives up at most one of the lines that were left.
            assert len(kept) >= data.count(b'\n,"') - 1
        except BadInput as error:
            kept = list(error.readable) if isinstance(error, Damaged) else []
            assert path.read_bytes() == data
        assert kept[: len(untouched)] == untouched
