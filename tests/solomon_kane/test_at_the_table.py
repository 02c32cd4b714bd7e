"""What the GM and the players see, and are asked."""

import pytest

from tests.solomon_kane.table import HERO, SHIP, fight
from tracker.model.errors import Faults
from tracker.session.views import TABLE


def rows(staged):
    return {row.name: row for row in staged.session.view().fighters}


def columns(row):
    return {cell.label: cell.text for cell in (*row.vitals, *row.initiative)}


def attacked(**changes):
    """Bran has just succeeded in an attack on Aldo, a hero."""
    staged = fight(live=True, Aldo=HERO, Bran={"rapidite": 9}, **changes).run("dice Bran 3 4")
    for fighter in staged.state.fighting:
        staged.play.pick(fighter.id, "1" if fighter.name == "Bran" else "6")
    return staged


def test_the_attack_is_in_the_log_before_the_defence_is_asked():
    staged = attacked()
    assert "Bran attacks Aldo (Attaque: 3+4 ≤ 8)." in staged.log()
    assert staged.session.view().question.prompt == "Défense, 7 or less"


def test_the_rows_show_the_order_and_whose_turn_it_is():
    shown = rows(attacked())
    assert [(columns(row)["#"], row.acting) for row in shown.values()] == [
        ("2", False),
        ("1", True),
    ]


def test_declarations_are_open():
    staged = fight(live=True).run("pick Bran 2")
    assert staged.session.view(TABLE).fighters[1].option == "Sans Retenue"


def test_players_do_not_read_the_numbers_of_a_foe():
    staged = attacked().run("dice Aldo 6 5 1 2")
    assert "Bran attacks Aldo." in staged.log(TABLE)
    assert "Endurance 8 → 7" in staged.log(TABLE)


def test_a_defender_who_is_removed_is_asked_nothing_more():
    attacked().run("remove Aldo").expect("exchange=1 Aldo.blessures=0")


def test_terror_in_mid_assaut_stops_one_who_has_not_acted():
    staged = fight(live=True, Aldo=HERO)
    staged.play.pick("f1", "1")
    staged.play.pick("f2", "4")
    staged.run("effect Bran terreur; dice Aldo 6 5").expect("exchange=1")
    assert "Adresse" not in staged.log()


def test_a_column_needs_somebody_to_fill_it():
    assert "Dest" not in columns(rows(fight())["Aldo"])
    assert list(columns(rows(fight(Aldo=SHIP, Bran=SHIP))["Aldo"])) == [
        *("Résistance", "#", "Vit", "Feu", "Agi", "Cmb")
    ]


def test_a_reinforcement_is_surprised_in_his_own_first_assaut():
    staged = fight().run("pick Aldo 6; pick Bran 6; resolve; add Bran name=Eudes surprised=true")
    staged.refuses("pick Eudes 1")
    staged.run("pick Aldo 6; pick Bran 6; resolve; pick Eudes 1")


@pytest.mark.parametrize("keys", [SHIP | {"attaque": 8}, {"valeur": 6, "malignite": 6}])
def test_a_fighter_is_of_one_kind(keys):
    with pytest.raises(Faults):
        fight(Bran=keys)
