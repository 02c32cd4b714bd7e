"""Remembered NPCs, what lasts, time passing, copying and deleting, and bulk changes."""

import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.library.helpers import current, draft_of, entry_of, members, start, table_of
from tracker.library import disk, entry_files
from tracker.library.aftermath import Aftermath
from tracker.library.bulk import apply_import, plan_import
from tracker.library.checking import check_file
from tracker.library.copying import copy_entry, delete_entry, name_for_copy, restore_entry
from tracker.library.draft_saving import save_encounter
from tracker.library.parties import save_party
from tracker.library.rest import Rest, grant_rest, parse_duration
from tracker.model.errors import BadInput, Faults
from tracker.workspace import prepared
from tracker.workspace.folders import saves_folder
from tracker.workspace.loading import open_session
from tracker.workspace.tidying import tidy_up

HEROES = """\
system = "brawl"

[[fighter]]
name = "Aldo"  # the eldest
life = 9

# The young one
[[fighter]]
name = "Lise"
"""
NP = "nightprowler"


def aftermath(library, draft, *lines):
    fight = start(draft, *lines)
    fight.close()
    return Aftermath(library, fight.session, fight.path)


@pytest.fixture
def thieves(library):
    library.add_fighter(NP, {"name": "Aldo", "player": True, "competence": 14, "weapon": "rapière"})
    draft = draft_of(library, "Aldo", system=NP)
    draft.add({"name": "Baron", "competence": 13, "sante": 24})
    return draft


def test_the_villain_who_fled_bleeding_comes_back_so(library, thieves):
    after = aftermath(library, thieves, "set Baron sante 19", "effect Baron bleeding", "flee Baron")
    after.remember(["f2"])
    after.set_ticks(after.shown[1].ticks)
    after.grant(Rest("full"))  # for the party
    assert after.shown[1].next == "Santé 19/24, bleeding"
    fight = start(draft_of(library, "Aldo", "Baron", system=NP))
    baron = fight.session.seen().fighters["f2"]
    assert (baron.tracks["sante"], baron.has("bleeding")) == (19, True)
    for line in ("adjust Baron sante -4", "first-aid Baron"):
        fight.session.execute(line)
    fight.close()
    table = table_of(library, "Baron", NP)
    assert (table["current"], "effects" in table) == ({"sante": 15}, False)
    assert check_file(entry_of(library, "Baron", NP).path, library.folder).kind == "fighters"


def test_an_npc_can_be_forgotten_again(library, thieves):
    after = aftermath(library, thieves, "set Baron sante 19")
    after.remember(["f2"])
    after.remember([])
    assert table_of(library, "Baron", NP) == {"name": "Baron", "competence": 13, "sante": 24}


def test_a_remembered_npc_keeps_the_health_that_was_rolled(library, thieves):
    thieves.set(1, sante="2d6+20")
    fight = start(thieves, "adjust Baron sante -3")
    fight.close()
    full = fight.session.seen().fighters["f2"].full["sante"]
    Aftermath(library, fight.session, fight.path).remember(["f2"])
    table = table_of(library, "Baron", NP)
    assert (table["sante"], table["current"]) == (full, {"sante": full - 3})


def test_counters_last_and_so_do_the_effects_and_changes_that_are_ticked(library, thieves):
    lines = ("counter Aldo bolts 7", "effect Aldo blinded mod=-5", "weapon Aldo dague")
    after = aftermath(library, thieves, *lines)
    table = table_of(library, "Aldo", NP)
    assert (table["counters"], table["weapon"], "effects" in table) == (
        {"bolts": 7},
        "rapière",
        False,
    )
    after.set_ticks(after.party[0].ticks)
    aldo = after.next_fight().encounter().fighters[0]
    assert (aldo.counters, aldo.modifier, aldo.written["weapon"]) == ({"bolts": 7}, -5, "dague")
    after.set_ticks([])
    assert table_of(library, "Aldo", NP) == table


def test_a_broken_weapon_lasts_without_a_tick(library, thieves):
    thieves.set(1, weapon="épée")
    thieves.set(0, weapon="dague")
    lines = (
        "force pick Baron destruction",
        "force pick Aldo offensive",
        "dice Baron 12",
        "dice Aldo 20",
        "resolve",
    )
    (fight := start(thieves)).close()
    session, file = open_session(fight.path)
    with file:
        for line in lines:
            session.execute(line)
    current(library, "Aldo", NP)
    assert table_of(library, "Aldo", NP)["effects"] == ["disarmed"]
    assert "disarmed" in draft_of(library, "Aldo", system=NP).encounter().fighters[0].effects[0].id


@pytest.mark.parametrize(
    ("rest", "left"),
    [
        (Rest("time", 72), {"life": 5}),
        (Rest("time", 23), {"life": 2}),
        (Rest("time", 24 * 99), None),
        (Rest("amount", 4), {"life": 6, "luck": 0}),
    ],
)
def test_time_and_one_amount_heal_a_party(library, rest, left):
    table = {"player": True, "life": 9, "luck": 2, "current": {"life": 2, "luck": 0}}
    party = [library.add_fighter("brawl", table | {"name": name}) for name in ("Aldo", "Lise")]
    grant_rest(library, save_party(library, "brawl", "Us", party), rest)
    assert current(library) == current(library, "Lise") == left


def test_time_heals_by_the_games_own_rule_even_under_a_setting_that_is_off(library):
    hurt = {"name": "Ysé", "player": True, "current": {"torse": 1, "pv": 1, "ps": 0, "ep": 1}}
    grant_rest(library, library.add_fighter("simulacres", hurt), Rest("time", 48))
    assert current(library, "Ysé", "simulacres") == {"torse": 3, "pv": 3, "ep": 1}


def test_time_in_the_aftermath_starts_again_from_the_fight_and_leaves_the_dead(library):
    for name in ("Aldo", "Lise"):
        library.add_fighter("brawl", {"name": name, "player": True})
    lines = ("set Aldo life 1", "set Lise life 0", "status Lise dead")
    after = aftermath(library, draft_of(library, "Aldo", "Lise"), *lines)
    for days in (3, 2):
        after.grant(Rest("time", 24 * days))
        assert (current(library), current(library, "Lise")) == ({"life": 1 + days}, {"life": 0})
    assert after.party[1].next == "dead"


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("three days", 72),
        ("3", 72),
        ("Trois jours", 72),
        ("une semaine et 2 j", 216),
        ("2d 6h", 54),
        ("1,5 jours", 36),
        ("a night", 8),
        ("1 mois", 720),
    ],
)
def test_a_duration_is_read_in_either_language(text, hours):
    assert parse_duration(text) == hours


@given(st.lists(st.sampled_from([*"0139-.,dhjs é²", "days", "un", "inf", "9" * 400])).map("".join))
@settings(max_examples=200, derandomize=True, deadline=None)
def test_any_text_is_a_duration_or_a_clear_refusal(text):
    try:
        assert parse_duration(text) > 0 and "-" not in text
    except BadInput as error:
        assert error.cause.args


def test_lists_put_guard_2_before_guard_10(library):
    for name in ("Guard 10", "guard 2", "Guard", "Éloi"):
        library.add_fighter("brawl", {"name": name})
    assert library.names("brawl") == ["Éloi", "Guard", "guard 2", "Guard 10"]


@pytest.mark.parametrize("folder", ["characters", "parties"])
@pytest.mark.parametrize("name", ["Aldo", "Lise"])
def test_one_fighter_of_a_file_is_copied_deleted_and_brought_back(library, put, folder, name):
    path = put(f"{folder}/heroes.toml", HEROES)
    entry, comment = (
        entry_of(library, name),
        "# the eldest" if name == "Aldo" else "# The young one",
    )
    copy = copy_entry(library, entry, name_for_copy(library.shelf("brawl"), entry))
    assert copy.table == entry.table | {"name": f"{name} 2"}
    delete_entry(library, entry)
    assert sorted(library.names("brawl")) == sorted({"Aldo", "Lise", copy.name} - {name})
    assert comment not in path.read_text("utf-8") and path.read_text("utf-8").count("#") == 1
    back = restore_entry(library, *library.deleted("brawl"))
    assert (back.id, back.table, library.deleted("brawl")) == (entry.id, entry.table, [])
    assert comment in back.path.read_text("utf-8")
    assert folder != "parties" or members(library, "heroes") == ("Aldo", "Lise")


@pytest.mark.parametrize("kind", ["party", "encounter"])
def test_a_party_or_an_encounter_is_copied_deleted_and_brought_back(library, put, kind):
    put("parties/heroes.toml", HEROES)
    save_encounter(draft_of(library, "heroes"), "heroes")
    entry = library.shelf("brawl").find("heroes", kind)
    assert copy_entry(library, entry, "Others").members == entry.members
    delete_entry(library, entry)
    assert library.names("brawl") == ["Aldo", "Lise"]
    assert [each.name for each in library.shelf("brawl").of_kind(kind)] == ["Others"]
    assert restore_entry(library, *library.deleted("brawl")).members == entry.members
    assert library.shelf("brawl").faults == []


def test_a_deleted_character_comes_back_beside_a_namesake_with_his_own_wounds(library):
    aldo = library.add_fighter("brawl", {"name": "Aldo", "player": True})
    fight = start(draft_of(library, "Aldo"))
    delete_entry(library, aldo)
    library.add_fighter("brawl", {"name": "Aldo", "player": True})
    fight.session.execute("set Aldo life 2")
    fight.close()
    assert len(tidy_up()) == 1
    restore_entry(library, *library.deleted("brawl"))
    assert (current(library), current(library, "Aldo 2")) == (None, {"life": 2})


def test_an_import_updates_only_when_asked_and_only_the_keys_given(library, put):
    path = put("characters/heroes.toml", HEROES)
    tables = [{"name": "aldo", "skill": 2}, {"name": "Lise"}, {"name": "Rat"}]
    assert [each.action for each in plan_import(library, "brawl", tables)] == [
        "kept",
        "same",
        "add",
    ]
    apply_import(library, "brawl", tables)
    assert path.read_text("utf-8") == HEROES
    apply_import(library, "brawl", tables, update=True)
    assert path.read_text("utf-8") == HEROES.replace("life = 9\n", "life = 9\nskill = 2\n")
    with pytest.raises(Faults) as error:
        apply_import(library, "brawl", [{"name": "Bat"}, {"name": "Cat", "life": "x"}])
    assert (error.value.place.key, table_of(library, "Bat")) == ("fighter[2].life", None)


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize("writes", range(4))
def test_an_import_is_all_or_none_on_a_full_disk_or_a_kill(library, monkeypatch, failure, writes):
    write, allowed = disk.write_atomically, iter(range(writes))

    def failing(path, data):
        if next(allowed, None) is None:
            raise failure
        write(path, data)

    with monkeypatch.context() as patch, pytest.raises((BadInput, KeyboardInterrupt)):
        patch.setattr(disk, "write_atomically", failing)
        apply_import(library, "brawl", [{"name": name} for name in "ABC"])
    finished = writes and isinstance(failure, KeyboardInterrupt)
    assert library.names("brawl") == (["A", "B", "C"] if finished else [])


def test_a_long_table_or_list_is_written_on_several_lines(library):
    counters = {f"counter-{n}": n for n in range(20)}
    effects = [{"id": f"effect-{n}", "mod": -1} for n in range(9)]
    entry = library.add_fighter("brawl", {"name": "Rat", "counters": counters, "effects": effects})
    wanted = entry.table | {"skill": 2, "counters": counters | {"counter-3": 0}}
    library.edit_fighter(entry, wanted)
    assert table_of(library, "Rat") == wanted
    assert max(map(len, entry.path.read_text("utf-8").splitlines())) < 100


def test_temporary_files_left_by_a_kill_are_cleared(library, put):
    left = [
        put(f"{folder}/.passe-0123456789ab.tmp", "half") for folder in (".", "npcs", "../saves")
    ]
    os.utime(left[-1], (0, 0))
    others = [put("npcs/.mine.tmp", "the GM's"), saves_folder() / ".passe-ba9876543210.tmp"]
    others[1].write_text("another window is writing it")
    assert tidy_up() == []
    assert [each.exists() for each in (*left, *others)] == [False] * 3 + [True] * 2


def test_leaving_a_fight_reads_only_the_files_of_those_who_were_in_it(library, monkeypatch):
    apply_import(library, "brawl", [{"name": f"Hero {n}", "player": True} for n in range(9)])
    fight, read, parse = (
        start(draft_of(library, "Hero 3"), 'set "Hero 3" life 1'),
        set(),
        entry_files._parse,
    )
    monkeypatch.setattr(entry_files, "_parsed", {})
    monkeypatch.setattr(
        entry_files, "_parse", lambda *args: read.add(args[-1].name) or parse(*args)
    )
    Aftermath(library, fight.session, fight.path)
    fight.close()
    tidy_up()
    assert read == {"hero-3.toml"}


def test_a_prepared_encounter_is_rated_for_the_party_as_it_is_now(library, thieves, monkeypatch):
    monkeypatch.setattr(prepared, "_ROUNDS", (4,))
    thieves.set(1, competence=6, sante=2)
    save_encounter(thieves, "Duel")
    (duel,) = prepared.prepared_encounters()
    assert (duel.title, duel.foes, prepared.difficulty_of(duel).level) == ("Duel", "Baron, Aldo", 1)
    aldo = entry_of(library, "Aldo", NP)
    library.edit_fighter(aldo, aldo.table | {"competence": 1, "current": {"fatigue": 1}})
    assert prepared.difficulty_of(duel).level == 4
