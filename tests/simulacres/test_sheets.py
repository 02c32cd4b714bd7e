"""Whole sheets, as they are read and shown."""

import pytest

from tests.simulacres.table import LOCALISED, fight
from tests.support.staging import stage
from tracker.i18n import explain
from tracker.library.checking import check_file
from tracker.model.errors import Faults
from tracker.reading.section import Section
from tracker.systems.simulacres.sheet.model import sheet_of

LIMBS = ("bras_gauche", "bras_droit", "jambe_gauche", "jambe_droite")
BODY = {"corps": 4, "action": 3, "mineral": 1, "esprit": 4}
BOATWOMAN = {
    "corps": 5,
    "instincts": 5,
    "coeur": 4,
    "esprit": 4,
    "metier": "Passeuse",
    "perception": 3,
    "action": 4,
    "desir": 1,
    "resistance": 2,
    "mineral": 1,
    "vegetal": 0,
    "animal": 0,
    "humain": 2,
    "mecanique": 1,
    "puissance": 1,
    "precision": 3,
    "ps": 5,
    "zone_pv": {"torse": 4},
    "zone_armour": {"torse": 4, **dict.fromkeys(LIMBS, 2)},
    "zone_absorption": {"torse": 1},
    "talents": {"Serrurerie": "x", "Fronde": "-2", "Gaffe": 1, "Navigation fluviale": 2},
    "weapons": [
        {"name": "Gaffe", "damage": "Croc ferré: [E+1] PV et [B]PS"},
        {"name": "Bagarre", "formula": "corps+action+humain+bagarre", "damage": ""},
        {"name": "Fronde", "damage": "[B] PV [C] PS", "ranged": True},
    ],
    "tests": {
        "Lire le courant": {
            "formula": "instincts+perception+mineral",
            "talent": "Navigation fluviale",
            "bonus": 1,
            "hindered": False,
        }
    },
}


def alone(sheet, **top):
    return stage("simulacres", {}, Aldo=sheet, **top)


def value(staged, word):
    trials, aldo = staged.session.game.trials(), staged["Aldo"]
    return trials.value(staged.state, aldo, trials.find_stat(aldo, word), ()).total


def test_a_full_sheet_gives_each_attack_and_test_its_value():
    staged = alone(BOATWOMAN, rules=LOCALISED)
    tests = ("gaffe", "bagarre", "fronde", "lire le courant", "melee", "tir")
    assert [value(staged, each) for each in tests] == [10, 10, 6, 12, 10, 6]
    shown = "\n".join(staged.session.sheet("f1").details)
    assert "1 Gaffe − 1 gêne = 10 · [E+1]PV [B]PS · Croc ferré" in shown
    assert "no damage given" in shown and "12 in all" in shown and "Serrurerie X" in shown


def test_the_sheet_says_when_armour_by_zone_is_idle():
    assert "rules leave out" in "".join(alone(BOATWOMAN).session.sheet("f1").details)


@pytest.mark.parametrize(
    ("zones", "shield", "physical", "mental"),
    [
        (11, 0, 8, 8),
        (12, 0, 7, 8),
        (6, 1, 7, 8),
        (23, 0, 7, 8),
        (12, 2, 6, 8),
        (30, 0, 6, 8),
        (31, 0, 5, 7),
    ],
)
def test_the_weight_of_armour_by_zone(zones, shield, physical, mental):
    sheet = BODY | {"zone_armour": {"torse": zones}, "shield": shield}
    staged = alone(sheet, rules=LOCALISED)
    assert value(staged, "corps+action+mineral") == physical
    assert value(staged, "esprit+action+mineral") == mental


def test_the_pieces_of_armour_by_zone():
    worn = "tête heaume, torse plate, left arm = mail, bras_droit: cuir clouté, jambe gauche cuir"
    sheet = sheet_of(alone({"zone_armour": worn + ", jambe-droite furs"})["Aldo"])
    assert sheet.armour.zones == (5, 6, 4, 3, 2, 1)


@pytest.mark.parametrize(
    ("talents", "level"),
    [
        ("bagarre athletisme discretion observation", 0),
        ("bouclier escalade premiers-soins dague", -2),
        ("equitation camouflage medecine lance", -4),
    ],
)
def test_untrained_talents(talents, level):
    values = {value(alone(BODY), f"corps+action+mineral+{each}") for each in talents.split()}
    assert values == {8 + level}


def test_talents_may_be_typed_in_one_cell():
    sheet = sheet_of(alone({"talents": "Premiers soins +1; Nage−2, Serrurerie X, Arc: 0"})["Aldo"])
    assert sheet.talents == {"Premiers soins": 1, "Nage": -2, "Serrurerie": None, "Arc": 0}


@pytest.mark.parametrize(
    ("grade", "numbers"),
    [
        ("faible", [6, 4, 3, 3]),
        ("moyen", [8, 5, 4, 4]),
        ("fort", [9, 6, 4, 4]),
        ("exceptionnel", [11, 6, 5, 4]),
    ],
)
def test_one_grade_makes_an_extra(grade, numbers):
    staged = alone({"grade": grade, "weapon": "lance"})
    assert {value(staged, each) for each in ("melee", "tir", "choc", "coeur")} == {numbers[0]}
    assert list(staged["Aldo"].full.values()) == numbers[1:]


@pytest.mark.parametrize(
    ("kind", "ps", "immune"),
    [
        ("bête", 4, ""),
        ("undead", 0, "mind"),
        ("demon", 0, "weapons"),
        ("elemental", 0, ""),
        ("vampire", 0, "mind weapons"),
        ("ghost", 0, "mind weapons"),
    ],
)
def test_the_kinds_of_creature(kind, ps, immune):
    aldo = alone({"kind": kind})["Aldo"]
    assert (aldo.full["ps"], aldo.full["ep"], " ".join(sheet_of(aldo).immune)) == (ps, 0, immune)


def test_a_sheet_above_the_caps_is_played_with_a_warning():
    game = fight().session.game
    at_caps, above = (
        Section({"corps": 7 + n, "desir": 5 + n, "animal": 3 + n, "ps": 8 + n, "ep": 8 + n})
        for n in (0, 1)
    )
    game.read_fighter(at_caps), game.read_fighter(above)
    assert (len(at_caps.source.warnings), len(above.source.warnings)) == (0, 5)
    assert not above.source.faults


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ({"talents": {"Nage": -1}}, "talents.Nage: a Talent stands at"),
        ({"talents": {"Nage": 4}}, "a Talent stands at"),
        ({"talents": "Nage"}, "needs a name and then a value"),
        ({"armour": "2/1"}, "is not armour"),
        ({"shield": "huge"}, "shield: unknown value"),
        ({"zone_pv": {"nez": 2}}, "unknown zone"),
        ({"zone_armour": {"head": 1, "tete": 2}}, "repeats"),
        ({"weapon": "[Z]PV"}, "is not a column"),
        ({"weapons": ["dague", {"damage": "C", "talent": "Fouet"}]}, "weapons[2].talent"),
        ({"weapon": {"damage": "C", "pv": "D"}}, "not both"),
        ({"weapon": {"damage": "C", "test": 8, "formula": "corps"}}, "not both"),
        ({"weapon": {"pv": "C", "venom": {"virulence": 2}}}, "a venom needs"),
        ({"tests": {"Saut": "corps+esprit"}}, "takes one Composante"),
        ({"tests": {"Saut": {"bonus": 1}}}, "needs a formula"),
        ({"spells": ["boule de neige"]}, "unknown spell"),
        ({"spells": {"main-de-givre": 3}}, "from −4 to 2"),
        ({"schools": {"Feu": 4}}, "from 0 to 3"),
        ({"reserve": 2, "ep": 3}, "with no EP"),
    ],
)
def test_a_fault_names_its_place_and_its_cause(sheet, words):
    with pytest.raises(Faults) as raised:
        alone(sheet)
    assert words in explain(raised.value, "en")


SPELL = 'system = "simulacres"\n[spell.gel]\nschool = "Eau"\nformula = "esprit+action+mineral"\n'


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("colour = 3", "unknown key"),
        ("level = 4", "from 1 to 3"),
        ("mod = -1", 'without the key "effect"'),
        ('duration = "MR passes"', 'without the key "effect"'),
        ("blast = true", 'without the key "damage"'),
        ('damage = "[C]PV ou [D]PS"', "is not damage"),
        ('damage = "C"\nheal = "C"', "not both"),
        ('time = "soon"', "is not a time"),
        ('target = "self"\nresistance = "magic"', "does not resist"),
    ],
)
def test_passe_check_refuses_a_spell_with_an_idle_or_wrong_key(line, words, tmp_path):
    file = tmp_path / "sorts.toml"
    file.write_text(SPELL, encoding="utf-8")
    assert check_file(file, tmp_path).kind == "rules"
    file.write_text(SPELL + line, encoding="utf-8")
    with pytest.raises(Faults) as raised:
        check_file(file, tmp_path)
    assert words in explain(raised.value, "en")


def test_a_spell_may_be_written_in_french():
    gel = {
        "école": "Eau",
        "formule": "cœur+désir+minéral",
        "effet": "gelé",
        "durée": "2 x MR minutes",
    }
    spell = fight(sort={"Gel": gel}).session.game.book.spells["gel"]
    assert (spell.name, spell.duration, spell.per_margin) == ("Gel", 120, True)


def test_a_sheet_may_write_out_its_neant_but_not_change_it():
    assert fight(Aldo={"neant": -1})["Aldo"].sheet == fight()["Aldo"].sheet
    with pytest.raises(Faults):
        fight(Aldo={"neant": 1})
