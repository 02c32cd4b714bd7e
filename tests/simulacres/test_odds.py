import icepool
import pytest
from icepool import d6

from tests.simulacres.table import fight
from tests.support.every_throw import odds_by_playing
from tracker.model.facts import Tracked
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
    if question.id in ("combat", "choc") and sum(faces) >= question.prompt.args["value"].value:
        return sum(faces) == 2
    return (sum(faces), question.id == "combat" and faces[0] == faces[1]), "passed"


# Low values keep the throws few, and ample PV keep a track's floor from hiding damage.
WEAK = {"melee": 5, "tir": 4, "choc": 3, "dice": "typed", "pv": 99, "ps": 99}


@pytest.mark.parametrize(
    ("aldo", "bran", "rules", "options"),
    [
        ({"talent": 2}, {"armour": 1, "surprised": True}, {}, "attaque viser"),
        ({"range": "near"}, {"cover": ["tete"]}, {"cover_without_zones": True}, "tir parade"),
        ({}, {}, {"shots_unopposed": False}, "tir parade"),
        ({"talent": 1}, {}, {"criticals": "dice"}, "attaque parade"),
        ({}, {}, {"criticals": "dice", "critical_dice_after_win": False}, "viser attaque"),
        ({}, {}, {"idle_unopposed": False, "parade_hits": True}, "parade tir"),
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
