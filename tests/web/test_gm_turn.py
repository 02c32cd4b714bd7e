"""The GM and the phones do not trip over each other."""

from tests.web.serving import two_players
from tests.web.taps import ALL_GUARD, LUCKY, revealed, tap
from tracker.i18n import render
from tracker.session.gm_turn import gm_turn
from tracker.session.session import Session


def turn(fight, *online):
    return gm_turn(fight.session, fight.session.view(), {fight[name].id for name in online})


def picked(fight):
    return {
        fight.state.fighters[each].name: pick.option for each, pick in fight.state.picks.items()
    }


def test_the_gm_is_asked_only_for_the_picks_of_those_who_are_not_online():
    fight = two_players().run("pick Bran punch; pick Cade punch")
    assert turn(fight).question.fighter == fight["Aldo"].id
    assert turn(fight, "Aldo").question.fighter == fight["Dora"].id
    assert turn(fight, "Aldo").awaited == (fight["Aldo"].id,)
    assert turn(fight, "Aldo", "Dora").question is None


def test_the_gm_is_not_asked_for_the_offers_or_the_die_of_an_online_player():
    fight = revealed(**LUCKY)
    assert {each.fighter for each in turn(fight, "Aldo").question.choices} == {fight["Dora"].id}
    fight.play.decline()
    assert turn(fight, "Aldo").question is None
    assert turn(fight, "Dora").question.kind == "die"


def test_the_token_changes_only_when_a_tap_changes_the_gms_question():
    fight = two_players().run("pick Bran punch")
    for_cade = turn(fight).token
    tap(fight, "Dora", "pick", "punch")
    assert turn(fight).token == for_cade
    for_aldo = turn(fight.run("pick Cade punch")).token
    tap(fight, "Aldo", "pick", "punch")
    aldos_die = turn(fight).token
    tap(fight, "Aldo", "dice", numbers=(1,))
    assert len({for_cade, for_aldo, aldos_die, turn(fight).token}) == 4


def test_undo_at_a_result_takes_back_the_exchange_and_not_just_an_early_pick():
    fight = two_players().run(ALL_GUARD)
    tap(fight, "Aldo", "aim", "Cade")
    tap(fight, "Aldo", "pick", "punch")
    after = fight.state
    assert render(fight.session.undo()) == "Undone: Round 1"
    assert fight.state.exchange == 0
    assert set(picked(fight).values()) == {"guard"}
    assert Session(fight.session.timeline.actions).timeline.state == fight.state
    assert render(fight.session.redo()) == "Redone: Round 1"
    assert fight.state == after


def test_undo_of_the_gms_command_leaves_an_early_pick_sealed():
    fight = two_players().run("damage Bran 3")
    tap(fight, "Aldo", "pick", "punch")
    assert render(fight.session.undo()) == "Undone: damage Bran 3"
    assert fight["Bran"].tracks == fight["Bran"].full
    assert picked(fight) == {"Aldo": "punch"}
    fight.run("undo")  # the GM has nothing else to take back
    assert not picked(fight)


def test_undo_of_an_arrival_takes_along_the_picks_that_may_name_the_newcomer():
    fight = two_players().run("add Zoe side=Guet")
    tap(fight, "Aldo", "aim", "Zoe")
    tap(fight, "Aldo", "pick", "punch")
    assert fight.run("undo").state == two_players().state
