import pytest

from tests.support.brawl import ROUND, at_the_table, brawl
from tracker.i18n import explain, render
from tracker.model.errors import SaveFailed


def test_undoing_a_resolve_keeps_the_picks_and_drops_its_answers():
    staged = brawl().run(f"{ROUND}; undo").expect("exchange=0 Bran.life=10")
    staged.run("dice Aldo 6; dice Bran 1; resolve").expect("Bran.life=4 Aldo.life=9")


def test_a_command_between_the_answers_outlives_their_undo():
    staged = brawl().run(f"dice Aldo 4; damage Aldo 1; {ROUND.replace('dice Aldo 4;', '')}; undo")
    staged.expect("Aldo.life=9 exchange=0")
    assert not staged.state.waiting


def test_undo_goes_back_to_the_start_and_redo_comes_all_the_way_back():
    staged = brawl().run(f"{ROUND}; note x; {ROUND}")
    end, log = staged.state, staged.log()
    staged.run("undo;" * 7).expect("exchange=0 Bran.life=10")
    assert staged.log() == ""
    assert "nothing to undo" in explain(staged.refuses("undo"))
    staged.run("redo;" * 7).expect("exchange=2")
    assert (staged.state, staged.log()) == (end, log)


def test_a_new_command_ends_redo():
    assert "nothing to redo" in explain(brawl().refuses("damage Aldo 1; undo; note x; redo"))


def test_undo_deletes_nothing():
    staged = brawl().run(ROUND)
    before = list(staged.session.timeline.actions)
    assert staged.run("undo").session.timeline.actions[:-1] == before


def test_undo_says_what_it_took_back_and_not_what_was_picked():
    session = brawl().run(f"{ROUND}; damage Aldo 2; force pick Aldo guard").session
    said = [render(session.undo()) for _ in range(3)]
    assert said == ["Undone: Aldo's pick", "Undone: damage Aldo 2", "Undone: Round 1"]
    assert render(session.redo()) == "Redone: Round 1"


def test_in_an_open_exchange_undo_takes_back_one_answer():
    staged = at_the_table(Dora={"player": True})
    for fighter in ("f2", "f1", "f3"):
        staged.play.pick(fighter, "punch")
    staged.play.dice([3])
    assert staged.session.view().question.fighter == "f3"
    assert render(staged.session.undo()) == "Undone: Aldo's die"
    assert staged.session.view().question.fighter == "f1"
    staged.session.undo()
    assert staged.session.view().question.prompt == "Dora picks in secret"


def test_a_closed_exchange_goes_back_whole_with_every_pick_sealed():
    staged = at_the_table()
    staged.play.pick("f2", "punch")
    staged.play.pick("f1", "punch")
    staged.run("damage Bran 1").play.dice([3])
    staged.run("undo").expect("exchange=0 Bran.life=10")
    assert staged.session.view().phase == "ready"
    assert render(staged.session.undo()) == "Undone: Aldo's pick"
    staged.run("redo; redo").expect("exchange=1 Bran.life=6")


def test_undo_is_no_reroll_unless_the_gm_asks():
    staged = brawl(may_roll=True, Aldo={"life": 99}).run("pick Aldo guard; pick Bran punch")

    def outcomes(first):
        return {staged.run(f"{first}; resolve").log().split("\n")[-1] for _ in range(9)}

    staged.run("resolve")
    assert len(outcomes("undo")) == 1
    assert len(outcomes("undo; reroll")) > 1


@pytest.mark.parametrize("line", ["damage Aldo 3", "undo"])
def test_what_the_disk_refuses_has_not_happened(line):
    class FullDisk:
        def append(self, action):
            raise SaveFailed(action.label)

    staged = brawl().run("damage Aldo 1")
    staged.session.journal = FullDisk()
    assert isinstance(staged.refuses(line), SaveFailed)


def test_force_goes_before_any_command():
    brawl().run("force force damage Aldo 1; force undo; force redo").expect("Aldo.life=9")


def test_a_command_that_changed_nothing_is_not_what_undo_takes_back():
    brawl().run("damage Aldo 1; clear Aldo answers; undo").expect("Aldo.life=10")
