"""What the autopilot makes of a whole sheet."""

import pytest

from tests.analysis.encounters import piloted

PILOT = {"autopilot": "balanced"}
MAGE = PILOT | {"grade": "fort", "schools": "Feu 1", "spells": "main-de-givre, dard-de-braise"}


def played(aldo, bran, passes=1):
    staged = piloted("simulacres", Aldo=aldo, Bran={"pv": 99, "ps": 99} | bran)
    return staged.run("pick Bran 5; resolve;" * passes)


def test_it_casts_at_what_its_weapon_cannot_harm():
    assert "Aldo casts Dard de braise" in played(MAGE, {"kind": "ghost"}).log()


def test_it_never_casts_away_its_last_point():
    aldo = played(MAGE, {"kind": "ghost"}, passes=12)["Aldo"]
    assert (aldo.status, aldo.tracks["ps"], aldo.tracks["ep"]) == ("active", 1, 1)


@pytest.mark.parametrize(
    ("weapon", "bran"),
    [("Masse: [K]PS ou Dague: [D]PV", {"ps": 0}), ("Plume: [A]PV ou Dague: [D]PV", {})],
)
def test_it_takes_the_attack_that_does_most_to_this_foe(weapon, bran):
    assert "Aldo now fights with: Dague" in played(PILOT | {"weapon": weapon}, bran).log()


def test_it_pays_once_for_an_energie_that_lasts():
    aldo = played(PILOT | {"precision": 1}, {}, passes=3)["Aldo"]
    assert (aldo.tracks["ps"], aldo.tracks["ep"]) == (4, 3)


def test_a_creature_draws_on_its_reserve():
    assert played(PILOT | {"puissance": 1, "reserve": 2}, {}, 3)["Aldo"].tracks["reserve"] == 0


def test_it_turns_from_a_foe_that_it_cannot_harm():
    staged = piloted("simulacres", Aldo=PILOT | {"pv": 99}, Bran={"kind": "ghost"}, Cade={})
    assert staged.run("pick Cade 5; resolve")["Aldo"].target == staged["Cade"].id
