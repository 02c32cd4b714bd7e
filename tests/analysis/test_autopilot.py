import random

import pytest

from benchmarks.autopilot import PILOT, duels
from tests.analysis.encounters import BASES, DAGGER, SWORD, encounter, mix_of, piloted
from tests.support.random_play import play_at_random
from tracker.analysis.autopilot import TEMPERS, Autopilot
from tracker.analysis.simulation import opening, play_out
from tracker.engine.pilot import TEMPERAMENTS
from tracker.engine.tactics import Tactics
from tracker.session.views import TABLE

BOW = {"family": "tir", "damage": "1d6"}
FAMILIES = ("estoc", "lames-courtes", "lames-longues", "hast", "masses", "haches", "fleaux")
SCHOOLS = ("assidonienne", "umelorienne", "madarale", "kelim", "maison-sans-porte", "sans-nom")


def random_fighter(rng):
    return {
        "competence": rng.randint(8, 15),
        "sante": 9,
        "weapon": {"family": rng.choice((*FAMILIES, "tir", "jet", "empoignade"))},
        "ecole": rng.choice(SCHOOLS),
        "embuscade": rng.random() < 0.1,
        "autopilot": rng.choice(list(TEMPERAMENTS)),
        **{pool: rng.randint(0, 3) for pool in ("ci", "cs", "ca", "cl")},
    }


def after_his_trick(**changes):
    """Bran has had his coup bas, and it has worn off: only the plain options are left to weigh."""
    changes["Bran"] = {"tricks": "always"} | changes.get("Bran", {})
    staged = piloted("nightprowler", **changes)
    return staged.run("pick Aldo 3; pick Bran 2; dice Aldo 20; dice Bran 1; resolve").run(
        "clear Aldo coup-bas"
    )


# Any game


def test_each_temperament_has_its_temper():
    assert TEMPERS.keys() == TEMPERAMENTS.keys()


def test_in_a_game_with_no_odds_every_legal_option_is_as_likely():
    assert mix_of(piloted("brawl")) == {"punch": 0.5, "guard": 0.5}


def test_a_game_with_odds_and_no_tactics_is_played_by_its_odds(monkeypatch):
    staged = piloted("simulacres", Bran={"weapon": "dague", "tir": 12})
    monkeypatch.setattr(type(staged.session.game), "tactics", lambda game: Tactics(game))
    assert mix_of(staged) == {"tir": 1}


@pytest.mark.parametrize("system", BASES)
def test_what_the_foe_has_sealed_changes_nothing(system):
    def line(pick):
        log = piloted(system).run(f"pick Aldo {pick}; resolve").log()
        return next(each for each in log.splitlines() if each.startswith("Autopilot"))

    assert line(1) == line(2)


def test_only_the_gm_sees_the_mix():
    staged = piloted("nightprowler").run("pick Aldo 1; resolve")
    assert "Autopilot, Bran" in staged.log() and "Autopilot" not in staged.log(TABLE)


def test_the_gm_can_pick_for_him():
    staged = piloted("nightprowler").run("pick Aldo 3; pick Bran 5; resolve")
    assert staged.state.last_options[staged["Bran"].id] == "perforation"


def test_he_turns_on_the_foe_who_is_on_him_and_a_brute_on_the_weakest():
    def target(temperament):
        staged = piloted(
            "brawl",
            temperament,
            Aldo={"target": "Cade", "current": {"life": 8}},
            Bran={"target": "Aldo"},
            Cade={},
            Dora={"target": "Bran"},
        )
        session = staged.session
        return staged.state.fighters[
            Autopilot().target(session.game, session.seen(), staged["Bran"])
        ]

    assert (target("cautious").name, target("brute").name) == ("Dora", "Aldo")


# Nightprowler


def test_he_beats_random_picks_and_holds_his_own_against_offensive():
    for habit, least in (("random", 0.7), ("offensive", 0.5)):
        _, _, winners, _ = duels(("estoc", habit, 40))
        assert winners[PILOT] >= least * winners.total()


def test_out_of_reach_he_closes_in():
    staged = piloted("nightprowler", Bran={"weapon": DAGGER, "tricks": "never"})
    staged.run("pick Aldo 3; pick Bran 2; dice Aldo 20; dice Bran 20; resolve")
    assert mix_of(staged) == {"mouvement": 1}
    staged.run("pick Aldo 1; dice Aldo 20; dice Bran 5; resolve")
    assert not staged.session.game.options(staged.state, staged["Bran"])[0].refusal


def test_he_sprints_at_a_shooter():
    staged = piloted("nightprowler", Aldo={"weapon": BOW}).run("pick Aldo 1; resolve")
    staged.expect("Aldo+overrun")


def test_he_opens_with_a_coup_bas_and_a_brute_with_a_blow():
    assert mix_of(piloted("nightprowler")) == {"defensive": 1}
    assert not mix_of(piloted("nightprowler", "brute")).keys() & {"defensive", "mouvement"}


def test_dice_too_large_for_exact_odds_do_not_stop_him():
    huge = {"weapon": SWORD | {"damage": "100d1000"}, "current": {"sante": 6}}
    piloted("nightprowler", Bran=huge).run("pick Aldo 1; resolve").expect("exchange=1")


def test_a_shooter_shoots():
    assert mix_of(piloted("nightprowler", Bran={"weapon": BOW})).keys() <= {"offensive", "tir-vise"}


def test_he_takes_his_dernier_souffle():
    staged = piloted("nightprowler", Bran={"current": {"sante": 1, "cs": 1}})
    staged.run("pick Aldo 1; pick Bran 1; dice Aldo 12 6; dice Bran 20; resolve")
    staged.expect("Bran.status=active Bran+dernier-souffle")


def test_he_buys_mordant_with_a_spare_cs_but_not_with_his_last():
    def cs_spent(cs):
        staged = piloted("nightprowler", Bran={"cs": cs, "current": {"sante": 6}})
        staged.run("pick Aldo 1; pick Bran 1; dice Aldo 20; dice Bran 20; resolve")
        return cs - staged["Bran"].tracks["cs"]

    assert (cs_spent(3), cs_spent(1)) == (1, 0)


def test_he_reacts_when_the_reveal_shows_an_opening():
    staged = after_his_trick(Bran={"ci": 3, "weapon": SWORD}, Aldo={"ci": 3}).run("set Aldo ci 0")
    staged.run("pick Aldo 3; pick Bran 2; resolve").expect("Bran.ci=2")
    assert staged.state.last_options[staged["Bran"].id] == "offensive"


def test_he_never_picks_a_lost_technique():
    staged = after_his_trick(Bran={"weapon": {"family": "hast", "allonge": 2}, "ecole": "kelim"})
    assert mix_of(staged).keys() <= {"offensive", "defensive"}


def test_house_rules_change_his_mind():
    assert "defensive" not in mix_of(after_his_trick())
    assert mix_of(after_his_trick(rules={"contre_ecart": 1})) == {"defensive": 1}


def test_hurt_a_brute_attacks_the_cautious_guards_and_a_coward_breaks_off():
    def mix(temperament):
        return mix_of(
            after_his_trick(temperament=temperament, Bran={"cl": 0, "ci": 0}, Aldo={"ci": 0}).run(
                "set Bran sante 8"
            )
        )

    mixes = [mix(each) for each in ("brute", "cautious", "coward")]
    assert [max(each, key=each.get) for each in mixes] == ["offensive", "defensive", "mouvement"]
    assert min(max(each.values()) for each in mixes[:2]) > 0.7
    assert mixes[2].keys() <= {"mouvement", "defensive"}


class Forgetful(Autopilot):
    """Checks each mix against that of a pilot and a game that have worked nothing out yet."""

    def mix(self, game, seen, fighter, legal):
        mix = super().mix(game, seen, fighter, legal)
        if seen.exchange % 3 == 2:
            assert mix == Autopilot().mix(type(game)(game.rules), seen, fighter, legal)
        return mix


@pytest.mark.parametrize("seed", range(6))
def test_what_he_remembers_never_changes_a_pick(seed):
    rng = random.Random(seed)
    fight = encounter("nightprowler", **{n: random_fighter(rng) for n in ("Aldo", "Bran", "Cade")})
    state, pilot = opening(fight), Forgetful()
    for each in range(2):
        assert play_out(state, fight.game, pilot, each).state.exchange


@pytest.mark.parametrize("seed", range(8))
def test_he_plays_any_fighter_through_a_meddling_gm(seed):
    rng = random.Random(seed)
    fighters = {name: random_fighter(rng) for name in ("Bran", "Cade", "Dora")}
    play_at_random(piloted("nightprowler", live=True, **fighters), rng, actions=25, meddling=0.3)


# The other games


@pytest.mark.parametrize("system", ["solomon-kane", "simulacres"])
@pytest.mark.parametrize("seed", range(4))
def test_he_plays_the_other_games_through_a_meddling_gm(system, seed):
    staged = piloted(system, live=True, Cade={"autopilot": "coward"}, Dora={"autopilot": "brute"})
    play_at_random(staged, random.Random(seed), actions=40, meddling=0.4)


def test_he_fires_only_the_pistols_that_he_has_and_only_once():
    shots = {"tir", "deux-pistolets"}
    assert not mix_of(piloted("solomon-kane")).keys() & shots
    assert mix_of(piloted("solomon-kane", Bran={"pistols": 1})) == {"tir": 1}
    staged = piloted("solomon-kane", Bran={"pistols": 2})
    assert mix_of(staged) == {"deux-pistolets": 1}
    assert not mix_of(staged.run("pick Aldo 6; dice Bran 6 6 6 6; resolve")).keys() & shots


def test_he_spends_destin_on_a_mortal_wound():
    staged = piloted("solomon-kane", Bran={"destin": 1})
    staged.run("pick Aldo 4; pick Bran 6; dice Aldo 1 1; dice Bran 1 2; resolve")
    staged.expect("Bran.status=active Bran.destin=0")


def test_he_shoots_with_a_bow_and_never_with_a_sword():
    assert mix_of(piloted("simulacres", Bran={"weapon": "flèche", "tir": 9})) == {"tir": 1}
    assert "tir" not in mix_of(piloted("simulacres", Bran={"tir": 14}))


def test_he_pays_for_energies_in_ep_and_keeps_some():
    staged = piloted("simulacres", Bran={"puissance": 2, "precision": 2})
    staged.run("pick Aldo 3; resolve").expect("Bran.ep=2 Bran.ps=4")


def test_he_aims_at_the_weakest_vital_zone():
    staged = piloted("simulacres", rules={"localised": True}, Aldo={"current": {"tete": 1}})
    staged.run("pick Aldo 5; pick Bran 2; dice Bran 1 2 3 3; resolve")
    assert staged["Aldo"].tracks["tete"] < 1


@pytest.mark.parametrize("seed", range(4))
def test_earlier_fights_never_change_a_later_one(seed):
    rng = random.Random(seed)
    fighters = {name: random_fighter(rng) for name in ("Aldo", "Bran", "Cade", "Dora")}
    fighters["Cade"]["count"] = 1 + seed % 3  # from five on, they are a crowd
    fight = encounter("nightprowler", rules={"preset": "brisk"}, **fighters)
    state, seasoned = opening(fight), Autopilot()
    for each in range(4):
        played = [play_out(state, fight.game, pilot, each) for pilot in (seasoned, Autopilot())]
        assert played[0].facts == played[1].facts
