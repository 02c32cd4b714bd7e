"""A player can take an offer back until the dice."""

import pytest

from tests.web.taps import LUCKY, changes_nothing, prepare, revealed, tap
from tracker.model.errors import Refused
from tracker.session.seat import SeatGuard, Stale

LUCK = "use:luck"


def turn(fight, name):
    return SeatGuard(fight.session, fight[name].id).turn("en")


def test_an_offer_shows_as_taken_and_goes_back_whole():
    fight = revealed(**LUCKY)
    before = fight.state
    tap(fight, "Aldo", "choose", LUCK, hold=True)
    assert [each.label for each in turn(fight, "Aldo").taken] == ["Luck: +2"]
    assert turn(fight, "Dora").taken == ()
    twice = prepare(fight, "Aldo", "withdraw", LUCK)
    twice()
    assert fight.state == before
    changes_nothing(fight, twice, Stale)


def test_taking_it_back_keeps_what_the_others_and_the_gm_have_said_since():
    fight = revealed(**LUCKY, Bran={"luck": 1})
    tap(fight, "Aldo", "choose", LUCK, hold=True)
    tap(fight, "Dora", "choose", LUCK, hold=True)
    fight.run("damage Cade 2").play.decline()
    assert turn(fight, "Aldo").question.kind == "die"
    tap(fight, "Aldo", "withdraw", LUCK)
    fight.expect("Aldo.luck=1 Dora.luck=0 Bran.luck=1 Cade.life=8")
    assert fight.session.view().waiting_for == (fight["Aldo"].id,)
    assert [each.key for each in turn(fight, "Dora").taken] == [LUCK]


def test_the_dice_wait_for_a_player_whose_offer_would_set_them_rolling():
    fight = revealed(Dora={"luck": 1}, Aldo={"player": False})
    tap(fight, "Dora", "choose", LUCK, hold=True)
    assert not fight.state.dice_rolled
    assert turn(fight, "Dora").question.choices == ()
    changes_nothing(fight, prepare(fight, "Dora", "choose", LUCK), Refused)
    tap(fight, "Dora", "withdraw", LUCK)
    tap(fight, "Dora", "choose", LUCK, hold=True)
    tap(fight, "Dora", "pass")
    assert fight.state.dice_rolled and fight["Dora"].tracks["luck"] == 0
    changes_nothing(fight, prepare(fight, "Dora", "withdraw", LUCK), Refused)


def test_without_hold_an_offer_goes_straight_on_to_the_dice():
    fight = revealed(Dora={"luck": 1}, Aldo={"player": False})
    tap(fight, "Dora", "choose", LUCK)
    assert fight.state.dice_rolled


@pytest.mark.parametrize("name", ["Aldo", "Dora"])
def test_nobody_takes_back_after_a_die(name):
    fight = revealed(**LUCKY, Cade={"life": 50}, Bran={"life": 50})
    for each in LUCKY:
        tap(fight, each, "choose", LUCK, hold=True)
    tap(fight, "Aldo", "dice", numbers=(1,))
    assert turn(fight, name).taken == ()
    changes_nothing(fight, prepare(fight, name, "withdraw", LUCK), (Refused, Stale))


def test_nobody_takes_back_anothers_offer():
    fight = revealed(**LUCKY)
    tap(fight, "Aldo", "choose", LUCK, hold=True)
    changes_nothing(fight, prepare(fight, "Dora", "withdraw", LUCK), Refused)
