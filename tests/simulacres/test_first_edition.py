"""A save of the first release plays on by that release's rules, which gave these results."""

from pathlib import Path

import pytest

from tests.support.staging import lines_of
from tracker.session.script import find_fighter
from tracker.session.session import Session
from tracker.store import read_save

SAVE = Path(__file__).parent / "saves" / "first-edition.json"
SHOT, BLOW = "pick Aldo 4; pick Bran 5", "pick Aldo 1; pick Bran 5"
IDLE = "pick Aldo 5; pick Bran 5; resolve"
CASES = {
    "range shifts no column": (f"{SHOT}; dice Aldo 2 4 3 3 2; resolve", "Bran", "torse", 3),
    "cover stops no blow": (f"{BLOW}; dice Aldo 4 4 3 3 4; resolve", "Bran", "bras_gauche", 1),
    "Puissance helps a gunshot": (
        f"weapon Aldo mousquet; {SHOT}; use Aldo puissance; dice Aldo 3 4 3 3 2; resolve",
        *("Bran", "torse", 3),
    ),
    "EP buy one passe": (
        f"{BLOW}; use Aldo puissance; use Aldo ep; dice Aldo 6 6; resolve;"
        f"{BLOW}; dice Aldo 4 5; resolve",
        *("Aldo", "ep", 3),
    ),
    "no clock asks for dice": (
        f"set Cade torse -1; set Cade tete -1; {IDLE}; {IDLE}; {IDLE}",
        "Cade",
        "tete",
        -1,
    ),
}


def resumed():
    return Session(read_save(SAVE).timeline.actions, None, None, live=False, may_roll=False)


@pytest.mark.parametrize(("script", "name", "track", "left"), CASES.values(), ids=CASES)
def test_the_amendments_do_not_reach_an_old_save(script, name, track, left):
    session = resumed()
    for line in lines_of(script):
        session.execute(line)
    assert find_fighter(session.timeline.state, name).tracks[track] == left


def test_an_old_sheet_can_test_a_formula_of_the_numbers_that_it_has():
    session = resumed()
    session.execute("dice Aldo 4 4")
    session.execute("test Aldo corps+perception+mecanique then damage Bran 1")
    assert find_fighter(session.timeline.state, "Bran").tracks["torse"] == 4
