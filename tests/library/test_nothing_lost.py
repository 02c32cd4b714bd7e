"""Each way in which the library once lost data in silence, and others of its kind."""

import json
import shutil

import pytest
from filelock import FileLock

from tests.library.helpers import current, draft_of, entry_of, killed, members, start, table_of
from tracker.i18n import explain, render
from tracker.library import disk
from tracker.library.aftermath import Aftermath
from tracker.library.carry_over import CarryOver
from tracker.library.checking import check_file
from tracker.library.draft_saving import encounter_in_the_way, save_encounter, save_fighter
from tracker.library.encounters import load_encounter
from tracker.library.parties import save_party, save_sheet
from tracker.library.rest import Rest, grant_rest
from tracker.library.waiting_drafts import Drafts
from tracker.model.errors import BadInput, Refused
from tracker.workspace.fights import resume_fight, start_fight
from tracker.workspace.loading import Rescued, open_session, read_fight

ALDO = 'system = "brawl"\n\n[[fighter]]\nname = "Aldo"  # the eldest\nskill = 1\nlife = 9\n'
RAT = 'system = "brawl"\n\n[[fighter]]\nname = "Rat"\nskill = 1\n'


@pytest.fixture
def aldo(put):
    put("npcs/rat.toml", RAT)
    return put("characters/aldo.toml", ALDO)


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def wound(library, life=4, name="Aldo"):
    fight = start(draft_of(library, name, "Rat"), f'set "{name}" life {life}')
    fight.close()
    return fight.path


def play_on(path, *lines):
    fight = resume_fight(path)
    for line in lines:
        fight.session.execute(line)
    fight.close()


# A screen writes back only what it changed


def test_an_unchanged_sheet_leaves_the_editors_work_untouched(library, aldo):
    stale = entry_of(library, "Aldo")
    edit(aldo, "skill = 1", 'skill = 3\nnote = "limps"')
    before = aldo.read_bytes()
    save_sheet(library, stale, stale.table)
    assert aldo.read_bytes() == before


def test_a_changed_sheet_keeps_another_windows_wounds_and_the_editors_keys(library, aldo):
    stale = entry_of(library, "Aldo")
    wound(library)
    edit(aldo, "skill = 1", "skill = 3")
    save_sheet(library, stale, stale.table | {"luck": 2, "current": {"luck": 1}})
    table = table_of(library, "Aldo")
    assert (table["skill"], table["luck"], table["current"]) == (3, 2, {"life": 4, "luck": 1})
    assert "# the eldest" in aldo.read_text("utf-8")


def test_a_rest_and_the_builders_save_keep_the_editors_keys(library, aldo):
    wound(library)
    stale, draft = entry_of(library, "Aldo"), draft_of(library, "Aldo")
    draft.set(0, luck=1)
    edit(aldo, "skill = 1", "skill = 3")
    grant_rest(library, stale, Rest("full"))
    save_fighter(draft, 0)
    assert table_of(library, "Aldo") == {
        "name": "Aldo",
        "skill": 3,
        "life": 9,
        "luck": 1,
        "player": True,
    }


def test_a_sheet_whose_file_has_gone_is_not_written_again(library, aldo):
    stale = entry_of(library, "Aldo")
    aldo.unlink()
    with pytest.raises(BadInput):
        save_sheet(library, stale, stale.table | {"skill": 2})
    assert not aldo.exists()


def test_a_fight_that_goes_on_says_which_edit_it_replaces(library, aldo):
    save = wound(library)
    edit(aldo, "life = 4", "life = 7, luck = 0")
    play_on(save, "set Aldo life 2")
    (notice,) = CarryOver(library).catch_up()
    assert "life = 7" in explain(notice)
    assert current(library) == {"life": 2, "luck": 0}


# Saved encounters


def test_a_new_fight_after_a_saved_one_is_blank_and_unsaved_work_asks_before_replacing(
    library, aldo
):
    drafts = Drafts(library)
    first = drafts.new_fight("brawl")
    first.take(entry_of(library, "Rat"))
    save_encounter(first, "Sewer")
    assert not encounter_in_the_way(first, "Sewer")
    second = drafts.new_fight("brawl")
    assert (second.rows, second.title) == ([], "")
    second.take(entry_of(library, "Rat"), 2)
    save_encounter(second, "Cellar")
    second.set_count(0, 5)
    assert drafts.new_fight("brawl") is second
    assert encounter_in_the_way(second, "cellar").name == "Cellar"


def test_saving_an_encounter_again_keeps_what_an_editor_changed(library, aldo):
    draft = draft_of(library, "Aldo", "Rat")
    path = save_encounter(draft, "Sewer")
    edit(path, 'name = "Rat"', 'name = "Rat"\nnote = "rabid"')
    path.write_text(
        path.read_text("utf-8") + '\n[[fighter]]\nname = "Bat"\nside = "Foes"\n', "utf-8"
    )
    moved = path.rename(path.with_name("moved.toml"))
    draft.set_count(1, 2)
    for _twice in range(2):
        assert save_encounter(draft, "Sewer") == moved
        found = {each.name: each.note for each in load_encounter(moved, library.folder).fighters}
        assert found == {"Aldo": "", "Rat 1": "rabid", "Rat 2": "rabid", "Bat": ""}


@pytest.mark.parametrize("how", ["app", "editor", "editor and another file"])
@pytest.mark.parametrize("saved_by", ["us", "the first release"])
def test_a_renamed_character_enters_a_saved_encounter_with_her_wounds(library, aldo, how, saved_by):
    path = save_encounter(draft_of(library, "Aldo", "Rat"), "Sewer")
    if saved_by != "us":
        lines = path.read_text("utf-8").splitlines()
        path.write_text("\n".join(e for e in lines if "library_id" not in e), "utf-8")
    save_party(library, "brawl", "Us", [entry_of(library, "Aldo")])
    wound(library)
    if how == "app":
        save_sheet(library, entry_of(library, "Aldo"), table_of(library, "Aldo") | {"name": "Alda"})
        assert members(library, "Us") == ("Alda",)
    else:
        edit(aldo, '"Aldo"', '"Alda"')
    if "file" in how:
        aldo.rename(aldo.with_name("heroine.toml"))
    assert [row.name for row in draft_of(library, "Us").rows] == ["Alda"]
    fight = start(draft_of(library, "Sewer"), "adjust Alda life -1")
    fight.close()
    assert current(library, "Alda") == {"life": 3}
    assert len(library.shelf("brawl").of_kind("character")) == 1


def test_a_file_copied_to_make_someone_else_takes_nothing_from_its_original(library, aldo):
    save = wound(library)
    copy = shutil.copy(aldo, aldo.with_name("a.toml"))
    edit(copy, '"Aldo"', '"Bruno"')
    play_on(save, "set Aldo life 2")
    wound(library, 7, "Bruno")
    assert (current(library), current(library, "Bruno")) == ({"life": 2}, {"life": 7})
    assert library.shelf("brawl").faults == []


def test_a_saved_encounter_takes_an_edited_npc_and_says_so(library, aldo):
    save_encounter(draft_of(library, "Aldo", "Rat"), "Sewer")
    edit(entry_of(library, "Rat").path, "skill = 1", "skill = 4")
    draft = draft_of(library, "Sewer")
    assert draft.rows[1].table["skill"] == 4
    assert ["Rat has changed" in render(each) for each in draft.notices] == [True]


def test_an_encounters_own_change_stays_and_two_changes_are_a_choice(library, aldo):
    draft = draft_of(library, "Aldo", "Rat")
    draft.set(1, skill=2, count=3)
    save_encounter(draft, "Sewer")
    row = draft_of(library, "Sewer").rows[1]
    assert (row.table["skill"], row.differs) == (2, ())
    edit(entry_of(library, "Rat").path, "skill = 1", "skill = 4")
    draft = draft_of(library, "Sewer")
    assert (draft.rows[1].table["skill"], draft.rows[1].differs) == (2, ("skill",))
    draft.choose_sheet(1, the_librarys=True)
    assert (draft.rows[1].table["skill"], draft.rows[1].count) == (4, 3)


def test_an_encounter_takes_the_gms_later_copy_of_a_bestiary_entry(library):
    stock = entry_of(library, "Garde", "nightprowler")
    save_encounter(draft_of(library, "Garde", system="nightprowler"), "Gate")
    library.add_fighter("nightprowler", stock.table | {"competence": 17})
    assert draft_of(library, "Gate", system="nightprowler").rows[0].table["competence"] == 17


# Saves that move


@pytest.mark.parametrize("move", [shutil.move, shutil.copy])
def test_wounds_carry_over_from_a_renamed_or_copied_save(library, aldo, tmp_path, move):
    there = move(wound(library), tmp_path / "elsewhere.json")
    play_on(there, "set Aldo life 2")
    assert current(library) == {"life": 2}


def test_a_save_renamed_after_a_kill_is_found(library, aldo):
    fight = start(draft_of(library, "Aldo", "Rat"), "set Aldo life 2")
    fight._file.close()
    fight.path.rename(fight.path.with_name("renamed.json"))
    assert current(library) == {"life": 2}


def test_a_look_at_an_old_backup_changes_nothing_but_a_script_on_it_does(library, aldo, tmp_path):
    save = wound(library)
    backup = shutil.copy(save, tmp_path / "backup.json")
    play_on(save, "set Aldo life 2")
    play_on(backup)
    assert current(library) == {"life": 2}
    session, file = open_session(backup)
    with file:
        session.execute("set Aldo life 3")
    assert current(library) == {"life": 3}


@pytest.mark.parametrize("writes", range(3))
def test_an_undo_after_a_kill_in_mid_carry_reaches_the_file(library, aldo, writes):
    fight = start(draft_of(library, "Aldo", "Rat"), "set Aldo life 2")
    with killed((writes, True)):
        fight.close()
    play_on(fight.path, "undo")
    assert current(library) is None


def test_an_old_copy_does_not_stand_in_for_a_save_that_is_away(library, aldo, tmp_path):
    save = wound(library)
    play_on(shutil.copy(save, save.with_name("backup.json")))
    play_on(save, "set Aldo life 2")
    away = save.rename(tmp_path / "away.json")
    assert current(library) == {"life": 2}
    Aftermath(library, read_fight(away)[0], away).grant(Rest("amount", 1))
    assert current(library) == {"life": 3}


def test_wounds_carry_over_from_a_rescued_copy(library, aldo):
    save = wound(library)
    play_on(save, "note one", "note two")
    lines = save.read_bytes().split(b"\n")
    lines[-4] = b",oops"
    save.write_bytes(b"\n".join(lines))
    with pytest.raises(Rescued) as rescue:
        resume_fight(save)
    play_on(rescue.value.copy, "set Aldo life 1")
    assert current(library) == {"life": 1}


@pytest.mark.parametrize("moved_to", [None, "home/saves/renamed.json", "elsewhere.json"])
def test_the_first_releases_record_of_last_fights_goes_on(library, aldo, tmp_path, moved_to):
    fight = start_fight(draft_of(library, "Aldo", "Rat").encounter())
    fight.session.execute("set Aldo life 4")
    fight.close()
    link = {
        "system": "brawl",
        "name": "Aldo",
        "save": str(fight.path),
        "fighter": "f1",
        "rest": "none",
    }
    link |= {"tracks": {"life": 4, "luck": 0}, "size": fight.path.stat().st_size}
    (library.folder / "last-fights.json").write_text(json.dumps([link]))
    save = fight.path.rename(tmp_path / moved_to) if moved_to else fight.path
    assert current(library) is None  # the GM had rested him since
    play_on(save, "set Aldo life 2")
    assert current(library) == {"life": 2}


def old_link(library, fight, size):
    link = {"system": "brawl", "name": "Aldo", "save": str(fight.path), "fighter": "f1"}
    (library.folder / "last-fights.json").write_text(json.dumps([link | {"size": size}]))


@pytest.mark.parametrize("ever_read", [True, False])
def test_an_old_link_finds_a_save_that_was_played_on_and_then_renamed(library, aldo, ever_read):
    fight = start_fight(draft_of(library, "Aldo", "Rat").encounter())
    fight.close()
    old_link(library, fight, fight.path.stat().st_size if ever_read else 0)
    fight.path.rename(save := fight.path.with_name("tuesday.json"))
    record = (library.folder / "last-fights.json").read_bytes()
    play_on(save, "set Aldo life 2")
    (library.folder / "last-fights.json").write_bytes(record)  # as if the old version had played
    assert current(library) == {"life": 2}


def test_an_old_link_that_fits_two_saves_takes_neither_and_says_so(library, aldo):
    for name in ("one.json", "two.json"):
        fight = start_fight(draft_of(library, "Aldo", "Rat").encounter())
        fight.session.execute("set Aldo life 2")
        fight.close()
        fight.path.rename(fight.path.with_name(name))
    old_link(library, fight, 0)
    assert ["was not found" in explain(each) for each in CarryOver(library).catch_up()] == [True]
    assert current(library) is None


# What lasts, and `add`


def test_crasse_carries_over_and_an_undo_takes_it_back(library):
    library.add_fighter("nightprowler", {"name": "Brannok", "player": True, "competence": 12})
    fight = start(draft_of(library, "Brannok", "Garde", system="nightprowler"), "crasse Brannok")
    current(library, "Brannok", "nightprowler")
    assert table_of(library, "Brannok", "nightprowler")["crasse"] == 1
    fight.session.undo()
    fight.close()
    assert "crasse" not in table_of(library, "Brannok", "nightprowler")


@pytest.mark.parametrize("localised", [True, False])
def test_an_added_character_brings_the_wounds_of_these_rules_or_the_gm_is_told(library, localised):
    library.add_fighter("simulacres", {"name": "Ysé", "player": True, "current": {"torse": 3}})
    draft = draft_of(library, "Garde", system="simulacres")
    draft.set_top({"rules": {"localised": localised}})
    fight = start(draft, "add Ysé side=Héros")
    fight.close()
    *_guard, yse = fight.session.seen().fighters.values()
    assert yse.tracks.get("torse") == (3 if localised else None)
    said = [fact for action in fight.session.timeline.actions for fact in action.facts]
    assert any("do not count" in repr(each) for each in said) != localised


def test_a_character_added_in_mid_fight_is_followed_until_the_add_is_undone(library, aldo):
    library.add_fighter("brawl", {"name": "Lise", "player": True})
    fight = start(draft_of(library, "Aldo", "Rat"), "add Lise side=Players", "set Lise life 2")
    assert current(library, "Lise") == {"life": 2}
    for line in ("undo", "undo", "add Bat", "set Bat life 1"):
        fight.session.execute(line)
    fight.close()
    assert current(library, "Lise") is None


@pytest.mark.parametrize("file", ["garde.toml", "guet.toml"])
def test_nobody_stands_in_for_a_fighter_whose_file_is_broken(library, put, file):
    fight = start(draft_of(library, "Assassin", system="nightprowler"))
    put(f"npcs/{file}", 'system = "nightprowler"\n[[fighter]]\nname = "Garde"\ncompetence 15\n')
    for attempt in (
        lambda: fight.session.execute("add Garde"),
        lambda: draft_of(library, "Garde", system="nightprowler"),
    ):
        with pytest.raises(BadInput) as error:
            attempt()
        assert f"{file}:4" in explain(error.value)
    fight.session.execute("add Badaud")
    fight.close()


def test_a_wrong_value_in_a_file_is_laid_at_that_file(library, aldo):
    fight = start(draft_of(library, "Aldo"), "set Aldo life 2")
    for path in (aldo, entry_of(library, "Rat").path):
        edit(path, "skill = 1", 'skill = "good"')
    with pytest.raises(BadInput) as error:
        fight.session.execute("add Rat side=Foes")
    fight.close()
    assert "rat.toml: Rat, skill" in explain(error.value)
    assert "aldo.toml: Aldo, skill" in explain(*CarryOver(library).catch_up())
    edit(aldo, '"good"', "1")
    assert current(library) == {"life": 2}


def test_a_misspelt_name_is_a_question_unless_forced(library):
    fight = start(draft_of(library, "Garde", system="simulacres"))
    library.add_fighter("simulacres", {"name": "Routier"})
    with pytest.raises(Refused) as error:
        fight.session.execute("add Routeir")
    assert 'did you mean "Routier"' in explain(error.value)
    for line in ("force add Routeir", "add Zxyq"):
        fight.session.execute(line)
    fight.close()
    assert len(fight.session.seen().fighters) == 3


@pytest.mark.parametrize(
    "name",
    ["aldo (conflicted copy)", "aldo.sync-conflict-20260314-210000-ABCDEFG", "aldo (1)", "al"],
)
def test_a_sync_tools_copy_is_a_warning_and_takes_no_wounds(library, aldo, name):
    copy = shutil.copy(aldo, aldo.with_name(f"{name}.toml"))
    shelf = library.shelf("brawl")
    assert [each.path for each in shelf.of_kind("character")] == [aldo]
    assert [each.place.file for each in shelf.faults] == [str(copy)]
    wound(library)
    assert ("life = 4" in aldo.read_text("utf-8"), copy.read_text("utf-8")) == (True, ALDO)
    assert "aldo.toml" in explain(check_file(copy, library.folder).warnings[0])


def test_an_aftermath_finds_a_character_who_was_renamed_since(library, aldo):
    fight = start_fight(
        load_encounter(save_encounter(draft_of(library, "Aldo", "Rat"), "Sewer"), library.folder)
    )
    fight.session.execute("set Aldo life 2")
    fight.close()
    save_sheet(library, entry_of(library, "Aldo"), table_of(library, "Aldo") | {"name": "Alda"})
    Aftermath(library, fight.session, fight.path).grant(Rest())
    assert (current(library, "Alda"), table_of(library, "Aldo")) == ({"life": 2}, None)


def test_a_file_in_french_is_listed_and_edited_in_french(library, put):
    text = '"système" = "nightprowler"\n[[combattant]]\nnom = "Zoé"\n"compétence" = 12\n'
    text += 'actuel = { "santé" = 9 }\n'
    path = put("characters/zoe.toml", text)
    draft = draft_of(library, "Zoé", "Garde", system="nightprowler")
    start(draft, "adjust Zoé sante -2").close()
    entry = entry_of(library, "Zoé", "nightprowler")
    save_sheet(library, entry, entry.table | {"name": "Zoë la Grise", "competence": 13})
    wanted = text.replace("Zoé", "Zoë la Grise").replace("12", "13") + 'library_id = "zoe"\n'
    assert path.read_text("utf-8") == wanted.replace("= 9", "= 7")


@pytest.mark.parametrize("name", ["Aldobrand", "Aldo le Borgne"])
def test_a_party_keeps_one_renamed_in_an_editor_who_gets_an_id_later(library, aldo, put, name):
    put("parties/band.toml", 'system = "brawl"\ntitle = "Band"\nmembers = ["Aldo"]\n')
    edit(aldo, '"Aldo"', f'"{name}"')
    wound(library, name=name)
    assert "library_id" in aldo.read_text("utf-8")
    assert draft_of(library, "Band", "Rat").encounter().fighters[0].name == name


def test_keeping_a_stunt_waits_for_another_window(library, aldo, monkeypatch):
    fight = start(draft_of(library, "Aldo", "Rat"))
    monkeypatch.setattr(disk, "_LOCK_SECONDS", 0)
    with (
        FileLock(library.folder.with_name(".library.lock")),
        pytest.raises(BadInput, match="window"),
    ):
        fight.session.keep("shove", "damage whom 1")
    fight.close()
    assert not (library.folder / "stunts").exists()
