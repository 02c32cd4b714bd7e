"""The list of fights as a table: searching it, filling it, and sharing it between windows."""

import base64
import json
import os
import subprocess
import sys

import pytest
from tinydb import TinyDB, where

from tests.store.saves import played, write
from tracker.store import fight_list
from tracker.workspace import recent
from tracker.workspace.folders import data_folder, saves_folder


def save(name, **changes):
    saves_folder().mkdir(parents=True, exist_ok=True)
    return write(saves_folder() / f"{name}.json", played("note x", **changes))


def titles(**which):
    return sorted(row.title for row in recent.fights(**which))


@pytest.fixture
def three():
    player = {"player": True}
    save("a", title="L'Été des dagues", Aldo=player, Cade={"hidden": True})
    save("b", title="Le pont", Aldo=player, Dora=player)
    return save("c", title="Le pont brisé", Cade={})


def test_fights_are_found_by_words_and_by_party(three):
    assert titles(words="ete DAGUES") == ["L'Été des dagues"]
    assert titles(words="pont dora") == titles(party=["aldo", "Dora"]) == ["Le pont"]
    assert titles(party=["Aldo"]) == ["L'Été des dagues", "Le pont"]
    assert titles(words="cade") == ["Le pont brisé"]  # the other is still hidden
    assert titles(words=".*") == []
    assert sorted(recent.parties()) == [("Aldo",), ("Aldo", "Dora")]


def test_stock_tinydb_queries_it(three):
    recent.archive(three)
    with TinyDB(data_folder() / "fights" / "list.json") as stock:
        assert stock.table("fights").get(where("archived") == True)["path"] == str(three)  # noqa: E712


def test_a_renamed_save_is_found_by_its_id(three):
    (row,) = recent.fights(words="brise")
    moved = three.rename(three.with_name("moved.json"))
    recent.fights()
    assert recent.saves_of(row.fight_id) == [moved]


def test_many_new_saves_are_listed_at_once_and_read_afterwards():
    for number in range(30):
        save(f"file-{number}", title=f"Fight {number}")
    rows = recent.fights()
    assert (len(rows), sum(not row.pending for row in rows)) == (30, recent.SAVES_READ_AT_ONCE)
    steps = recent.refresh()
    recent.archive(next(steps))  # as another window might, meanwhile
    assert len(list(steps)) == 30 - recent.SAVES_READ_AT_ONCE - 1
    rows = recent.fights() + recent.fights(archived=True)
    assert [row.archived for row in rows] == [False] * 29 + [True]
    assert all(row.title.startswith("Fight") and not row.pending for row in rows)


def test_the_side_files_of_macos_are_no_fights():
    save("duel").with_name("._duel.json").write_bytes(b"\0\5\26\7")
    assert len(recent.fights()) == 1


def test_the_cards_of_the_first_version_carry_over(tmp_path):
    away, old = write(tmp_path / "away.json"), save("old", title="Old")
    (data_folder() / "fights").mkdir()
    for path, card in ((away, {"played": 5}), (old, {"played": 9, "archived": True})):
        card["name"] = base64.b64encode(os.fsencode(path)).decode()
        (data_folder() / "fights" / f"{path.stem}.json").write_text(json.dumps(card))
    assert recent.last_played() == away
    assert (titles(), titles(archived=True)) == (["Brawl"], ["Old"])


def test_asking_about_an_empty_list_makes_no_file():
    assert (recent.last_played(), recent.parties(), recent.saves_of("x")) == (None, [], [])
    assert not data_folder().exists()


def test_ten_times_the_saves_do_not_write_the_list_ten_times_as_often(monkeypatch):
    saves_folder().mkdir(parents=True)
    for number in range(600):
        (saves_folder() / f"{number}.json").touch()
    writes, write_list = [], fight_list.write_atomically
    monkeypatch.setattr(fight_list, "write_atomically", lambda *e: writes.append(write_list(*e)))
    assert len(list(recent.refresh())) == 600 and len(writes) <= 12


WINDOW = """
import itertools, sys
from tracker.workspace import recent
for number in itertools.count():
    recent.archive(f"{sys.argv[1]}-{number}.json")
    print(number, flush=True)
"""


def test_two_windows_that_are_killed_lose_none_of_each_others_changes(tmp_path):
    commands = ([sys.executable, "-c", WINDOW, str(tmp_path / name)] for name in "ab")
    windows = [subprocess.Popen(command, stdout=subprocess.PIPE) for command in commands]
    for window in windows:
        with window:
            done = [window.stdout.readline() for _ in range(15)]
            window.kill()
        assert int(done[-1]) == 14
    with TinyDB(data_folder() / "fights" / "list.json") as stock:
        listed = {row["path"] for row in stock.table("fights")}
    assert {str(tmp_path / f"{name}-{n}.json") for name in "ab" for n in range(15)} <= listed
