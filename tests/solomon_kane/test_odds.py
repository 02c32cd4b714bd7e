from fractions import Fraction

import pytest
from icepool import d6

from tests.solomon_kane.table import HERO, SHIP, fight
from tests.support.every_throw import odds_by_playing
from tracker.model.facts import Hit


def grid(staged):
    return staged.session.game.odds(staged.state, staged["Aldo"], staged["Bran"])


def under(value):
    return (2 @ d6).probability("<=", value)


def test_the_first_to_act_agrees_with_icepool():
    odds = grid(fight())
    assert odds["attaque", "attendre"].a_hits == under(8) * (1 - under(7))
    assert odds["sans-retenue", "sans-retenue"].a_hits == under(10) * (1 - under(5))
    assert odds["deux-pistolets", "attendre"].a_hits == 1 - (1 - under(8)) * (1 - under(6))


def test_the_second_shoots_only_if_he_stands_and_as_his_wound_lets_him():
    wounded_and_standing = (under(8) - Fraction(4, 36)) * under(8)
    expected = (1 - under(8)) * under(8) + wounded_and_standing * under(7)
    assert grid(fight())["tir", "tir"].b_hits == expected


def test_only_legal_options_have_odds():
    assert {a for a, _ in grid(fight().run("effect Aldo fureur"))} == {"sans-retenue"}


def outcome_of(question, faces):
    """All that the rules can tell from 2d6: whether they pass, and with which double."""
    passed = sum(faces) <= question.prompt.args["most"].value
    return passed, passed and faces[0] == faces[1]


HOUSE = {"felled_still_act": True, "shots_defended": True, "sans_retenue_whole_assaut": False}


@pytest.mark.parametrize(
    ("aldo", "bran", "rules", "options"),
    [
        ({}, {}, {}, "attaque sans-retenue"),
        ({}, {}, {}, "saisie attaque"),
        ({}, {}, {}, "assommer tir"),
        ({}, HERO, {}, "deux-pistolets attendre"),
        ({}, HERO, {}, "tir deux-pistolets"),
        (HERO, {"rapidite": 9}, {}, "saisie deux-pistolets"),
        ({}, {"valeur": 6}, {}, "deux-pistolets attaque"),
        ({"malignite": 9}, HERO, {}, "attaque tir"),
        ({}, {"malignite": 6}, {}, "sans-retenue attaque"),
        ({"malignite": 9}, {}, {"spirit_bodiless": False}, "saisie attaque"),
        (SHIP, SHIP | {"resistance": 2}, {}, "bordee bordee"),
        (SHIP, SHIP | {"vitesse": 9, "resistance": 1}, {}, "bordee bordee"),
        (SHIP, SHIP, {}, "abordage abordage"),
        (SHIP, SHIP | {"vitesse": 9}, {}, "abordage bordee"),
        ({"malignite": 9}, {}, {"malignite_malus_above": 7}, "attaque attendre"),
        ({}, HERO, HOUSE, "sans-retenue sans-retenue"),
        ({}, {"endurance": 2}, HOUSE, "deux-pistolets tir"),
    ],
)
def test_the_odds_are_those_of_the_real_steps(aldo, bran, rules, options):
    typed, pair = {"dice": "typed"}, tuple(options.split())
    staged = fight(Aldo=aldo | typed, Bran=bran | typed, rules=rules)

    def wounds(facts, who):
        furious = any(getattr(fact, "option", "") == "sans-retenue" for fact in facts)
        harmless = pair[who == "f2"] in ("saisie", "assommer", "abordage") and not furious
        return 0 if harmless else sum(isinstance(f, Hit) and f.attacker == who for f in facts)

    assert grid(staged)[pair] == odds_by_playing(staged, pair, wounds, outcome_of)
