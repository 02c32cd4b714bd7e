"""Effects with numbers, and the rest of an untidy fight."""

import pytest

from tests.support.brawl import ROUND, at_the_table, brawl
from tests.support.staging import stage
from tracker.engine.tactics import Temper
from tracker.i18n import explain
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.session.report import report
from tracker.session.session import Services
from tracker.session.views import TABLE

QUIET = "pick Aldo 1; pick Bran 1; mod Aldo,Bran -9; dice Aldo 1; dice Bran 1; resolve"


def test_an_effects_mod_counts_in_a_game_that_only_knows_modifiers():
    brawl().run(f"effect Aldo blinded 1 mod=-3; {ROUND}").expect("Bran.life=9 Aldo-blinded")


@pytest.mark.parametrize(
    ("system", "sheet", "stat"),
    [
        ("nightprowler", {"competence": 12}, "competence"),
        ("solomon-kane", {}, "force"),
        ("simulacres", {}, "melee"),
    ],
)
def test_an_effect_is_named_in_the_arithmetic_and_counts_in_the_odds_and_for_the_autopilot(
    system, sheet, stat
):
    staged = stage(system, sheet, may_roll=True)

    def best_chance():
        odds = staged.session.game.odds(staged.state, staged["Aldo"], staged["Bran"])
        return max(each.a_hits for each in odds.values())

    def payoffs():
        game, state = staged.session.game, staged.state
        legal = [each for each in game.options(state, staged["Aldo"]) if not each.refusal]
        return game.tactics().payoffs(state, staged["Aldo"], legal, Temper())

    before, weighed = best_chance(), payoffs()
    assert "− 3 blinded" in staged.run(f"effect Aldo blinded mod=-3; test Aldo {stat}").log()
    assert best_chance() < before
    with_effect = payoffs()
    staged.run("clear Aldo blinded; mod Aldo -3")
    assert with_effect != weighed and with_effect == payoffs()


def test_each_bites_at_every_close_and_can_fell():
    staged = brawl().run(f"effect Bran burning each=-4; {QUIET}").expect("Bran.life=6")
    staged.run(f"{QUIET}; {QUIET}").expect("Bran.status=down over=true")


def test_each_heals_no_higher_than_full():
    brawl().run(f"damage Aldo 1; effect Aldo mending 3 each=+2; {QUIET}").expect("Aldo.life=10")


def test_effects_on_one_fighter_have_a_stated_limit(monkeypatch):
    monkeypatch.setattr(limits, "ON_ONE_FIGHTER", 30)
    staged = brawl().run(";".join(f"effect Bran e{n}" for n in range(limits.ON_ONE_FIGHTER)))
    assert "at most 30 effects" in explain(staged.refuses("effect Bran one-more"))
    staged.run("effect Bran e7 2")


def test_one_who_is_busy_is_not_asked_and_comes_back():
    staged = brawl().run("pick Aldo 1; busy Aldo 2")
    for _ in range(2):
        assert staged.session.view().waiting_for == ("f2",)
        staged.run("pick Bran 1; dice Bran 1; resolve")
    assert staged.expect("Aldo.life=8 Bran.life=10").session.view().waiting_for == ("f1", "f2")


def test_an_effect_is_cleared_by_its_french_name_too():
    brawl().run("occupé Aldo 3; effacer Aldo occupé").expect("Aldo-busy")


def test_busy_after_the_reveal_begins_with_the_next_exchange():
    staged = at_the_table().run("pick Aldo 1")
    staged.play.pick("f2", "2")
    staged.run("busy Aldo").play.dice([6])
    assert staged.expect("Bran.life=7 exchange=1")["Aldo"].busy


def test_by_default_the_ambushed_lose_the_first_exchange_and_hidden_ambushers_appear():
    staged = brawl(Bran={"hidden": True}).run("ambush Guet; pick Bran 1; dice Bran 3; resolve")
    staged.expect("Aldo.life=7 Bran.hidden=false Aldo-surprised")
    assert "before the first" in explain(staged.refuses("ambush Guet"))


@pytest.mark.parametrize(
    ("line", "fate"),
    [
        ("flee", "fled"),
        ("surrender", "surrendered"),
        ("remove", "removed"),
        ("reddition", "surrendered"),
    ],
)
def test_each_way_of_leaving_has_its_fate_and_is_no_fall(line, fate):
    staged = brawl().run(f"{line} Bran").expect(f"Bran.status=gone Bran.fate={fate} over=true")
    assert [each.kind for each in staged.session.log().lines()] == ["departure"]
    staged.run("status Bran active").expect("Bran.fate=None")


def test_a_counter_is_set_moved_and_cleared():
    staged = brawl().run("counter Aldo Bolts 12; counter Aldo bolts -1; counter Aldo torch +2")
    assert report(staged.state)["fighters"][0]["counters"] == {"Bolts": 11, "torch": 2}
    assert staged.run("clear Aldo torch")["Aldo"].counters == {"Bolts": 11}


def test_a_timer_speaks_up_once_and_to_the_gm_alone():
    staged = brawl().run(f"timer 2 the watch #3 comes; timer 2 rain; timer 0 Rain; {QUIET}")
    assert "Time is up" not in staged.log()
    assert staged.run(f"{QUIET}; {QUIET}").log().count("Time is up") == 1
    assert "Time is up: the watch #3 comes" in staged.log()
    assert "watch" not in staged.log(TABLE) + repr(staged.session.view(TABLE))


def test_an_absent_player_is_played_and_rolled_for_in_one_step():
    staged = at_the_table().run("absent Aldo")
    assert (staged["Aldo"].autopilot, staged["Aldo"].types_dice) == ("balanced", False)
    assert (staged.run("absent Aldo non")["Aldo"].autopilot, staged["Aldo"].types_dice) == (
        "",
        True,
    )


def test_an_order_set_by_hand_decides_who_strikes_first():
    lives = {"Aldo": {"life": 2}, "Bran": {"life": 2}}
    brawl(**lives).run("order Bran; pick Aldo 1; pick Bran 1; dice Bran 2; resolve").expect(
        "Aldo.status=down Bran.life=2"
    )
    brawl(**lives).run("order Bran; order; pick Aldo 1; pick Bran 1; dice Aldo 2; resolve").expect(
        "Bran.status=down"
    )


def test_a_maximum_that_goes_down_and_back_keeps_the_wounds():
    staged = brawl(Bran={"life": 18}).run("damage Bran 12; edit Bran life=10")
    staged.expect("Bran.life=0").run("edit Bran life=11; edit Bran life=18")
    staged.expect("Bran.life=6 Bran.status=active")
    staged.run("edit Bran life=10; heal Bran 3; edit Bran life=18").expect("Bran.life=11")


@pytest.mark.parametrize("word", ["Garde", '"Garde 1"', "garde-1", "Chef"])
def test_one_more_is_a_plain_one_on_the_old_side_with_its_autopilot(word):
    staged = brawl(Bran={"name": "Garde", "count": 3, "skill": 1}).run(
        "autopilot Guet brute; edit garde-1,garde-3 skill=6; side garde-1,garde-3 Voleurs;"
        f"rename garde-2 Chef; add {word}"
    )
    new = list(staged.state.fighters.values())[-1]
    assert (new.sheet["skill"], new.side, new.autopilot) == (1, "Guet", "brute")
    assert new.name == ("Chef 2" if word == "Chef" else "Garde 4")


def test_one_more_of_a_hidden_foe_arrives_hidden_unless_the_gm_says_otherwise():
    staged = at_the_table(Cade={"name": "Chien", "count": 2, "hidden": True}).run("add Chien")
    assert staged["Chien 3"].hidden and staged.log(TABLE) == ""
    assert not staged.run("add Chien caché=non")["Chien 4"].hidden
    assert staged.run("add chien-1")["Chien 5"].hidden


def test_a_name_close_to_a_known_one_is_taken_for_a_slip():
    library = Services(known_names=lambda system: ["Routier"])
    staged = brawl(services=library, Aldo={"player": True})
    refusal = staged.refuses("add Routeir")
    assert isinstance(refusal, Refused) and 'did you mean "Routier"' in explain(refusal)
    staged.run("force add Routeir; add Routiers life=3; add Zog").expect("Routiers.life=3")


@pytest.mark.parametrize(
    ("line", "name"),
    [("rename Bran Garde #4", "Garde #4"), ("rename Bran Garde#4 # a comment", "Garde#4")],
)
def test_a_hash_before_a_digit_is_part_of_a_name(line, name):
    assert brawl().run(line).state.fighters["f2"].name == name


def test_on_the_apps_line_a_hash_is_an_ordinary_letter():
    assert at_the_table().run("note a # b #c").log() == "a # b #c"
    assert at_the_table().run("add Rat#a life=1")["Rat#a"]
    brawl().run("rename Bran B#2; damage B#2 3#a comment").expect("B#2.life=7")
