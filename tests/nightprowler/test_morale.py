"""The beaten offer to flee or surrender, and the GM decides."""

import pytest

from tests.nightprowler.stage import stage

HIT = "pick Aldo 1; pick Bran 1; dice Aldo 9; dice Bran 20; resolve"
MISS = "pick Aldo 1; pick Bran 1; dice Aldo 20; dice Bran 20; resolve"


def hurt(sante, temperament="balanced", live=False, **more):
    bran = {"autopilot": temperament, "current": {"sante": sante}} | more
    return stage(live=live, Bran=bran)


@pytest.mark.parametrize(
    ("temperament", "sante", "words"),
    [
        ("balanced", 8, "offers to surrender"),
        ("balanced", 9, None),
        ("cautious", 10, "offers to surrender"),
        ("coward", 13, "a way to flee"),
        ("brute", 5, None),
    ],
)
def test_the_temperament_says_when_and_how(temperament, sante, words):
    log = hurt(sante, temperament).run(HIT).expect("Bran.status=active").log()
    assert words in log if words else "is beaten" not in log


def test_nobody_offers_twice_or_while_winning_or_for_a_player():
    assert hurt(8).run(f"{HIT}; {MISS}").log().count("is beaten") == 1
    assert "is beaten" not in hurt(8).run(f"set Aldo sante 2; {HIT}").log()
    assert "is beaten" not in hurt(8, player=True).run(HIT).log()


def test_the_last_of_many_offers_unhurt():
    staged = stage(Bran={"autopilot": "balanced"}, Dora={}, Cade={"count": 2})
    staged.run("set Cade-1 sante 0; set Cade-2 sante 0; busy Dora")
    assert "Bran is beaten" in staged.run(MISS).log()


@pytest.mark.parametrize(("place", "fate"), [(0, "surrendered"), (1, "fled"), (2, None)])
def test_the_table_waits_for_the_gm(place, fate):
    staged = hurt(8, live=True, cs=0).run("dice Aldo 9; dice Bran 20; pick Bran 1")
    staged.play.pick("f1", "1")
    question = staged.state.pause.question
    assert (question.for_gm, question.default) == (True, "fight-on")
    staged.run(f"use Bran {question.choices[place].id}")
    assert (staged["Bran"].fate, staged.state.exchange) == (fate, 1)
