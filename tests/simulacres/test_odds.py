import icepool
import pytest
from icepool import d6

from tests.simulacres.table import fight
from tests.support.every_throw import odds_by_playing
from tracker.model.facts import Tracked
from tracker.systems.simulacres.names import ZONES
from tracker.systems.simulacres.table import read
from tracker.systems.simulacres.tactics.odds import prospects

FAILURE = -1


def grid(staged):
    return staged.session.game.odds(staged.state, staged["Aldo"], staged["Bran"])


def margins(value):
    return (2 @ d6).map(lambda n: max(0, value - n) if n == 2 or n < min(value, 12) else FAILURE)


@pytest.mark.parametrize(("option", "value", "bonus"), [("attaque", 8, 0), ("viser", 6, 4)])
def test_an_opposed_test_agrees_with_icepool(option, value, bonus):
    staged = fight(Bran={"armour": 2})
    book, duel = staged.session.game.book, (margins(value), margins(10), 2 @ d6)
    his, theirs = prospects(book, staged.state, staged["Aldo"], staged["Bran"])[option, "attaque"]
    assert his.hits == (margins(value) > margins(10)).probability(True)
    assert theirs.hits == (margins(value) < margins(10)).probability(True)
    for column, average in (("F", his.pv), ("A", his.ps)):
        dealt = icepool.map(
            lambda a, b, n, c=column: read(c, a + n + bonus) * (a > b), *duel, star=False
        )
        assert average == dealt.mean()


def test_cover_takes_its_share_of_the_shots():
    odds = grid(fight(rules={"localised": True}, Bran={"cover": ["tete", "torse"]}))
    assert odds["tir", "parade"].a_hits == (margins(9) >= 0).probability(True) * 4 / 6


def lost_pv(facts, who):
    return -sum(
        f.change for f in facts if isinstance(f, Tracked) and f.by == who and f.track != "ps"
    )


def outcome_of(question, faces):
    """Failures are all alike, and only a combat test cares about doubles."""
    if (
        question.id in ("combat", "choc", "poison")
        and sum(faces) >= question.prompt.args["value"].value
    ):
        return sum(faces) == 2
    return (sum(faces), question.id == "combat" and faces[0] == faces[1]), "passed"


# Low values keep the throws few, and ample PV keep a track's floor from hiding damage.
WEAK = {"melee": 5, "tir": 4, "choc": 3, "dice": "typed", "pv": 99, "ps": 99}
CASTER = {"grade": "faible", "schools": {"Feu": 1}, "spells": ["dard-de-braise"]}


@pytest.mark.parametrize(
    ("aldo", "bran", "rules", "options"),
    [
        ({"talent": 2}, {"armour": 1, "surprised": True}, {}, "attaque viser"),
        ({"range": "near"}, {"cover": ["tete"]}, {"cover_without_zones": True}, "tir parade"),
        ({}, {}, {"shots_unopposed": False}, "tir parade"),
        ({"talent": 1}, {}, {"criticals": "dice"}, "attaque parade"),
        ({}, {}, {"criticals": "dice", "critical_dice_after_win": False}, "viser attaque"),
        ({}, {}, {"idle_unopposed": False, "parade_hits": True}, "parade tir"),
        (
            {"range": "far", "armour": "0/1/0", "tir": 7},
            {"shield": "small", "absorption": 2, "tir": 5},
            {},
            "tir tir",
        ),
        ({"weapon": {"pv": "F", "magic": True}}, {"kind": "ghost"}, {}, "attaque attaque"),
        ({}, {"kind": "demon"}, {}, "attaque attaque"),
        (
            {"melee": 3},
            {"cover": ["tete"], "zone_armour": {"torse": 3}},
            {"localised": True, "melee_zones": ["tete", "torse", "bras_droit"]},
            "attaque attendre",
        ),
        ({"weapon": {"venom": {"damage": "2 PV"}, "pv": "B"}}, {}, {}, "attaque attendre"),
        (CASTER, {"absorption": 1, "weapon": "[B]PV"}, {}, "sort attaque"),
        ({}, {"ps": 1}, {"damage_at_close": False}, "attaque tir"),
        (
            {"tir": 2},
            {"pv": 4, "melee": 2},
            {"damage_at_close": False, "localised": True, "shot_zones": ["tete", "bras_droit"]},
            "tir viser",
        ),
    ],
)
def test_the_odds_are_those_of_the_real_steps(aldo, bran, rules, options):
    staged, pair = fight(Aldo=WEAK | aldo, Bran=WEAK | bran, rules=rules), tuple(options.split())
    assert grid(staged)[pair] == odds_by_playing(staged, pair, lost_pv, outcome_of)


@pytest.mark.parametrize("rules", [{}, {"localised": True}])
def test_the_odds_of_a_pulled_blow_spare_the_last_pv(rules):
    frail = {"pv": 2, "zone_pv": dict.fromkeys(ZONES, 2)}
    staged = fight(Aldo={"weapon": "[K+3]PV"}, Bran=frail, rules=rules).run("effect Aldo pulling")
    odds = grid(staged)["attaque", "attendre"]
    assert odds.a_damage == odds.a_hits == (margins(9) >= 0).probability(True)


def test_the_odds_count_effects_and_energies_that_are_running():
    passe = "pick Aldo 1; pick Bran 5; use Aldo precision 2; use Aldo ep; dice Aldo 6 6; resolve"
    staged = fight(Aldo={"precision": 2}).run(f"{passe}; effect Aldo las mod=-3")
    assert grid(staged)["attaque", "attendre"].a_hits == (margins(9) >= 0).probability(True)
    assert grid(staged)["tir", "attendre"].a_hits == (margins(6) >= 0).probability(True)


def test_the_odds_of_a_spell_that_can_be_resisted():
    caster = {"grade": "fort", "schools": {"Feu": 1}, "spells": ["gel"]}
    gel = {"school": "Feu", "formula": "corps+action+neant", "damage": "C", "resistance": "magic"}
    odds = grid(fight(Aldo=caster, spell={"gel": gel}))["sort", "attendre"]
    assert odds.a_hits == (margins(9) > margins(6)).probability(True)


def test_the_largest_values_have_odds_too():
    giant = {"melee": 9999, "tir": 9999, "pv": 9999, "talent": 3, "weapon": "[K+99]PV [K]PS [K]EP"}
    rules = {"criticals": "dice", "one_damage_roll": False, "damage_at_close": False}
    odds = grid(fight(Aldo=giant, Bran=giant | {"absorption": 99}, rules=rules))
    assert odds["tir", "attendre"].a_hits == icepool.d(36).probability("<", 36)


def test_one_who_is_busy_neither_strikes_nor_opposes():
    odds = grid(fight().run("busy Bran"))["attaque", "attaque"]
    assert (odds.a_hits, odds.b_hits) == ((margins(10) >= 0).probability(True), 0)
