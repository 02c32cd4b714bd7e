"""The odds, against an independent dice library and against the steps that play the fight."""

import random
from fractions import Fraction
from itertools import product

import icepool
import pytest

from tests.nightprowler.stage import ARMS, SCHOOLS, stage
from tests.support.random_play import answer_at_random
from tracker.analysis.grid import odds_grid
from tracker.engine.agenda import advance
from tracker.engine.fight import Fight
from tracker.engine.picks import reveal
from tracker.engine.tactics import facing
from tracker.model import facts
from tracker.model.dice import parse_dice
from tracker.model.questions import Pick
from tracker.systems.nightprowler import Nightprowler
from tracker.systems.nightprowler.odds import damage
from tracker.systems.nightprowler.passe.wins import Blow


def grid(staged):
    return staged.session.game.odds(staged.state, staged["Aldo"], staged["Bran"])


def test_the_published_figures():
    odds = grid(stage())
    assert odds["offensive", "offensive"].a_hits == Fraction(81, 200)
    assert odds["offensive", "defensive"].a_hits == Fraction(77, 400)
    assert odds["offensive", "defensive"].b_hits == Fraction(21, 200)


def test_only_legal_options_have_odds():
    odds = grid(stage(Aldo={"weapon": "dague"}))
    assert {his for his, _ in odds} == {"defensive", "mouvement", "attaque-surprise"}
    assert grid(stage().run("effect Bran held")) == {}


@pytest.mark.parametrize(("his", "theirs"), [(5, 15), (12, 12), (14, 9), (22, 3)])
def test_icepool_agrees(his, theirs):
    def qualite(threshold):
        return icepool.d20.map(lambda face: face if face <= threshold else 0)

    aldo = {"competence": his, "weapon": {"family": "estoc", "damage": "2d4"}}
    odds = grid(stage(Aldo=aldo, Bran={"competence": theirs, "armour": 3}))
    lead, damage = qualite(his) - qualite(theirs), (2 @ icepool.d4 - 3).clip(0, None)
    assert odds["offensive", "offensive"].a_hits == lead.probability(">", 0)
    assert odds["offensive", "offensive"].b_hits == lead.probability("<", 0)
    assert odds["perforation", "offensive"].a_damage == lead.probability(">=", 5) * damage.mean()
    contre = (qualite(theirs) - qualite(his - 5)).probability(">=", 10)
    assert odds["offensive", "defensive"].b_hits == contre


class OutOfDice(Exception):
    pass


def played_out(staged, options, faces=()):
    """Hits and damage each way, averaged over every die that the real steps ask for."""
    fight, left = Fight(staged.state, staged.session.game), list(faces)

    def dice(fighter, question, prompt, count, sides, rule=""):
        if len(left) < count:
            raise OutOfDice(sides)
        return tuple(left.pop(0) for _ in range(count))

    fight.ask.dice = dice
    for fighter_id, option in zip(("f1", "f2"), options, strict=True):
        fight.emit(facts.Sealed(fighter_id, Pick(option)))
    try:
        reveal(fight)
        advance(fight)
    except OutOfDice as asked:
        (sides,) = asked.args
        branches = [played_out(staged, options, (*faces, n + 1)) for n in range(sides)]
        return [Fraction(sum(column), sides) for column in zip(*branches, strict=True)]
    hitters = {each.attacker for each in fight.facts if isinstance(each, facts.Hit)}
    wounds = [e for e in fight.facts if isinstance(e, facts.Tracked) and e.cause == "damage"]
    dealt = (-sum(each.change for each in wounds if each.by == who) for who in ("f1", "f2"))
    return ["f1" in hitters, "f2" in hitters, *dealt]


def arm(family, damage=3, **more):
    return {"weapon": {"family": family, "allonge": 2, "damage": damage}, **more}


@pytest.mark.parametrize(
    ("options", "changes"),
    [
        (("feinte", "feinte"), {"Aldo": {"ca": 3}}),
        (("offensive", "main-sure"), {"Bran": {"ecole": "madarale", "ca": 3}}),
        (("charge", "perforation"), {"Aldo": arm("hast")}),
        (
            ("attaque-brutale", "attaque-a-outrance"),
            {"Aldo": arm("lames-longues"), "Bran": {"dual": True}},
        ),
        (
            ("perforation", "mouvement"),
            {"Aldo": {"embuscade": True, "ci": 3}, "rules": {"short_win": "hit"}},
        ),
        (("offensive", "defensive"), {"rules": {"qualite": "margin", "criticals": True}}),
        (("tir-vise", "mouvement"), {"Aldo": arm("tir")}),
        (("tir-reflexe", "offensive"), {"Aldo": arm("tir", "1d2+4"), "Bran": arm("jet")}),
        # One throw in 400 leads to the second attack, which keeps the count of throws small.
        (
            ("corne-du-belier", "offensive"),
            {"Aldo": {"ecole": "umelorienne", "competence": 3}, "Bran": {"competence": 24}},
        ),
    ],
)
def test_the_real_steps_agree(options, changes):
    staged = stage(**changes)
    odds = grid(staged)[options]
    assert played_out(staged, options) == [odds.a_hits, odds.b_hits, odds.a_damage, odds.b_damage]


def test_percee_counts_both_attacks():
    odds = grid(stage(Aldo=arm("lames-courtes")))["percee", "offensive"]
    first = Fraction(81, 200)
    second = Fraction(
        sum(a > (b if b <= 12 else 0) for a, b in product(range(1, 11), range(1, 21))), 400
    )
    assert odds.a_hits == 1 - (1 - first) * (1 - second)
    assert odds.a_damage == 3 * (first + second)
    assert odds.b_hits == first


def test_a_target_felled_by_tir_reflexe_does_not_shoot_back():
    odds = grid(stage(Aldo=arm("tir", 30), Bran=arm("tir")))["tir-reflexe", "offensive"]
    assert odds.b_hits == Fraction(8, 20) * Fraction(12, 20)


@pytest.mark.parametrize("seed", range(6))
def test_the_cache_never_gives_another_moments_odds(seed):
    rng = random.Random(seed)
    fighters = {
        name: rng.choice(list(ARMS.values())) | {"ecole": rng.choice(SCHOOLS), "ca": 4}
        for name in ("Aldo", "Bran", "Cade")
    }
    staged = stage(live=True, seed=seed, **fighters)
    for _ in range(40):
        if (view := staged.session.view()).phase == "halted" or not staged["Bran"].fighting:
            break
        if not staged.state.revealed and not staged.state.picks:
            state = facing(staged.state, "f1", "f2")
            two = state.fighters["f1"], state.fighters["f2"]
            fresh = Nightprowler(state.rules).odds(state, *two)
            assert staged.session.game.odds(state, *two) == fresh
        answer_at_random(staged.play, view, rng)


@pytest.mark.parametrize("sante", [18, 9999])
@pytest.mark.parametrize(
    ("rules", "more"),
    [
        ({}, {}),
        ({}, {"lands_first": True, "second": "always"}),
        ({"damage_lands": "at-once"}, {"second": "always"}),
    ],
)
def test_the_largest_dice_have_exact_odds_and_an_autopilot(rules, more, sante):
    huge = {"sante": sante, "weapon": {"family": "estoc", "damage": "20d20"}}
    technique = {"feinte": {"damage": "20d20", "multiplier": 99, "feint": 0, "modifier": 0} | more}
    staged = stage(rules=rules, technique=technique, Aldo=huge, Bran=huge)
    cell = odds_grid(staged.session.game, staged.state, "f1", "f2").cells[3][3]
    first_blow = Fraction(81, 200) * 210 * 100
    assert (
        cell.a_damage == first_blow if not more else first_blow <= cell.a_damage < first_blow + 210
    )


def test_a_blow_is_split_exactly_at_any_limit():
    struck = Blow(parse_dice("2d4-3"), ("sante",), 3, parse_dice("1d6"), bonus=-4, least=1)
    rolled = ((2 @ icepool.d4 - 3) * 3 + icepool.d6 - 4).clip(1, None)
    assert damage.mean(struck) == rolled.mean()
    for limit in range(20):
        part = rolled.map(lambda each, limit=limit: each * (each < limit)).mean()
        assert damage.below(struck, limit) == (rolled.probability("<", limit), part)


def test_a_wound_that_lands_first_counts_in_the_shot_that_follows():
    odds = grid(stage(Aldo=arm("tir", "1d12"), Bran=arm("tir")))["tir-reflexe", "offensive"]
    after_a_hit = Fraction(5 * 12 + 6 * 10 + 1 * 8, 12 * 20)
    assert odds.b_hits == Fraction(8, 20) * Fraction(12, 20) + Fraction(12, 20) * after_a_hit


def test_an_option_that_deals_no_damage_has_the_chance_that_it_works():
    odds = grid(stage(Aldo=arm("lames-longues")))
    assert odds["mouvement", "offensive"].a_works == Fraction(81, 200)
    assert odds["destruction", "offensive"].a_works == Fraction(8 + 9 + 10, 400)
    assert odds["offensive", "offensive"].a_works is None


def test_a_mouvement_that_covers_ground_with_no_roll_always_works():
    odds = grid(stage(Bran={"weapon": "arc"}))
    assert odds["mouvement", "defensive"].a_works == 1
    assert odds["mouvement", "offensive"].a_works < 1
