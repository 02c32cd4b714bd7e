import errno
import json
import os
from pathlib import Path

import pytest

from tests.store.saves import edit, played, swap, write
from tests.support.staging import encounter_table, stage
from tests.support.tiny_game import Brawl
from tracker.engine.encounter import read_encounter
from tracker.i18n import explain, render, set_language
from tracker.model.errors import BadInput, Bug, SaveFailed
from tracker.reading.section import Section
from tracker.session.play import Play
from tracker.store import Damaged, Exists, read_save
from tracker.workspace import recent, settings, summaries
from tracker.workspace.fights import fork_fight, resume_fight, start_fight
from tracker.workspace.folders import data_folder, library_folder, saves_folder
from tracker.workspace.loading import Rescued, read_fight


def start(title="La ruelle", save=None):
    table = encounter_table("brawl", {}, title=title, Aldo={"player": True}, Cade={"hidden": True})
    return start_fight(read_encounter(Section(table)), save)


def closed(title="La ruelle", save=None):
    fight = start(title, save)
    fight.close()
    return fight.path


def titles(**which):
    return [row.title for row in recent.fights(**which)]


def test_saves_go_to_a_saves_folder_where_there_is_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "saves").mkdir()
    assert (saves_folder(), library_folder().parent) == (tmp_path / "home/saves", tmp_path / "home")
    monkeypatch.delenv("PASSE_HOME")
    assert saves_folder() == tmp_path / "saves"
    (tmp_path / "saves").rmdir()
    assert saves_folder() == data_folder() / "saves"
    assert data_folder().name in ("passe-darmes", ".passe-darmes")  # the second on Windows


def test_a_fight_resumes_at_its_open_question():
    fight = start()
    for fighter in ("f2", "f1"):
        Play(fight.session).pick(fighter, "punch")
    view = fight.session.view()
    fight.close()
    again = resume_fight()
    assert view.question.kind == "die" and again.session.view() == view
    again.close()
    again.close()


@pytest.mark.parametrize("title, name", [("L'Été ../CON", "l-ete-con"), ("剣", "")])
def test_each_new_fight_gets_a_plain_name_of_its_own(title, name):
    first, second = closed(title), closed(title)
    assert first.parent == saves_folder() and first.stem[11:] == name
    assert second.stem == first.stem + "-2"


def test_a_fork_leaves_its_source_alone(tmp_path):
    source = write(tmp_path / "f.json")
    before, actions = source.read_bytes(), read_save(source).actions
    fork = fork_fight(actions[:2])
    fork.session.execute("note what if")
    fork.close()
    assert read_save(fork.path).actions[:-1] == actions[:2]
    with pytest.raises(Exists):
        fork_fight(actions, source)
    assert source.read_bytes() == before


def refuse(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


def test_a_full_disk_keeps_the_fight_which_goes_on_elsewhere(tmp_path, monkeypatch):
    fight = start()
    fight.session.execute("pick Aldo 1")
    old, state = fight.path, fight.session.timeline.state
    with monkeypatch.context() as full, pytest.raises(SaveFailed):
        full.setattr(os, "fsync", refuse(errno.ENOSPC))
        fight.session.execute("damage Bran 2")
    assert fight.session.timeline.state is state
    with pytest.raises(SaveFailed):
        fight.save_elsewhere(tmp_path / "no such folder" / "f.json")
    fight.save_elsewhere(tmp_path)
    fight.session.execute("damage Bran 2")
    fight.close()
    assert fight.path.parent == tmp_path and recent.last_played() == fight.path
    assert read_save(fight.path).timeline.state == fight.session.timeline.state
    assert read_save(old).timeline.state == state


@pytest.mark.parametrize("opening", [start, resume_fight])
def test_on_a_read_only_disk_the_fight_opens_and_says_so(tmp_path, monkeypatch, opening):
    closed()
    with monkeypatch.context() as read_only:
        read_only.setattr("tracker.store.disk.FileIO", refuse(errno.EROFS))
        fight = opening()
    assert not fight.writable and "read-only" in render(fight.notice)
    with pytest.raises(SaveFailed):
        fight.session.execute("note lost")
    fight.save_elsewhere(tmp_path / "f.json")
    fight.session.execute("note kept")
    assert fight.writable and len(read_save(fight.path).actions) == 2
    fight.close()


def test_a_damaged_save_is_kept_and_what_can_be_read_is_copied_once(tmp_path):
    path = swap(write(tmp_path / "f.json", actions := played()), b',"5":{', b",???")
    before = path.read_bytes()
    with pytest.raises(BadInput, match="passe resume"):
        read_fight(path)
    assert list(tmp_path.iterdir()) == [path]
    for extra in (0, 1):
        with pytest.raises(Rescued) as rescue:
            resume_fight(path)
        assert rescue.value.copy == tmp_path / "f-rescued.json"
        assert "first 3 actions are copied to" in explain(rescue.value)
        fight = resume_fight(rescue.value.copy)
        found = fight.session.timeline.actions
        assert found[:3] == actions[:3] and len(found) == 3 + extra
        fight.session.execute("note on we go")
        fight.close()
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "old, new, readable",
    [(b'"id":"punch","args"', b'"id":"kick","args"', 2), (b'"luck":0}', b'"mana":0}', 0)],
    ids=["step", "track"],
)
def test_a_save_that_its_game_cannot_play(old, new, readable):
    fight = start()
    for fighter in ("f2", "f1"):
        Play(fight.session).pick(fighter, "punch")
    fight.close()
    with pytest.raises(BadInput) as error:
        resume_fight(swap(fight.path, old, new))
    assert f"record {readable + 2} does not fit" in explain(error.value)
    assert isinstance(error.value, Rescued) == bool(readable)


@pytest.mark.parametrize("fault", [KeyError("x"), ZeroDivisionError(), RuntimeError("x")])
def test_a_bug_in_a_game_is_told_as_a_bug_and_rescues_nothing(fault, monkeypatch):
    def cards(self, state):
        if state.exchange:
            raise fault
        return real(self, state)

    path, real = write(data_folder().parent / "f.json"), Brawl.cards
    monkeypatch.setattr(Brawl, "cards", cards)
    for opener in (read_fight, resume_fight):
        with pytest.raises(Bug) as error:
            opener(path)
        told = explain(error.value)
        assert "a bug" in told and type(fault).__name__ in told and "damaged" not in told
    assert list(path.parent.glob("*.json")) == [path]
    monkeypatch.setattr(Brawl, "cards", real)
    resume_fight(path).close()


@pytest.mark.parametrize("spoilt", ["a sword", [], None])
def test_a_sheet_that_was_spoilt_by_hand_is_still_damage(spoilt, tmp_path):
    actions = stage("nightprowler", {"competence": 12}).session.timeline.actions
    path = write(tmp_path / "f.json", actions)
    edit(path, lambda table: table["2"]["facts"][1]["fighter"]["sheet"].update(weapon=spoilt))
    with pytest.raises(Damaged):
        resume_fight(path)


def test_a_save_whose_game_is_not_installed():
    path = swap(closed(), b'"system":"brawl"', b'"system":"chess"')
    path.write_bytes(untidy := path.read_bytes().replace(b"\n", b"\r\n"))
    for opener in (read_fight, resume_fight, resume_fight):  # and it is not left locked
        with pytest.raises(BadInput) as error:
            opener(path)
        assert explain(error.value).startswith(f'{path}: this fight needs the game "chess"')
    assert path.read_bytes() == untidy


def test_the_list_holds_fights_played_anywhere_and_those_of_the_saves_folder(tmp_path):
    closed("First", tmp_path / "away.json")
    second = closed("Second")
    write(tmp_path / "never played.json")
    (write(saves_folder() / "copied.json", played(title="Copied")))
    assert set(titles()) == {"First", "Second", "Copied"}
    assert recent.last_played() == second
    resume_fight(tmp_path / "away.json").close()
    assert titles()[0] == "First" and recent.last_played() == tmp_path / "away.json"
    (tmp_path / "away.json").rename(tmp_path / "unplugged")
    assert "First" not in titles()
    (tmp_path / "unplugged").rename(tmp_path / "away.json")
    assert "First" in titles()


def test_a_row_follows_its_save_and_names_no_hidden_foe():
    fight = start()
    assert recent.fights()[0].standing == ("Aldo", "Bran")
    fight.session.execute("set Aldo life 0")
    (row,) = recent.fights()  # as after a kill: nothing was closed
    assert (row.heading, row.standing, row.over) == ("Round 1", ("Bran",), True)
    assert row.date == fight.session.timeline.actions[-1].time
    set_language("fr")
    assert recent.fights()[0].heading == fight.session.view(lang="fr").heading
    fight.close()


def test_listing_reads_no_save_that_has_not_changed(monkeypatch):
    closed()
    monkeypatch.setattr(summaries, "read_fight", None)
    assert titles() == ["La ruelle"]


def test_a_key_press_writes_nothing_but_the_save():
    fight = start()
    others = [file for file in data_folder().rglob("*") if file != fight.path]
    before = [file.stat().st_mtime_ns for file in others]
    fight.session.execute("pick Aldo 1")
    assert [file.stat().st_mtime_ns for file in others] == before
    fight.close()


@pytest.mark.parametrize("garbage", [b"", b"\0\xff", b"[1]", b'{"name": "AAA="}', b"[" * 9999])
def test_a_damaged_index_loses_no_fight_of_the_saves_folder(garbage):
    closed()
    for card in (data_folder() / "fights").iterdir():
        card.write_bytes(garbage)
    assert titles() == ["La ruelle"]
    assert closed("Next") == recent.last_played()


def test_an_index_that_cannot_be_written_stops_no_fight(tmp_path):
    data_folder().mkdir()
    (data_folder() / "fights").write_text("in the way")
    path = closed()
    assert titles() == ["La ruelle"]
    with pytest.raises(SaveFailed):
        recent.archive(path)


def test_an_unreadable_save_is_listed_with_its_problem():
    saves_folder().mkdir(parents=True)
    (saves_folder() / "other.json").write_text("{}")
    assert [(row.title, row.problem) for row in recent.fights()] == [
        ("other.json", "this is not a Passe d'armes save")
    ]


@pytest.mark.parametrize("title", ["Le pont", 'Le "pont" #2', '"Pont"', "[/] l'été"])
def test_renaming_is_an_action_of_the_fight(title):
    path, last = closed(), closed("Other")
    recent.rename(path, title)
    assert titles() == ["Other", title] and recent.last_played() == last
    fight = resume_fight(path)
    fight.session.undo()
    fight.close()
    assert titles()[0] == "La ruelle"


def test_archiving_destroys_nothing():
    kept, path = closed("Kept"), closed()
    before = path.read_bytes()
    recent.archive(path)
    assert (titles(), titles(archived=True)) == (["Kept"], ["La ruelle"])
    assert path.read_bytes() == before and recent.last_played() == kept
    recent.unarchive(path)
    assert (titles(), titles(archived=True)) == (["La ruelle", "Kept"], [])


def test_settings_are_kept_and_a_bad_file_gives_the_defaults():
    settings.put("theme", "light")
    settings.put("hot-seat", True)
    assert (settings.get("theme", "dark"), settings.get("hot-seat", False)) == ("light", True)
    file = Path(os.environ["PASSE_HOME"], "settings.json")
    for content in (json.dumps({"theme": 3}), "[", "[]"):
        file.write_text(content)
        assert settings.get("theme", "dark") == "dark"


def test_a_name_may_start_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PASSE_HOME", "~no-such-user")
    fight = fork_fight(played("note x"))
    fight.save_elsewhere("~duel.json")
    fight.close()
    assert fight.path == tmp_path / "~duel.json"
