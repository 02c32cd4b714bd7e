import unicodedata

import pytest

from tracker.i18n import explain, render
from tracker.library.checking import check_file
from tracker.library.encounters import load_encounter
from tracker.library.examples import examples, games
from tracker.library.files import toml_files
from tracker.model.errors import Faults

CLEAN = """\
system = "nightprowler"
title = "La ruelle"

[rules]
contre_ecart = 8

[[fighter]]
name = "Éloi l'Aîné"
side = "Voleurs"
player = true
competence = 14
weapon = { family = "lames-longues", allonge = 2, damage = "1d6-1" }
current = { sante = 12 }

[[fighter]]
name = "Milicien"
side = "Guet"
count = 3
competence = 10
weapon = "rapière"
"""
BRAWL = 'system = "brawl"\n[[fighter]]\nname = "Aldo"\nside = "A"\n'


def meaning(path, library):
    encounter = load_encounter(path, library.folder)
    fighters = [(e.name, e.side, e.player, e.sheet, e.tracks) for e in encounter.fighters]
    return encounter.title, encounter.game.rules, fighters


def faults_of(read, path, library):
    with pytest.raises(Faults) as refusal:
        read(path, library.folder)
    return [explain(each).removeprefix(str(library.folder))[1:] for each in refusal.value.faults]


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("competence", "compétence"),
        ("competence", "COMPÉTENCE"),
        ("sante", "Santé"),
        ("contre_ecart", "contre écart"),
        ("[rules]", "[ Rules ]"),
        ('[[fighter]]\nname = "M', '[[FIGHTER]]\nName = "M'),
        ("true", "True"),
        ("true", "oui"),
        (" = ", "\xa0=\xa0"),
        ("14", '"14"'),
        ("14", '" 14 "'),
        ("14", "+14"),
        ('"1d6-1"', '"1D6 − 1"'),
        ('"1d6-1"', "1D6 - 1"),
        ('"lames-longues"', "Lames Longues"),
        ('"rapière"', "RAPIERE"),
        ('"Guet"', '" Guet "'),
        ("\n", "  \r\n  "),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_encounter_means_the_same_however_it_is_typed(library, put, clean, typed, encoding):
    assert clean in CLEAN
    text = unicodedata.normalize("NFD", CLEAN.replace(clean, typed))
    expected = meaning(put("clean.toml", CLEAN), library)
    assert meaning(put("typed.toml", text, encoding), library) == expected


def test_names_that_differ_only_by_an_accent_are_told_with_their_line(library, put):
    path = put("f.toml", BRAWL + '\n[[fighter]]\nside = "B"\nname = "Aldô"\n', "cp1252")
    assert faults_of(load_encounter, path, library) == [
        'f.toml:8: fighter[2].name: "Aldô" cannot be told from "Aldo"'
    ]


def test_later_rule_files_win_and_the_encounter_wins_over_them(library, put):
    put("rules/a.toml", 'system = "brawl"\n[rules]\nguard = 1')
    put("rules/B.TOML", "System = Brawl\n[Rules]\nGuard = 2", "utf-16")
    assert load_encounter(put("f.toml", BRAWL), library.folder).game.settings["guard"] == 2
    own = put("g.toml", BRAWL + "[rules]\nguard = 5")
    assert load_encounter(own, library.folder).game.settings["guard"] == 5


@pytest.mark.parametrize("rest", ["nonsense = 1", "title = “broken”", "[[["])
def test_a_broken_rule_file_blocks_only_its_own_game(library, put, rest):
    put("rules/mine.toml", f'system = "nightprowler"\n{rest}')
    assert load_encounter(put("f.toml", BRAWL), library.folder).fighters
    (fault,) = faults_of(load_encounter, put("g.toml", CLEAN), library)
    assert "mine.toml:2: " in fault


@pytest.mark.parametrize("first", ["", 'system = "brawll"'])
def test_a_rule_file_of_no_known_game_is_not_passed_over(library, put, first):
    put("rules/mine.toml", f"{first}\n[rules]\nguard = 1")
    assert "system" in faults_of(load_encounter, put("f.toml", BRAWL), library)[0]


def test_check_names_every_fault_of_the_file_and_of_its_rules(library, put):
    put("rules/mine.toml", 'system = "brawl"\n[rules]\ngard = 1')
    faults = faults_of(check_file, put("f.toml", BRAWL + "skil = 2\nlife = lots"), library)
    assert faults[:2] == [
        'f.toml:5: fighter[1].skil: unknown key "skil"; did you mean "skill"?',
        'f.toml:6: fighter[1].life: expected a whole number, found "lots"',
    ]
    assert faults[2].endswith('mine.toml:3: rules.gard: unknown key "gard"; did you mean "guard"?')
    assert len(faults) == 3


@pytest.mark.parametrize(
    ("name", "text", "summary"),
    [
        ("f.toml", BRAWL, "Brawl, an encounter with 1 fighter"),
        ("rules/r.toml", 'system = "brawl"\n[rules]\nguard = 1', "Brawl, house rules"),
        ("n.toml", 'system = "brawl"\n[[fighter]]\nname = "Rat"', "Brawl, 1 fighter"),
        ("p.toml", 'system = "brawl"\nmembers = ["aldo"]', "Brawl, a party of 1"),
    ],
)
def test_check_tells_each_kind_of_file_and_finds_its_fault(library, put, name, text, summary):
    library.add_fighter("brawl", {"name": "Aldo", "player": True})
    assert render(check_file(put(name, text), library.folder).summary) == summary
    (fault,) = faults_of(check_file, put(name, text + "\noops = 1"), library)
    assert 'unknown key "oops"' in fault


def test_check_finds_a_party_member_who_has_no_file(library, put):
    library.add_fighter("brawl", {"name": "Aldo", "player": True})
    path = put("p.toml", 'system = "brawl"\nmembers = ["Alda"]')
    assert faults_of(check_file, path, library) == [
        'p.toml:2: members: unknown fighter "Alda"; did you mean "Aldo"?'
    ]


@pytest.mark.parametrize("system", ["nightprowler", "solomon-kane", "simulacres"])
def test_each_game_ships_sound_examples_and_a_bestiary(library, system):
    (game,) = (each for each in games() if each.id == system)
    shipped = [each.path for each in examples() if each.system == system]
    assert {check_file(path, library.folder).kind for path in shipped} == {"encounter"}
    bestiary = toml_files(game.folder() / "bestiary")
    assert {check_file(path, library.folder).kind for path in bestiary} == {"fighters"}


def test_an_installed_game_comes_after_the_bundled_ones():
    assert [game.id for game in games()] == ["nightprowler", "simulacres", "solomon-kane", "brawl"]
