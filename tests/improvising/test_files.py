"""French keys, and numbers that are written as dice."""

import pytest

from tests.support.brawl import brawl
from tests.support.staging import Staged, stage
from tracker.engine.encounter import read_encounter, start
from tracker.engine.registry import find_game
from tracker.engine.roster import COMMON_FIELDS
from tracker.i18n import explain
from tracker.library.checking import check_file
from tracker.model.errors import Faults
from tracker.model.names import fold_id
from tracker.reading.french_keys import french_names
from tracker.reading.section import Section
from tracker.reading.toml import parse_toml
from tracker.session.views import TABLE

SHEETS = {"nightprowler": {"competence": 12}, "solomon-kane": {}, "simulacres": {}}
FRENCH = """
système = nightprowler
titre = Rixe #2
[règles]
écart_contre = 8
[[combattant]]
nom = Garde#2  # the second
camp = Guet
joueur = oui
compétence = 12
pilote = prudent
arme = { famille = estoc, allonge = 2, dégâts = 1d6 }
actuel = { santé = 5 }
"""


def test_a_file_may_be_all_french():
    staged = Staged(parse_toml(FRENCH).data).run("modifier Garde#2 arme.damage=3 armure=1")
    guard = staged["Garde#2"]
    assert (staged.state.title, staged.session.game.settings["contre_ecart"]) == ("Rixe #2", 8)
    assert (guard.side, guard.player, guard.autopilot) == ("Guet", True, "cautious")
    assert (guard.tracks["sante"], guard.sheet["armour"]) == (5, 1)
    assert str(guard.sheet["weapon"]["damage"]) == "3"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("armue = 1", 'did you mean "armure"'),
        ("joeur = true", 'did you mean "joueur"'),
        ("playr = true", 'did you mean "player"'),
        ("side = Guet", '"camp" repeats "side"'),
        ("nombre = trois", "combattant[1].nombre: expected a whole number"),
    ],
)
def test_a_fault_speaks_of_the_key_in_the_language_that_it_was_typed_in(line, words):
    with pytest.raises(Faults) as raised:
        read_encounter(parse_toml(FRENCH + line))
    assert words in explain(raised.value)


@pytest.mark.parametrize("system", SHEETS)
def test_every_key_has_a_french_name_of_its_own(system, monkeypatch, tmp_path):
    asked, get = {}, Section.get

    def spy(section, field):
        if not set(section.path) & {"skills", "talents", "counters"}:  # the GM names these
            asked.setdefault(section, set()).add(field.key)
        return get(section, field)

    monkeypatch.setattr(Section, "get", spy)
    kind = find_game(system)
    for file in kind.folder().glob("*/*.toml"):
        if file.parent.name in ("examples", "bestiary"):
            check_file(file, tmp_path)
    game = kind(kind.read_rules([]))
    declared = [(*COMMON_FIELDS, *game.fields()), game.setting_fields]
    tables = {*map(frozenset, asked.values()), *(frozenset(e.key for e in it) for it in declared)}
    assert sorted({key for keys in tables for key in keys if not french_names(key)}) == []
    for keys in tables:
        meanings = [name for key in keys for name in {*map(fold_id, (key, *french_names(key)))}]
        assert sorted({name for name in meanings if meanings.count(name) > 1}) == []


@pytest.mark.parametrize("system", SHEETS)
def test_every_command_has_a_french_name_of_its_own(system):
    commands = stage(system, SHEETS[system]).session.commands.values()
    assert [each.name for each in commands if not each.french] == []
    names = [name for each in commands for name in {each.name, fold_id(each.french)}]
    assert len(names) == len(set(names))


def test_each_fighter_rolls_its_own_health_and_one_more_rolls_again():
    staged = brawl(Bran={"count": 30, "life": "2d6+8"}, may_roll=True).run("add Bran count=20")
    lives = [each.full["life"] for each in staged.state.foes(staged["Aldo"])]
    assert 10 <= min(lives) < max(lives) <= 20 and len(set(lives[30:])) > 1
    assert staged.run("edit bran-1 skill=2")["Bran 1"].tracks["life"] == lives[0]
    assert "2d6+8" in staged.log() and "2d6" not in staged.log(TABLE)


def test_a_rolled_count_follows_the_seed_and_is_always_numbered():
    def foes(seed):
        staged = brawl(Bran={"count": "1d3"}, seed=seed)
        return tuple(each.name for each in staged.state.foes(staged["Aldo"]))

    assert foes(1) == foes(1)
    assert set(map(foes, range(20))) == {("Bran 1", "Bran 2", "Bran 3")[:n] for n in (1, 2, 3)}


def test_the_odds_and_the_builder_get_the_averages():
    table = {"name": "Rat", "side": "Rats", "life": "2d6", "count": "1d3"}
    encounter = read_encounter(Section({"system": "brawl", "fighter": [table]}))
    assert [each.full["life"] for each in start(encounter, 5).state.fighters.values()] == [7, 7]


@pytest.mark.parametrize("key", [{"life": "1d6-1"}, {"count": "1d4-2"}, {"count": "30d10"}])
def test_dice_that_could_give_a_wrong_number_are_refused_before_any_is_rolled(key):
    with pytest.raises(Faults) as raised:
        brawl(Bran=key)
    assert "can give" in explain(raised.value)
