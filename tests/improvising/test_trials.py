"""The `test` command, with the default dice of a game that has none of its own."""

import pytest
from msgspec import json

from tests.support.brawl import at_the_table, brawl
from tests.support.staging import stage
from tracker.i18n import explain
from tracker.model.action import Action
from tracker.session.play import Play
from tracker.session.session import Session
from tracker.session.views import TABLE, Seat


def restarted(session):
    saved = json.encode(session.timeline.actions)
    return Session(json.decode(saved, type=list[Action]), live=True)


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("dice Aldo 10; test Aldo 10 then heal them 0 else damage them 1", "Aldo.life=10"),
        ("dice Aldo 10; test Aldo 10 -3 +2 else damage them 1", "Aldo.life=9"),
        ("dice Aldo 9; test Aldo life then damage Bran 1 then damage Bran 2", "Bran.life=7"),
        ("dice Aldo 11; test Aldo 10+2 -1-1 else damage them 1", "Aldo.life=9"),
        ("dice Aldo 9; test Aldo life else damage Bran 1", "Bran.life=10"),
        ("effect Aldo hot mod=-2; dice Aldo 9; test Aldo 10 else damage them 1", "Aldo.life=9"),
        (
            "dice Bran 2; dice Cade 20; test Guet 10 then damage them 1 else damage them 2",
            "Bran.life=9 Cade.life=8",
        ),
        (
            "dice Aldo 5; dice Bran 6; dice Cade 5; test Aldo 10 vs=Guet"
            " then damage them 1 else damage them 2",
            "Bran.life=9 Cade.life=8",
        ),
        ("dice Aldo 5; dice Bran 6; test Aldo 10 vs=Bran:15 else damage them 2", "Bran.life=8"),
        ("dice Aldo 20; dice Bran 20; test Aldo 10 vs=Bran then damage them 1", "Bran.life=10"),
        ("dice Aldo 1 20; test Aldo 10 then test them 10 else damage them 1", "Aldo.life=9"),
        (
            "dice Aldo 20; test Aldo 10 then test them 10 else damage them 1 else damage them 2",
            "Aldo.life=8",
        ),
        ("dés Aldo 5; dés Bran 6; test Aldo 10 contre=Bran alors dégâts eux 3", "Bran.life=7"),
        ("status Cade down; dice Bran 20; test Guet 10 else damage them 1", "Cade.life=10"),
    ],
)
def test_what_follows_from_a_test(script, expected):
    brawl(Cade={}).run(script).expect(expected)


def test_free_text_in_a_branch_ends_at_else_unless_it_is_quoted():
    line = 'test Aldo 10 then note over the wall else note "or else what"'
    assert brawl().run(f"dice Aldo 1; {line}").log().endswith("\nover the wall")
    assert brawl().run(f"dice Aldo 20; {line}").log().endswith("\nor else what")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("test Aldo skil", 'Aldo: unknown stat "skil"; did you mean "skill"'),
        ("test Aldo 10 hard", "is no modifier"),
        ("test Aldo 10 vs=Aldo", "both sides"),
        ("test Aldo 10 vs=", "is missing"),
        ("test Aldo 10 vs=Bran vs=Bran", "given twice"),
        ("test Aldo 10 then", "COMMAND is missing"),
        ("test Aldo 10 else damage Brann 1", 'did you mean "Bran"'),
        ("test Aldo 10 then undo", "cannot stand inside"),
        ("test Aldo 10 then pick Aldo 1", "cannot stand inside"),
        ("test Aldo 10" + " then test them 10" * 9, "nest at most"),
        ("dice Aldo 1; test Aldo 10 then clear them soaked", "unknown effect"),
        ("dice Aldo 1 2; test Aldo 10", "never asked Aldo"),
    ],
)
def test_a_faulty_test_is_refused_whole(line, words):
    assert words in explain(brawl().refuses(line))


def test_a_test_that_waits_for_a_die_survives_a_restart_and_is_one_undo():
    staged = at_the_table(Dora={"player": True})
    before = staged.state
    staged.run("test Voleurs 10 then damage Bran 1d4 by=Aldo else damage them 2")
    staged.play.dice([3])
    session = restarted(staged.session)
    assert session.question(Seat(fighter="f3")).kind == "die"
    Play(session).dice([18])
    Play(session).dice([4])
    after = session.timeline.state
    assert [each.tracks["life"] for each in after.fighters.values()] == [10, 6, 8]
    assert after.pause is None
    session.undo()
    assert session.timeline.state == before
    session.redo()
    assert session.timeline.state == after


def test_a_test_in_the_middle_of_an_exchange_gives_the_question_back():
    staged = at_the_table().run("pick Aldo 1")
    staged.play.pick("f2", "1")
    question = staged.session.view().question
    staged.run("test Aldo 10 else damage them 1").play.dice([20])
    assert staged.session.view().question == question
    assert staged["Aldo"].tracks["life"] == 9


def test_a_test_leaves_the_answers_that_others_gave_for_the_exchange():
    script = (
        "dice Bran 2; dice Aldo 20; test Aldo 10; pick Aldo 2; pick Bran 1; mod Bran 3; resolve"
    )
    brawl().run(script).expect("Aldo.life=8")
    staged = at_the_table().run("dice Bran 2; test Aldo 10")
    staged.play.dice([20])
    assert [each.amount for each in staged.state.waiting] == [2]


def test_the_table_knows_who_was_beaten_before_the_damage_is_asked():
    staged = at_the_table().run("test Aldo 20 vs=Bran:0 then damage them 1d4 by=Aldo")
    staged.play.dice([5])
    assert restarted(staged.session).view().question.cause == "A win for Aldo over Bran."


def test_a_second_test_waits_for_the_first():
    assert "open question" in explain(at_the_table().refuses("test Aldo 10; test Aldo 5"))


def test_a_branch_that_fails_after_a_players_die_keeps_the_roll_and_does_not_stall():
    staged = at_the_table().run("test Aldo 10 then clear Bran soaked")
    staged.play.dice([1])
    assert (staged.state.pause, staged.state.waiting) == (None, ())
    assert "success" in staged.log() and "could not be done" in staged.log()


def test_each_tester_answers_their_own_offers():
    hero = {"player": True, "fortunes": ["Colosse"]}
    staged = stage("solomon-kane", {}, live=True, Aldo=hero, Dora=hero).run("test Voleurs force")
    staged.play.decline()
    staged.play.dice([4, 4])
    offer = staged.session.view().question.choices[0]
    staged.play.choose(offer.fighter, offer.key)
    staged.play.dice([4, 4])
    assert "Aldo, Force: failure (4+4 > 7) · Dora, Force: success (4+4 ≤ 9)." in staged.log()


def test_players_see_who_won_and_not_a_foes_numbers():
    staged = at_the_table().run("dice Aldo 2; dice Bran 19; test Aldo 10 vs=Bran:13")
    assert staged.log(TABLE) == (
        "Aldo, Test: success (2 ≤ 10) · Bran, Test: failure. A win for Aldo over Bran."
    )
