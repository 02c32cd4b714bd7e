from pathlib import Path

import pytest

from tests.support.brawl import ROUND, at_the_table, brawl
from tests.support.correcting import correctable
from tests.support.staging import cases_in, check_case, stage
from tracker.i18n import render
from tracker.model.errors import BadInput, Refused
from tracker.session.corrections import Corrections, menu
from tracker.session.report import report, state_after
from tracker.session.session import Services
from tracker.session.views import TABLE

GUARDS = "pick Aldo 2; pick Bran 2; resolve"


@pytest.mark.parametrize(("suite", "case"), cases_in(Path(__file__).with_name("corrections.toml")))
def test_worked_case(suite, case):
    check_case(suite, case)


def change(staged, old, new):
    command = next(each for each in correctable(staged.session, "command") if each.value == old)
    return Corrections(staged.session).command(command, new)


def test_a_fixed_die_keeps_the_other_dice_and_the_spends():
    staged = brawl(Bran={"luck": 2}).run(f"use Bran luck; {ROUND}; fix 1 Aldo die 1 1")
    staged.expect("exchange=1 Bran.life=9 Aldo.life=6 Bran.luck=1")


def test_a_die_that_is_no_longer_asked_is_set_aside_and_only_the_gm_is_told():
    staged = brawl().run(f"{ROUND}; fix 1 Bran pick guard")
    staged.expect("exchange=1 Bran.life=9 Aldo.life=10")
    assert "Set aside (Round 1): Bran's 2 for Punch." in staged.log()
    assert "aside" not in staged.log(TABLE) and not staged.state.waiting


def test_a_new_die_is_asked_for_in_the_app_before_anything_is_saved():
    staged = at_the_table().run("pick Aldo guard; pick Bran punch; dice Bran 5; resolve")
    before, draft = staged.state, staged.session.draft_of("fix 1 Aldo pick punch")
    assert (draft.question.kind, draft.question.cause) == ("die", "Round 1")
    draft.die(2)
    assert draft.preview() == ["Aldo 8 → 5.", "Bran 10 → 8."] and staged.state is before
    draft.take()
    staged.expect("exchange=1 Bran.life=8 Aldo.life=5")


def test_a_new_die_is_rolled_in_a_script_unless_that_is_forbidden():
    assert "no d6 was given" in render(brawl().refuses(f"{GUARDS}; fix 1 Aldo pick 1").cause)
    fixed = brawl(may_roll=True).run(f"{GUARDS}; fix 1 Aldo pick 1")
    assert fixed.log() == brawl(may_roll=True).run("pick Aldo 1; pick Bran 2; resolve").log()


def brans_dice(staged):
    dice = correctable(staged.session, "die")
    return {each.key: each.value for each in dice if each.name == "Bran"}


def test_a_die_that_was_asked_for_stays_with_its_roll_when_a_new_one_comes_before_it():
    staged = stage("solomon-kane", {}, live=True, Aldo={"player": True}, Bran={"player": True})
    staged.play.pick("f1", "attaque")
    staged.play.pick("f2", "attaque")
    while pause := staged.state.pause:
        staged.play.dice([6, 5]) if pause.question.kind == "die" else staged.play.decline()
    before = brans_dice(staged)
    staged.run("fix 1 Aldo die 1 1")  # the attack now lands, so Bran has a defence to roll first
    assert before.items() < brans_dice(staged).items()


@pytest.mark.parametrize("brans", ["6 5", "6", "1 2"])
@pytest.mark.parametrize(("wrong", "right"), [("6 5", "1 5"), ("1 5", "6 5")])
def test_dice_given_ahead_go_in_order_as_in_the_script_typed_right(wrong, right, brans):
    def played(aldos):
        script = f"pick Aldo 1; pick Bran 1; dice Aldo {aldos}; dice Bran {brans}; resolve"
        return stage("solomon-kane", {}, may_roll=True).run(script)

    fixed = played(wrong).run(f"fix 1 Aldo die 1 {right[0]}")
    assert fixed.log(TABLE) == played(right).log(TABLE)


def test_dice_given_ahead_keep_their_rolls_where_the_script_would_leave_some_over():
    script = "pick Aldo 1; pick Bran 1; dice Aldo 1 5; dice Bran 1 2 6 5; resolve"
    staged = stage("solomon-kane", {}).run(script)
    before = brans_dice(staged)
    assert list(brans_dice(staged.run("fix 1 Aldo die 1 6")).values()) == ["6", "5"]
    assert brans_dice(staged.run("fix 1 Aldo die 1 1")) == before


def test_a_second_fix_brings_back_the_die_that_the_first_set_aside():
    fighter = {"competence": 12, "weapon": {"family": "estoc", "damage": "1d6"}}
    staged = stage("nightprowler", fighter)
    before = staged.run("pick Aldo 1; pick Bran 1; dice Aldo 11 4; dice Bran 19; resolve").state
    staged.run("fix 1 Aldo die 1 18; fix 1 Bran die 1 17")
    assert staged.log().count("Set aside") == 1
    assert staged.run("fix 1 Aldo die 1 11; fix 1 Bran die 1 19").state == before


def test_a_second_fix_brings_back_the_picks_and_answers_of_one_whom_the_first_felled():
    staged = brawl(Bran={"life": 5, "luck": 2}, Cade={}).run(f"pick Cade 2; {ROUND}")
    staged.run("pick Aldo 2; pick Guet 1; use Bran luck; dice Bran 3; dice Cade 1; resolve")
    before = report(staged.state)
    staged.run("fix 1 Aldo die 1 6").expect("Bran.status=down Bran.luck=2")
    assert report(staged.run("fix 1 Aldo die 1 4").state) == before


def test_the_apps_dice_are_kept_even_from_another_seed():
    staged = brawl(may_roll=True, Aldo={"life": 99}, Bran={"life": 99})
    staged.session._seed = 77
    staged.run("pick Aldo 1; pick Bran 1; resolve; damage Aldo 3d6;" * 3)
    staged.session._seed, life = None, staged["Aldo"].tracks["life"]
    staged.run("fix 1 Aldo die 1 1; fix 2 Aldo die 1 6").expect(f"Aldo.life={life}")


def test_one_who_no_longer_falls_is_asked_for_the_later_picks():
    staged = brawl(Bran={"life": 3}, Cade={})
    staged.run("pick Aldo 1; pick Guet 2; dice Aldo 6; resolve")
    staged.run("pick Aldo 2; pick Cade 1; dice Cade 1; resolve")
    error = staged.refuses("fix 1 Aldo die 1 4")
    assert "in Round 2: Bran now has a pick to make" in render(error.cause)
    draft = staged.session.draft_of("fix 1 Aldo die 1 4")
    draft.choose("f2", "guard", force=True)
    assert draft.preview() == ["Bran 0 → 2, and no longer falls in Round 1."]


def test_an_illegal_later_pick_is_asked_again_in_the_app_and_refused_in_a_script():
    staged = brawl().run(f"{ROUND}; pick Aldo 2; pick Bran 1; dice Bran 5; resolve")
    error = staged.refuses("fix 1 Aldo pick guard")
    assert "in Round 2: Aldo can no longer pick Guard: not twice running" in render(error.cause)
    draft = staged.session.draft_of("fix 1 Aldo pick guard")
    assert draft.question.kind == "pick" and "Round 2" in draft.question.cause
    with pytest.raises(Refused):
        draft.choose("f1", "guard")
    draft.choose("f1", "guard", force=True)
    draft.take()
    staged.expect("exchange=2 Bran.life=10 Aldo.life=8")
    staged.run("undo; force fix 1 Aldo pick guard").expect("Bran.life=10 Aldo.life=8")


def test_the_exchanges_after_a_new_end_are_set_aside():
    staged = brawl(Bran={"life": 6}).run(f"{ROUND}; {GUARDS}; note later; fix 1 Aldo die 1 6")
    staged.expect("exchange=1 over=true")
    assert "later" in staged.log() and "ends sooner: Round 2." in staged.log()


def test_the_open_picks_stay_sealed_and_unspoken():
    staged = brawl().run(f"{ROUND}; pick Aldo guard; pick Bran guard")
    draft = staged.session.draft_of("fix 1 Bran pick guard")
    told = draft.preview()[-1]
    draft.take()
    assert told == "To pick again, as that pick is no longer allowed: Bran."
    assert list(staged.state.picks) == ["f1"] and staged.log().count("Aldo: Guard") == 0


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("fix 3 Aldo die 1 2", "there is no Round 3: choose from 1 to 1"),
        ("fix 0 Aldo pick 1", "there is no Round 0"),
        ("fix 2 Aldo pick 1", "there is no Round 2"),
        ("fix 1 Aldo die 2 2", "Aldo rolled 1 die in Round 1: there is no die 2"),
        ("fix 1 Aldo die 1 7", "a d6 has no 7"),
        ("fix 1 Aldo die 1", "write fix N NAME die K FACE"),
        ("fix 1 Aldo die one 1", '"one" is not a number'),
        ("fix 1 Aldo pick kick", "unknown option"),
        ("fix 1 Cade pick 1", "Cade had no pick in Round 1"),
        ("fix 1 Cade die 1 1", "Cade rolled no die in Round 1"),
    ],
)
def test_a_fix_of_what_does_not_exist_says_which(line, said):
    staged = brawl(Cade={"hidden": True}).run(f"{ROUND}; pick Aldo 1")
    assert said in render(staged.refuses(line).cause)


def test_what_the_gm_did_afterwards_is_done_again():
    staged = brawl().run(f"{ROUND}; damage Bran 1; pick Bran guard")
    staged.run("fix 1 Aldo die 1 1; corriger 1 Bran dé 1 6").expect("Bran.life=8 Aldo.life=4")
    assert staged.state.picks["f2"].option == "guard"
    assert state_after(staged.session.timeline.moments, 1).fighters["f2"].tracks["life"] == 9


def test_a_command_that_no_longer_applies_is_told_and_can_come_back():
    staged = brawl(Bran={"life": 5}, Cade={}, may_roll=True)
    staged.run(f"pick Cade 2; {ROUND}; target Aldo Cade")
    staged.run("target Aldo Bran; fix 1 Aldo die 1 6").expect("Aldo.target=Cade")
    assert "target Aldo Bran (Bran is not in the fight)" in staged.log()
    staged.run("fix 1 Aldo die 1 1").expect("Aldo.target=Bran")


def test_one_undo_takes_a_correction_back_and_redo_restores_it():
    staged = brawl().run(f"{ROUND}; note x; {GUARDS}")
    before = staged.state, staged.log()
    staged.run("fix 1 Aldo die 1 1; fix 1 Bran die 1 1; undo").expect("Bran.life=9 Aldo.life=8")
    assert render(staged.session.undo()) == "Undone: the correction"
    assert (staged.state, staged.log()) == before
    staged.run("redo; redo").expect("Bran.life=9 Aldo.life=9")


def test_a_past_command_can_be_dropped_or_changed():
    staged = brawl().run(f"mod Aldo +2; {ROUND}; damage Aldo 5")
    change(staged, "mod Aldo +2", "").take()
    staged.expect("Bran.life=6 Aldo.life=3")
    draft = change(staged, "damage Aldo 5", "damage Bran 6")
    assert draft.preview()[:2] == ["Aldo 3 → 8.", "Bran 6 → 0, and now falls in Round 1."]
    for wrong in ("damage Nobody 1", "resolve", "pick Aldo 1", "clear Aldo soaked"):
        with pytest.raises(BadInput):
            change(staged, "damage Aldo 5", wrong)


def test_a_french_gm_reads_and_edits_past_commands_in_french(monkeypatch):
    staged = stage("nightprowler", {"competence": 12}, may_roll=True)
    staged.run("test Aldo 25 vs=Bran then damage them 2 armour by=Aldo; force heal Bran 1")
    before = report(staged.state)
    monkeypatch.setattr(menu, "language", lambda: "fr")
    lines = ["test Aldo 25 contre=Bran alors dégâts eux 2 armure par=Aldo", "forcer soin Bran 1"]
    listed = correctable(staged.session, "command")
    assert [each.value for each in listed] == lines
    assert [Corrections(staged.session).line_of(each) for each in listed] == lines
    change(staged, lines[0], lines[0]).take()
    assert report(staged.state) == before


def test_dropping_an_arrival_leaves_the_later_ones_their_own_picks_and_wounds():
    staged = brawl().run(
        "add Rat side=Guet; add Ogre side=Guet life=30; damage Ogre 5; damage Rat 1"
    )
    staged.run(f"pick Rat 1; dice Rat 1; pick Ogre 1; dice Ogre 6; {ROUND}; pick Ogre 2")
    draft = change(staged, "add Rat side=Guet", "")
    assert "Rat no longer arrives." in draft.preview()
    draft.take()
    staged.expect("Ogre.life=25 Aldo.life=2")
    assert staged.state.picks[staged["Ogre"].id].option == "guard"


def test_reinforcements_come_as_they_came_whatever_the_library_holds_now():
    shelf = {"Ogre": {"life": 30, "side": "Guet"}}
    staged = brawl(services=Services(bestiary=lambda game, name: shelf.get(name)))
    staged.run(f"{ROUND}; add Ogre count=2")
    shelf.clear()
    staged.run("fix 1 Aldo die 1 1")
    assert staged["Ogre 2"].tracks["life"] == 30


def punches(staged):
    for fighter in list(staged.state.fighters):
        staged.play.pick(fighter, "punch")
    return staged


def test_a_command_in_mid_exchange_keeps_its_place_among_the_dice():
    staged = punches(at_the_table(Dora={"player": True}))
    staged.play.dice([3])
    staged.run("set Bran life 9; remove Aldo").play.dice([1])
    for face in (2, 4):
        staged.run(f"fix 1 Dora die 1 {face}")
        staged.expect(f"exchange=1 Aldo.status=gone Bran.life={9 - face}")
        assert "Aldo hits Bran for 3" in staged.log()


def test_an_exchange_that_ends_after_a_correction_is_undone_as_far_as_the_correction():
    staged = punches(at_the_table(Dora={"player": True}))
    staged.play.dice([3])
    corrected = staged.run("fix 1 Aldo die 1 1").state
    staged.play.dice([1])
    assert staged.expect("exchange=1").run("undo").state == corrected


def test_a_pick_that_a_new_target_reopened_stays_open():
    staged = at_the_table(Cade={}).run(f"pick Cade 2; {ROUND}")
    staged.play.pick("f1", "punch")
    staged.play.aim("f1", "f3")
    staged.run("fix 1 Aldo die 1 1")
    assert (staged.state.picks, staged["Aldo"].target) == ({}, "f3")


def test_undoing_a_resolve_leaves_an_earlier_correction_whole():
    staged = brawl().run(f"{ROUND}; dice Aldo 1")
    before = staged.state
    staged.run("fix 1 Aldo die 1 2; pick Aldo 1; pick Bran 2; resolve")
    assert staged.expect("exchange=2 Bran.life=8").run("undo; undo; undo; undo").state == before
    assert staged.reloaded().state == before


def test_the_dice_of_a_step_that_is_still_open_can_be_fixed_one_after_another():
    player = {"player": True}
    staged = stage("nightprowler", {"competence": 12}, live=True, Aldo=player, Bran=player)
    staged.play.pick("f1", "offensive")
    staged.play.pick("f2", "offensive")
    staged.play.dice([11])
    staged.play.dice([19])
    staged.run("fix 1 Aldo die 1 10; fix 1 Bran die 1 20")
    assert [each.value for each in correctable(staged.session, "die")] == ["10", "20"]
    assert staged.session.view().question.fighter == "f1"  # the damage


def test_a_tests_die_decides_its_branch_again():
    staged = stage("nightprowler", {"competence": 12, "sante": 18}, may_roll=True)
    staged.run("dice Aldo 3; test Aldo 10 then damage Bran 4 else damage Aldo 1d1+1")
    staged.run("fix 1 Aldo die 1 17").expect("Aldo.sante=16 Bran.sante=18")
    change(
        staged,
        "test Aldo 10 then damage Bran 4 else damage Aldo 1d1+1",
        "test Aldo 18 then flee Bran",
    ).take()
    staged.expect("Aldo.sante=18 Bran.status=gone")


def test_the_die_that_the_app_rolled_for_a_command_serves_the_command_that_replaces_it():
    staged = stage("solomon-kane", {}, may_roll=True).run("terreur Aldo")
    faces = [each.value for each in correctable(staged.session, "die")][:2]
    change(staged, "terreur Aldo", "test Aldo force").take()
    assert [each.value for each in correctable(staged.session, "die")] == faces


def test_a_command_and_the_dice_that_it_stopped_for_are_one_undo():
    staged = at_the_table()
    before = staged.state
    staged.run("damage Bran 2d6 by=Aldo").play.dice([1])
    staged.play.dice([2])
    assert render(staged.expect("Bran.life=7").session.undo()) == "Undone: damage Bran 2d6 by=Aldo"
    assert staged.state == before
    assert staged.run("dice Aldo 1 1; damage Bran 2d6 by=Aldo; undo").state == before


def test_a_draft_is_refused_once_the_fight_has_moved_on():
    staged = brawl().run(ROUND)
    draft = staged.session.draft_of("fix 1 Aldo die 1 1")
    staged.run("pick Aldo 1")  # as a phone may: a pick is simply kept
    draft.take()
    assert list(staged.expect("Bran.life=9").state.picks) == ["f1"]
    draft = staged.session.draft_of("fix 1 Aldo die 1 2")
    staged.run("damage Bran 1")
    with pytest.raises(BadInput, match="moved on"):
        draft.take()
