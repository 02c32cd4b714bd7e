"""What a SimulacreS fight says about itself before the dice is what the dice are then held to."""

import random

import pytest

from tests.support.random_play import answer_at_random
from tests.web.games import example
from tracker.session.bouts import bouts
from tracker.session.views import TABLE


@pytest.mark.parametrize("name", ["gue", "peage", "moulin"])
def test_the_number_on_a_row_is_the_one_that_the_dice_are_asked_against(name):
    fight, rng, asked = example(name), random.Random(1), 0
    while (view := fight.session.view()).phase != "halted" and view.exchange < 6:
        pause = fight.state.pause
        if pause and pause.question.id == "combat":
            test = view.fighter(pause.question.fighter).initiative[0]
            assert view.question.prompt.endswith(f"under {test.text}")
            asked += 1
        answer_at_random(fight.play, view, rng)
    assert asked


def test_an_option_gives_the_number_that_it_will_be_rolled_against():
    fight = example("moulin").run("pick Mahaut attendre; pick Reître attaque")
    fight.run("pick Arbalétrier attendre")
    attack, aimed, *_, wait = fight.play.options(fight["Gauvain"].id).choices
    assert (attack.sign, attack.threshold, attack.arithmetic) == ("<", 9, "10 − 1 armour = 9")
    assert (aimed.threshold, wait.threshold) == (7, None)
    fight.play.pick(fight["Gauvain"].id, "attaque")
    fight.play.decline()
    question = fight.session.question()
    assert (question.prompt, question.cause) == ("Attaque, under 9", "Gauvain attacks Reître.")
    fight.play.dice([4, 5])
    throw = bouts(fight.session, TABLE)[0].sides[0].throws[0]
    assert (throw.threshold, throw.passed) == (9, False)


def test_a_fighter_with_both_legs_at_0_is_badly_wounded():
    fight = example("moulin").run("set Reître jambe_gauche 0; set Reître jambe_droite 0")
    assert fight.session.view(TABLE).fighter(fight["Reître"].id).condition == "badly wounded"
