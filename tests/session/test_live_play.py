import pytest

from tests.support.brawl import at_the_table
from tracker.model.errors import BadInput
from tracker.session.session import Session
from tracker.session.views import Seat


def asked(staged):
    return staged.state.fighters[staged.session.view().question.fighter].name


def everyone_punches(staged):
    while (question := staged.session.view().question) and question.kind == "pick":
        staged.play.pick(question.fighter, "punch")
    return staged


def test_the_gm_picks_first_and_a_refused_digit_comes_round_again():
    staged, order = at_the_table(Cade={}, Dora={"player": True}), []
    staged.play.skip("f2")
    for _ in range(4):
        order.append(asked(staged))
        staged.play.pick(staged[order[-1]].id, "2")
    assert order == ["Cade", "Aldo", "Dora", "Bran"]
    staged.expect("exchange=1")


def test_a_new_target_reopens_the_pick():
    staged = at_the_table(Cade={})
    staged.play.pick("f1", "1")
    staged.play.aim("f1", "f3")
    assert "f1" in staged.session.view().waiting_for


def test_a_players_die_is_asked_and_the_gms_is_rolled():
    staged = everyone_punches(at_the_table())
    with pytest.raises(BadInput):
        staged.play.dice([7])
    staged.play.dice([3])
    staged.expect("exchange=1 Bran.life=7")
    assert staged["Aldo"].tracks["life"] < 10
    assert [line.kind for line in staged.session.log().result()] == [
        "heading",
        "hit",
        "hit",
        "roll",
    ]


def test_offers_stay_open_until_everyone_has_passed():
    staged = everyone_punches(at_the_table(Aldo={"luck": 1}, Bran={"luck": 1}, Cade={"luck": 1}))
    staged.play.decline("f2")
    staged.play.choose("f1", "use:luck")
    assert staged.session.view().waiting_for == ("f3",)
    assert staged.session.view(Seat(fighter="f2")).question is None
    staged.play.decline()
    staged.play.dice([1])
    staged.expect("Bran.life=7 Aldo.luck=0 Bran.luck=1 Cade.luck=1")


def test_a_resumed_fight_is_at_the_same_question():
    staged = everyone_punches(at_the_table())
    resumed = Session(staged.reloaded().actions, live=True)
    assert resumed.view() == staged.session.view()
    assert resumed.view().question.kind == "die"


def test_removing_the_fighter_who_is_asked_moves_on():
    staged = everyone_punches(at_the_table(Dora={"player": True}))
    assert asked(staged.run("remove Aldo")) == "Dora"


def test_the_command_line_can_answer_the_open_question():
    everyone_punches(at_the_table()).run("dice Aldo 5").expect("exchange=1 Bran.life=5")


def test_a_wrong_answer_given_ahead_does_not_block_the_table():
    staged = everyone_punches(at_the_table().run("dice Aldo 9; use Bran luck"))
    staged.play.dice([2])
    staged.expect("exchange=1 Bran.life=8")
    assert "a d6 has no 9" in staged.log()
    assert "never asked Bran" in staged.log()


def test_stepping_back_reopens_the_last_die_and_not_the_whole_exchange():
    staged = everyone_punches(at_the_table())
    staged.play.dice([3])
    staged.play.step_back()
    staged.play.dice([4])
    staged.expect("exchange=1 Bran.life=6")


def test_stepping_back_over_a_command_reopens_picks_and_keeps_the_command():
    staged = at_the_table(Cade={})
    staged.play.pick("f2", "1")
    staged.play.pick("f3", "1")
    staged.run("damage Aldo 1")
    for name in ("Cade", "Bran"):
        staged.play.step_back()
        assert asked(staged) == name
    staged.expect("Aldo.life=9")
