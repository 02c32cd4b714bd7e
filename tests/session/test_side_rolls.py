"""A game's own command that rolls, among the answers and the questions of an exchange."""

from tests.support.correcting import correctable, fix_die
from tests.support.staging import stage
from tracker.i18n import explain
from tracker.session.play import Play
from tracker.session.session import Session

TRAITS = ("force", "endurance", "rapidite", "attaque", "defense", "volonte")
PICKS = "pick Aldo 1; pick Bran 1"


def kane(**changes):
    return stage("solomon-kane", dict.fromkeys(TRAITS, 7), **changes)


def at_the_table(**changes):
    return kane(live=True, Aldo={"player": True}, **changes)


def by_script(staged, may_roll=False):
    """The same fight, as `passe run` opens its save."""
    staged.session = Session(staged.session.timeline, may_roll=may_roll)
    staged.play = Play(staged.session)
    return staged


def test_its_undo_drops_the_dice_that_it_took():
    staged = kane().run(f"{PICKS}; dice Aldo 6 6 6; undo; dice Aldo 1 1; terreur Aldo; undo")
    assert (staged.state.waiting, len(staged.state.picks), staged.log()) == ((), 2, "")


def test_the_log_does_not_tell_an_answer_that_it_drops():
    staged = at_the_table().run("use Bran destin; dice Bran 1 1; terreur Bran")
    assert "destin" not in staged.log() and "dropped" in staged.log()


def test_a_correction_keeps_the_dice_that_were_typed_for_it():
    staged = at_the_table().run(f"{PICKS}; resolve; terreur Aldo")
    staged.play.dice([1, 1])
    told = staged.log().split("\n")[-2:]
    fix_die(staged.session, correctable(staged.session, "die")[0], 1)
    assert staged.state.pause is None
    assert staged.log().split("\n")[-2:] == told


def test_a_resolve_that_first_finished_it_can_be_corrected():
    staged = at_the_table().run(f"{PICKS}; terreur Aldo")
    by_script(staged, may_roll=True).run("dice Aldo 1 1 6 6; resolve")
    before = staged.log()
    die = correctable(staged.session, "die")[0]
    fix_die(staged.session, die, int(die.value))
    assert staged.log() == before


def test_a_script_leaves_the_open_question_to_resolve():
    staged = at_the_table()
    for fighter in ("f2", "f1"):
        staged.play.pick(fighter, "1")
    question = staged.state.pause.question
    by_script(staged).run("dice Bran 1 1; terreur Bran; dice Aldo 6 6; note rain")
    assert (staged.state.pause.question, len(staged.state.waiting)) == (question, 2)
    assert "no d6" in explain(staged.refuses("clear Aldo answers; terreur Aldo"))


def test_a_die_can_be_fixed_while_the_rest_of_its_roll_is_asked():
    staged = at_the_table()
    for fighter in ("f2", "f1"):
        staged.play.pick(fighter, "1")
    staged.play.dice([5])
    fix_die(staged.session, correctable(staged.session)[-1], 2)
    assert staged.session.view().question.faces == (2,)
