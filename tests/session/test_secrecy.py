import pytest

from tests.support.brawl import ROUND, at_the_table, brawl
from tracker.i18n import explain, render
from tracker.session.report import report
from tracker.session.views import GM, TABLE, Seat

ALDO = Seat(fighter="f1")


@pytest.mark.parametrize("seat", [GM, TABLE, ALDO])
def test_fights_that_differ_only_in_a_sealed_pick_look_the_same(seat):
    def everything(script):
        staged = at_the_table(Bran={"luck": 1}).run(script)
        session = staged.session
        shown = session.view(seat), session.sheet("f2", seat), staged.log(seat), session.seen()
        return *shown, report(staged.state), render(session.undo())

    assert everything("pick Bran 1") == everything("use Bran luck; force pick Bran 2")


def test_a_player_sees_his_own_pick():
    assert at_the_table().run("pick Aldo 2").session.view(ALDO).question.default == "guard"


def test_players_see_their_own_numbers_and_an_npcs_health_in_words():
    staged = at_the_table(Bran={"skill": 3}).run(f"{ROUND}; damage Bran 1")
    aldo, bran = staged.session.view(TABLE).fighters
    assert aldo.vitals[0].value == 5
    assert (bran.vitals, bran.initiative, bran.condition) == ((), (), "wounded")
    assert staged.session.sheet("f2", ALDO).details == ()
    assert "2 + 3 skill = 5" in staged.log(GM)
    assert "skill" not in staged.log(TABLE)
    assert staged.log(GM).endswith("GM: 1 damage to Bran (Life 6 → 5).")
    assert staged.log(TABLE).endswith("GM: 1 damage to Bran.")


def test_players_learn_nothing_of_hidden_foes_or_private_notes():
    def seen(script, **changes):
        staged = at_the_table(**changes).run(f"{script}; {ROUND}; remove Bran")
        return staged.session.view(TABLE), staged.log(TABLE), staged.session.sheet("f1", ALDO)

    private = "secret a trap; memo Aldo cursed; damage Cade 1; roll 1d6"
    private += "; mod Bran +2; clear Bran mods; rename Cade Ghost"
    assert seen(private, Cade={"hidden": True}) == seen("")


@pytest.mark.parametrize("answer", ["use Aldo guard", "use Aldo 2", "react Aldo guard"])
def test_a_failed_resolve_names_no_option(answer):
    said = explain(at_the_table().refuses(f"pick Aldo guard; pick Bran 1; {answer}; resolve"))
    assert "Aldo" in said and answer.split()[0] in said and answer.split()[2] not in said


def test_a_scripts_comment_is_in_no_line_and_no_label():
    staged = brawl().run("force damage Aldo 1 # he will guard; force note a # guard")
    assert "guard" not in staged.log() + render(staged.session.undo())
