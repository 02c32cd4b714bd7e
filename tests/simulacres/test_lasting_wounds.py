"""What outlasts a fight, and scripts that give no dice for the rules of care."""

import pytest

from tests.simulacres.table import LOCALISED, fight
from tracker.library.lasting import after_fight
from tracker.library.rest import Rest
from tracker.library.tables import checked
from tracker.model.errors import BadInput

LOSES_AN_ARM = "set Aldo bras_droit -1; dice Aldo 6 6; wait Aldo 1 day"
IDLE = "pick Aldo 5; pick Cade 5; resolve"


@pytest.mark.parametrize("rest", [Rest(), Rest("time", 24 * 30), Rest("amount", 9), Rest("full")])
def test_no_rest_brings_back_a_lost_limb(rest):
    staged = fight(rules=LOCALISED, Aldo={"player": True})
    game, before = staged.session.game, {"name": "Aldo", **staged["Aldo"].written}
    table = after_fight(game, staged.run(LOSES_AN_ARM).state, "f1", before, {}, rest)
    aldo = checked(game, table)
    assert (aldo.tracks["bras_droit"], aldo.full["bras_droit"], aldo.status) == (0, 0, "active")


def test_a_lost_limb_shows_and_starts_no_clock():
    staged = fight(rules=LOCALISED, Aldo={"zone_pv": {"bras_droit": 0}})
    staged.run("adjust Aldo bras_droit -1")
    assert "needs care" not in staged.log()
    assert "Lost for good: right arm" in staged.session.sheet("f1").details


def test_only_a_limb_can_be_lost():
    with pytest.raises(BadInput):
        fight(Aldo={"zone_pv": {"tete": 0}})


def test_the_test_of_a_clock_waits_for_a_script_to_give_its_dice():
    staged = fight(rules=LOCALISED, Cade={}).run(";".join(["set Bran tete 0", *[IDLE] * 4]))
    assert "the test waits" in staged.expect("Bran.status=down").log()
    staged.run(f"dice Bran 6 6; {IDLE}").expect("Bran.status=dead")


def test_a_script_need_not_give_the_critical_dice_of_a_test():
    staged = fight(rules={"criticals": "dice"}).run("dice Aldo 1 1; test Aldo choc")
    assert "No critical dice were given for Aldo" in staged.log()


def test_a_track_that_is_already_empty_is_not_said_to_move():
    picks = "pick Aldo 1; pick Dora 1; pick Bran 5; dice Aldo 2 4 3 4; dice Dora 2 4 3 4"
    log = fight(Dora={}, Bran={"pv": 1}).run(f"{picks}; resolve").log()
    assert "PV 1 → 0" in log and "0 → 0" not in log
