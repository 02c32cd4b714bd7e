"""NPCs on autopilot: who uses tricks, and what a blow, a Cercle or a hold is worth."""

import pytest

from tests.analysis.encounters import DAGGER, SWORD, encounter, mix_of, piloted
from tracker.analysis.autopilot import Autopilot
from tracker.analysis.simulation import opening, play_out
from tracker.model.facts import Chose, Revealed

IDLE = "pick Aldo 2; pick Bran 2; dice Aldo 20; dice Bran 20; resolve"


def deeds_of_bran(fights=8, **changes):
    """Every option that Bran picks and every offer that Bran takes, over some seeded fights."""
    fight, pilot, found = encounter("nightprowler", **changes), Autopilot(), set()
    for seed in range(fights):
        for fact in play_out(opening(fight), fight.game, pilot, seed).facts:
            if isinstance(fact, Revealed) and "f2" in fact.picks:
                found.add(fact.picks["f2"].option)
            elif isinstance(fact, Chose) and fact.fighter == "f2":
                found.add(fact.id)
    return found


@pytest.mark.parametrize(
    ("bran", "tricky"),
    [
        ({"competence": 11}, False),
        ({"count": 2}, False),
        ({"autopilot": "brute"}, False),
        ({"tricks": "never", "ecole": "madarale"}, False),
        ({}, True),
        ({"competence": 11, "ecole": "madarale"}, True),
        ({"competence": 11, "autopilot": "coward"}, True),
        ({"competence": 11, "tricks": "always"}, True),
    ],
)
def test_tricks_are_for_those_whose_sheet_or_temperament_has_them(bran, tricky):
    assert bool(deeds_of_bran(Bran=bran) & {"coup-bas", "feinte"}) == tricky


def with_no_trick_left(**changes):
    """Past the first Passe, and under rules that make a Coup bas too dear."""
    return piloted("nightprowler", rules={"coup_bas_cost": 9}, **changes).run(IDLE)


def test_nobody_breaks_a_sword_when_a_blow_would_end_the_fight():
    aldo = {"weapon": DAGGER | {"damage": "1d8"}, "sante": 27}
    staged = with_no_trick_left(Aldo=aldo, Bran={"weapon": SWORD, "competence": 15})
    assert "destruction" in mix_of(staged.run("pair Aldo Bran close"))
    assert "destruction" not in mix_of(staged.run("set Aldo sante 1"))


@pytest.mark.parametrize(("damage", "sante"), [(5, 5), (7, 7), (10, 10), ("1d8", 5)])
def test_nor_when_a_blow_is_only_just_enough(damage, sante):
    aldo = {"weapon": DAGGER | {"damage": "1d8"}, "sante": sante}
    bran = {"weapon": SWORD | {"damage": damage}, "competence": 15, "cs": 0}
    assert "destruction" not in mix_of(with_no_trick_left(Aldo=aldo, Bran=bran))


def test_a_mace_strikes_a_mortal_blow_when_little_sante_is_left():
    bran = {"weapon": "masse", "competence": 15}
    staged = piloted("nightprowler", rules={"preset": "brisk"}, Bran=bran, Cade={})
    staged.run("target Aldo Cade")
    assert "coup-violent" not in mix_of(staged)
    assert mix_of(staged.run("set Aldo sante 2"))["coup-violent"] >= 0.5


def test_maison_sans_porte_goes_for_the_cs_of_a_dernier_souffle():
    staged = with_no_trick_left(Bran={"weapon": SWORD, "ecole": "maison-sans-porte"})
    assert mix_of(staged.run("set Aldo cs 0")).get("maison-sans-porte", 0) < 0.1
    assert mix_of(staged.run("set Aldo cs 1"))["maison-sans-porte"] > 0.3
    staged.run("pick Aldo 1; pick Bran 6; dice Aldo 20; dice Bran 2; resolve").expect("Aldo.cs=0")


def test_a_wrestler_wins_a_mouvement_to_make_a_hold():
    fists = {"weapon": "poings", "tricks": "never"}
    deeds = deeds_of_bran(Aldo=fists | {"bastonner": 9}, Bran=fists | {"bastonner": 15, "cs": 4})
    assert {"mouvement", "immobilisation"} <= deeds


def test_a_polearm_charges_a_shooter():
    staged = piloted("nightprowler", Aldo={"weapon": "arc"}, Bran={"weapon": "lance"})
    assert mix_of(staged) == {"charge": 1}


def test_nobody_tries_to_break_a_sword_twice_running():
    staged = with_no_trick_left(
        Aldo={"weapon": DAGGER, "sante": 40}, Bran={"weapon": SWORD, "cs": 0}
    )
    assert "destruction" in mix_of(staged)
    staged.run("pick Aldo 2; pick Bran 5; dice Aldo 20; dice Bran 20; resolve")
    assert "destruction" not in mix_of(staged)


def after_aldo_picks(*options, **changes):
    """Under the preset, in Passes where every die fails."""
    bran = {"weapon": SWORD} | changes.pop("Bran", {})
    staged = piloted(
        "nightprowler", rules={"preset": "brisk"}, Aldo={"weapon": SWORD}, Bran=bran, **changes
    )
    for option in options:
        staged.run(f"pick Aldo {option}; pick Bran 1; dice Aldo 20; dice Bran 20; resolve")
    return staged


def test_a_duellist_takes_the_best_reply_to_one_who_repeats_an_option():
    assert len(mix_of(after_aldo_picks(2, 2, 1))) > 1
    assert mix_of(after_aldo_picks(2, 1, 1, Bran={"cl": 0})) == {"offensive": 1}
    assert mix_of(after_aldo_picks(1, 3, 3, Bran={"cs": 4})) == {"attaque-brutale": 1}


def test_the_rank_and_file_notice_no_habit():
    mixes = [mix_of(after_aldo_picks(*e, Bran={"tricks": "never"})) for e in ((1, 3, 3), (3, 1, 3))]
    assert mixes[0] == mixes[1] and len(mixes[0]) > 1


def test_the_advice_bets_on_no_habit():
    def advice(*options):
        staged = after_aldo_picks(*options, Bran={"cs": 4})
        game, seen, bran = staged.session.game, staged.session.seen(), staged["Bran"]
        legal = [each for each in game.options(seen, bran) if not each.refusal]
        return Autopilot().advice(game, seen, bran, legal)

    assert advice(1, 3, 3) == advice(3, 1, 3)


def test_in_a_crowd_nobody_guards_for_the_sake_of_variety():
    def mix(bystanders):
        bran = {"weapon": SWORD, "tricks": "never", "target": "Aldo"}
        others = {"Cade": {"count": bystanders, "hidden": True}}
        return mix_of(piloted("nightprowler", rules={"preset": "brisk"}, Bran=bran, **others))

    assert mix(2).keys() - mix(3).keys() == {"defensive"}


def test_in_a_crowd_the_last_cs_is_still_kept_for_a_dernier_souffle():
    def cs_spent(cs):
        bran, others = {"cs": cs, "current": {"sante": 6}}, {"count": 3, "hidden": True}
        staged = piloted("nightprowler", Bran=bran, Cade=others)
        staged.run("pick Aldo 1; pick Bran 1; dice Aldo 20; dice Bran 20; resolve")
        return cs - staged["Bran"].tracks["cs"]

    assert (cs_spent(2), cs_spent(1)) == (1, 0)


SPENDS = {"mordant", "vista", "parade", "dernier-souffle"}


@pytest.mark.parametrize(
    ("bran", "spends"),
    [
        ({"count": 2}, False),
        ({"count": 2, "autopilot": "cautious"}, False),
        ({"count": 2, "autopilot": "brute", "cs": 30}, True),
        ({"count": 2, "tricks": "always", "cs": 30}, True),
        ({"competence": 9}, True),
    ],
)
def test_an_extra_spends_nothing_and_goes_down_without_a_dernier_souffle(bran, spends):
    deeds = deeds_of_bran(Aldo={"competence": 18, "sante": 40}, Bran=bran)
    assert ("dernier-souffle" in deeds, bool(deeds & SPENDS)) == (spends, spends)


def test_an_extra_still_sprints_at_a_shooter():
    assert "sprint" in deeds_of_bran(Aldo={"weapon": "arc"}, Bran={"count": 2})


@pytest.mark.parametrize("preset", ["none", "brisk"])
def test_a_helpless_foe_is_finished_and_not_tricked(preset):
    aldo = {"weapon": DAGGER, "current": {"sante": 1}}
    staged = piloted("nightprowler", rules={"preset": preset}, Aldo=aldo, Bran={"weapon": SWORD})
    assert mix_of(staged).keys() <= {"offensive", "attaque-brutale"}


@pytest.mark.parametrize("temperament", ["cautious", "coward"])
def test_two_who_fear_for_their_skins_still_end_their_fight(temperament):
    each = {"weapon": SWORD, "autopilot": temperament}
    fight = encounter("nightprowler", rules={"preset": "brisk"}, Aldo=each, Bran=each)
    pilot = Autopilot()
    assert all(play_out(opening(fight), fight.game, pilot, seed).state.over for seed in range(10))


def test_no_mordant_is_bought_for_a_guard_that_nobody_attacks():
    def cs_spent(aldo):
        bran = {"cs": 3, "tricks": "never", "current": {"sante": 6}}
        staged = piloted("nightprowler", Bran=bran)
        staged.run(f"pick Aldo {aldo}; pick Bran 2; dice Aldo 20; dice Bran 20; resolve")
        return 3 - staged["Bran"].tracks["cs"]

    assert (cs_spent(1), cs_spent(2)) == (1, 0)


@pytest.mark.parametrize("preset", ["none", "brisk"])
def test_no_coup_bas_is_played_on_one_who_is_about_to_fall(preset):
    aldo = {"weapon": SWORD, "current": {"sante": 1}}
    staged = piloted("nightprowler", rules={"preset": preset}, Aldo=aldo, Bran={"weapon": SWORD})
    assert "defensive" not in mix_of(staged)
    assert "Coup bas" not in staged.run("pick Aldo 1; pick Bran 2; resolve").log()


@pytest.mark.parametrize("bystanders", [1, 3])
@pytest.mark.parametrize(
    ("weapon", "sante", "played"),
    [(DAGGER, 1, False), (SWORD, 3, False), (SWORD, 4, True)],
)
def test_that_goes_by_the_exact_boxes_even_in_a_crowd(weapon, sante, played, bystanders):
    aldo = {"weapon": weapon, "current": {"sante": sante}}
    others = {"count": bystanders, "hidden": True}
    staged = piloted("nightprowler", Aldo=aldo, Bran={"weapon": weapon}, Cade=others)
    assert ("Coup bas" in staged.run("pick Aldo 1; pick Bran 2; resolve").log()) == played


@pytest.mark.parametrize("last", [2, 5])
def test_a_coward_strikes_after_idle_passes_even_if_the_last_was_a_destruction(last):
    aldo = {"weapon": SWORD}
    staged = piloted("nightprowler", "coward", Aldo=aldo, Bran={"weapon": SWORD})
    staged.run(f"{IDLE}; {IDLE}; {IDLE.replace('Aldo 2;', f'Aldo {last};')}")
    assert mix_of(staged).keys() <= {"offensive", "attaque-brutale"}


def test_nobody_picks_what_a_reaction_would_drop_whatever_the_foe_does():
    bran = {"weapon": SWORD, "competence": 15, "ci": 3}
    staged = piloted("nightprowler", rules={"preset": "brisk"}, Aldo={"competence": 13}, Bran=bran)
    assert mix_of(staged) == {"defensive": 1}
