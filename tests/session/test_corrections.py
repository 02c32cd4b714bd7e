import pytest

from tests.support.brawl import ROUND, at_the_table, brawl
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
