import pytest

from tests.support.brawl import ROUND, at_the_table, brawl
from tests.support.staging import stage
from tracker.i18n import render
from tracker.model.errors import BadInput, Refused
from tracker.session.report import state_after


def fix_die(staged, name, face):
    die = next(e for e in staged.play.fixable() if e.sides and e.fighter == staged[name].id)
    staged.play.fix_die(die.index, face)


def test_a_fixed_die_keeps_the_other_dice_and_the_spends():
    staged = brawl(Bran={"luck": 2}).run(f"use Bran luck; {ROUND}")
    fix_die(staged, "Aldo", 1)
    staged.expect("exchange=1 Bran.life=9 Aldo.life=6 Bran.luck=1")


def test_a_fixed_pick_drops_the_die_that_is_no_longer_asked():
    staged = brawl().run(ROUND)
    staged.play.fix_pick("f2", "guard")
    staged.expect("exchange=1 Bran.life=9 Aldo.life=10")
    assert not staged.state.waiting


def test_a_fixed_pick_asks_for_the_die_that_is_new():
    staged = at_the_table().run("pick Aldo guard; pick Bran punch; dice Bran 5; resolve")
    staged.play.fix_pick("f1", "punch")
    assert staged.session.view().question.kind == "die"
    staged.play.dice([2])
    staged.expect("exchange=1 Bran.life=8 Aldo.life=5")


def test_what_the_gm_did_afterwards_is_done_again():
    staged = brawl().run(f"{ROUND}; damage Bran 1; pick Bran guard")
    fix_die(staged, "Aldo", 1)
    fix_die(staged, "Bran", 6)
    staged.expect("Bran.life=8 Aldo.life=4")
    assert staged.state.picks["f2"].option == "guard"
    assert state_after(staged.session.timeline.moments, 1).fighters["f2"].tracks["life"] == 9


def test_a_command_that_no_longer_applies_is_told():
    staged = brawl(Bran={"life": 5}, Cade={}).run(f"pick Cade 2; {ROUND}; target Cade Aldo")
    staged.run("target Aldo Bran")
    fix_die(staged, "Aldo", 6)
    assert "no longer applies: target Aldo Bran" in staged.log()


def test_a_correction_can_be_undone_and_redone():
    staged = brawl().run(f"{ROUND}; note x")
    before = staged.state, staged.log()
    fix_die(staged, "Aldo", 1)
    staged.run("undo").expect("Bran.life=6")
    assert (staged.state, staged.log()) == before
    staged.run("redo").expect("Bran.life=9")


def test_a_correction_is_judged_by_the_rules():
    staged = brawl().run(f"pick Aldo 2; pick Bran 2; resolve; {ROUND}")
    with pytest.raises(Refused):
        staged.play.fix_pick("f1", "guard")
    with pytest.raises(BadInput):
        fix_die(staged, "Aldo", 7)
    staged.play.fix_pick("f1", "guard", force=True)
    staged.expect("exchange=2 Bran.life=10")


def punches(staged):
    for fighter in list(staged.state.fighters):
        staged.play.pick(fighter, "punch")
    return staged


def test_a_command_in_mid_exchange_keeps_its_place_among_the_dice():
    staged = punches(at_the_table(Dora={"player": True}))
    staged.play.dice([3])
    staged.run("set Bran life 9; remove Aldo").play.dice([1])
    for face in (2, 4):
        fix_die(staged, "Dora", face)
        staged.expect(f"exchange=1 Aldo.status=gone Bran.life={9 - face}")
        assert "Aldo hits Bran for 3" in staged.log()


def test_later_commands_wait_for_the_die_that_a_correction_asks_for():
    staged = at_the_table(Cade={}).run("pick Aldo guard; pick Bran 2; pick Cade 2; resolve")
    staged.run("mod Aldo +2; target Aldo Cade; pick Bran punch")
    staged.play.fix_pick("f1", "punch")
    staged.play.fix_pick("f3", "punch")
    assert [each.pick for each in staged.session.view().fighters] == ["shown"] * 3
    staged.play.dice([6])
    staged.expect("exchange=1 Bran.life=7 Aldo.target=Cade")
    assert (staged["Aldo"].modifier, list(staged.state.picks)) == (2, ["f2"])
    assert state_after(staged.session.timeline.moments, 1).fighters["f1"].target == "f2"
    assert render(staged.session.undo()) == "Undone: the correction"


def test_a_pick_that_a_new_target_reopened_stays_open():
    staged = at_the_table(Cade={}).run(f"pick Cade 2; {ROUND}")
    staged.play.pick("f1", "punch")
    staged.play.aim("f1", "f3")
    fix_die(staged, "Aldo", 1)
    assert (staged.state.picks, staged["Aldo"].target) == ({}, "f3")


def test_undoing_a_resolve_leaves_an_earlier_correction_whole():
    staged = brawl().run(f"{ROUND}; dice Aldo 1")
    before = staged.state
    fix_die(staged, "Aldo", 2)
    staged.run("pick Aldo 1; pick Bran 2; resolve").expect("exchange=2 Bran.life=8")
    assert staged.run("undo; undo; undo; undo").state == before
    assert staged.reloaded().state == before


def test_the_dice_of_a_step_that_is_still_open_can_be_fixed_one_after_another():
    player = {"player": True}
    staged = stage("nightprowler", {"competence": 12}, live=True, Aldo=player, Bran=player)
    staged.play.pick("f1", "offensive")
    staged.play.pick("f2", "offensive")
    staged.play.dice([11])
    staged.play.dice([19])
    fix_die(staged, "Aldo", 10)
    fix_die(staged, "Bran", 20)
    assert [each.value for each in staged.play.fixable() if each.sides] == ["10", "20"]
    assert staged.session.view().question.fighter == "f1"  # his damage
