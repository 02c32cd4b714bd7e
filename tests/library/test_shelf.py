import json
import os

import pytest

from tests.library.helpers import entry_of, members, table_of
from tracker.library.checking import check_file
from tracker.library.encounters import load_encounter
from tracker.library.parties import save_party
from tracker.library.search import matching, split_count
from tracker.model.errors import BadInput

BY_HAND = """\
# Our two heroes
System = brawl

[[Fighter]]  # played by the eldest
Name = Éloi
Skill = "2"   # from his master
luck = 1

# The young one
[[fighter]]
name = "Lise"
"""


def test_a_saved_fighter_comes_back_without_his_place_in_the_fight(library):
    table = {"name": "Zoé l'Aînée", "skill": 2, "current": {"life": 1}}
    path = library.add_fighter("brawl", table | {"side": "Guet", "count": 3}).path
    assert table_of(library, "ZOE L’AINEE") == table
    assert table_of(library, "Zoé l'Aînée", "nightprowler") is None
    assert path.read_text("utf-8") == (
        'system = "brawl"\n\n[[fighter]]\nname = "Zoé l\'Aînée"\nskill = 2\n'
        "current = { life = 1 }\n"
        'library_id = "zoe-l-ainee"\n'
    )


@pytest.mark.parametrize("name", ["../../up", "CON", "[/]", "剣士", "a" * 80])
def test_any_name_gets_a_new_file_inside_the_library(library, name):
    paths = {library.add_fighter("brawl", {"name": each}).path for each in (name, name[:79] + "!")}
    assert paths == set((library.folder / "npcs").iterdir())
    assert len(paths) == 2
    assert table_of(library, name) == {"name": name}


def test_an_edit_keeps_the_comments_and_the_other_fighters(library, put):
    path = put("characters/heroes.toml", BY_HAND.replace("\n", "\r\n"), "cp1252")
    entry = library.shelf("brawl").find("eloi", "character")
    library.edit_fighter(entry, entry.table | {"skill": 3, "current": {"life": 2}})
    text = path.read_text("utf-8")
    assert all(each[each.index("#") :] in text for each in BY_HAND.splitlines() if "#" in each)
    assert text.index("current") < text.index("# The young one")
    assert table_of(library, "Éloi")["skill"] == 3
    assert table_of(library, "Lise") == {"name": "Lise", "player": True}


def test_a_party_file_may_hold_its_characters(library, put):
    path = put("parties/heroes.toml", BY_HAND)
    assert members(library, "heroes") == ("Éloi", "Lise")
    save_party(library, "brawl", "heroes", [entry_of(library, "Lise")])
    assert members(library, "heroes") == ("Lise",)
    assert table_of(library, "Éloi")["player"]
    assert check_file(path, library.folder).kind == "party"


def test_a_failed_write_leaves_the_file_whole(library, put, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = put("characters/heroes.toml", BY_HAND)
    entry = library.shelf("brawl").find("Lise", "character")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(BadInput):
        library.edit_fighter(entry, {"name": "Lise", "skill": 9})
    assert path.read_text("utf-8") == BY_HAND
    assert list(path.parent.iterdir()) == [path]


def test_a_broken_file_is_told_and_costs_only_itself(library, put):
    put("characters/heroes.toml", BY_HAND)
    put("npcs/broken.toml", 'system = "brawl"\nname = “Rat”')
    put("npcs/.heroes.toml", "an editor's leftovers")
    shelf = library.shelf("brawl")
    assert [each.name for each in shelf.entries] == ["Éloi", "Lise"]
    assert [each.place.line for each in shelf.faults] == [2]


def test_the_gms_own_npc_stands_in_for_the_bestiarys(library):
    stock = next(e for e in library.shelf("nightprowler").entries if e.kind == "bestiary")
    library.add_fighter("nightprowler", stock.table | {"note": "mine"})
    assert table_of(library, stock.name, "nightprowler")["note"] == "mine"
    found = matching(library.shelf("nightprowler").entries, stock.name)
    assert [each.kind for each in found if each.name == stock.name] == ["npc"]


def test_a_ruling_is_remembered_where_it_wins(library, put):
    fight = put("f.toml", 'system = "brawl"')
    library.remember("brawl", ("rules", "guard"), 1)
    assert load_encounter(fight, library.folder).game.settings["guard"] == 1
    later = put("rules/z.toml", 'system = "brawl"\n[Rules]\nGuard = 2  # ours\n')
    library.remember("brawl", ("rules", "guard"), 4)
    assert load_encounter(fight, library.folder).game.settings["guard"] == 4
    assert "Guard = 4  # ours" in later.read_text("utf-8")


@pytest.mark.parametrize(
    ("typed", "count", "name"),
    [
        ("3 × Milicien", 3, "Milicien"),
        ("3 mil", 3, "mil"),
        ("3x mil", 3, "mil"),
        ("3*mil", 3, "mil"),
        ("mil x3", 3, "mil"),
        ("2 xorns", 2, "xorns"),
        ("Milicien 3", 1, "Milicien 3"),
        ("0 rats", 1, "rats"),
        ("9999 rats", 200, "rats"),
    ],
)
def test_a_count_goes_with_the_name(typed, count, name):
    assert split_count(typed) == (count, name)


def test_search_puts_the_closest_name_first(library):
    for name in ("Avant-garde", "Capitaine de la garde", "Garde du corps", "Garde", "Rat"):
        library.add_fighter("brawl", {"name": name})
    found = [each.name for each in matching(library.shelf("brawl").entries, "GARDES")]
    assert found[0] == "Garde"
    assert len(found) == 4


@pytest.mark.parametrize(
    "fighter",
    [
        'fighter = [{ name = "Aldo", current = { life = 1 } }]\n# kept',
        '[fighter]\nname = "Aldo"\ncurrent.life = 1\ncurrent.luck = 0\n# kept',
        '[[fighter]]\nname = "Aldo"\n[fighter.Current]\nLife = 1\n# kept\n[[fighter]]\nname = "B"',
    ],
)
def test_every_way_of_writing_a_table_can_be_edited(library, put, fighter):
    path = put("npcs/aldo.toml", f'system = "brawl"\n{fighter}\n')
    for changes in ({"skill": 2, "current": {"life": 3, "luck": 1}}, {}, {"current": {"life": 2}}):
        entry = library.shelf("brawl").find("Aldo", "npc")
        library.edit_fighter(entry, {"name": "Aldo", **changes})
        found = json.loads(json.dumps(table_of(library, "Aldo")).lower())
        assert found == {"name": "aldo", **changes}
        assert "# kept" in path.read_text("utf-8")


def test_a_lost_technique_filled_in_key_by_key_makes_a_sound_rule_file(library, put):
    ruling = {"lost": False, "cost": {"ci": 1, "ca": 2}, "damage": "1d6"}
    for key, value in {**ruling, "cost": {}}.items():
        library.remember("nightprowler", ("technique", "danse-macabre", key), value)
    library.remember("nightprowler", ("technique", "danse-macabre", "cost"), ruling["cost"])
    (path,) = (library.folder / "rules").iterdir()
    assert path.read_text("utf-8") == (
        'system = "nightprowler"\n\n[technique.danse-macabre]\n'
        'lost = false\ncost = { ci = 1, ca = 2 }\ndamage = "1d6"\n'
    )
    rules = load_encounter(put("f.toml", 'system = "nightprowler"'), library.folder).game.rules
    assert rules["technique"]["danse-macabre"]["cost"] == ruling["cost"]
