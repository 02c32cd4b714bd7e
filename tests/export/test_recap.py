import random

import pytest

from tests.support.brawl import brawl
from tests.support.random_play import play_at_random
from tests.support.staging import stage
from tracker.history.recap import MOST_LINES, recap
from tracker.session.views import GM, TABLE

PLAYER = {"player": True}


def punch(aldo, bran):
    return f"pick Aldo 1; pick Bran 1; dice Aldo {aldo}; dice Bran {bran}; resolve;"


@pytest.fixture
def evening():
    staged = brawl(Aldo={"life": 20, **PLAYER}, Bran={"life": 9}, Cade={"hidden": True})
    staged.run(punch(1, 6) + "note The lamp falls; secret Cade has the key; roll 5")
    return staged.run(punch(6, 2) + "add Dogue side=Guet; flee Dogue; effect Aldo soaked")


def test_a_fight_under_way(evening):
    assert recap(evening.session.timeline) == [
        "The turning blow (Round 2): Aldo wounded Bran, 8 → 2.",
        "Fled: Dogue (Round 2).",
        "Note: The lamp falls",
        "Secret: Cade has the key",
        "Voleurs: Aldo (12/20, soaked).",
        "Guet: Bran (2/9), Cade (10/10, hidden).",
        "Round 3 is next.",
    ]


def test_players_get_no_secret_no_hidden_foe_and_no_number_of_an_npc(evening):
    evening.run("pick Aldo 1; pick Bran 2; dice Aldo 6; resolve")
    assert recap(evening.session.timeline, TABLE) == [
        "The turning blow (Round 2): Aldo wounded Bran.",
        "Fell: Bran (Round 3).",
        "Fled: Dogue (Round 2).",
        "Note: The lamp falls",
        "Voleurs: Aldo (12/20, soaked).",
        "The fight is over (Round 3).",
    ]


@pytest.mark.parametrize(("track", "figures"), [("sante", ", 18 → 0"), ("fatigue", "")])
def test_a_fall_gives_figures_only_if_they_explain_it(track, figures):
    sheet = {"competence": 12, "cs": 0, "weapon": "masse"}
    staged = stage("nightprowler", sheet, rules={"hit_bonus": 20, "masses_deal": track})
    staged.run("pick Aldo 1; pick Bran 1; dice Aldo 10 3; dice Bran 20; resolve")
    told = recap(staged.session.timeline)[0]
    assert told == f"The turning blow (Passe 1): Aldo felled Bran{figures}."


def test_a_crowd_and_many_notes_still_fit():
    staged = brawl().run(punch(3, 3) + "add Rat side=Rats count=40")
    for n in range(20):
        staged.run(f"add S{n} side=Side{n} life=5; note {'word ' * 80}{n}")
    staged.run("flee Rats; remove S1; status S2 dead; note the last")
    lines = recap(staged.session.timeline)
    assert len(lines) == MOST_LINES and max(map(len, lines)) < 250
    assert "Note: the last" in lines and "Fell: S2 (dead, Round 1)." in lines
    assert any(line.endswith("Rat 5 (Round 1) and 35 more.") for line in lines)


@pytest.mark.parametrize("game", ["nightprowler", "simulacres", "solomon-kane"])
def test_any_fight_of_any_game(game):
    base = {"competence": 12} if game == "nightprowler" else {}
    staged = stage(game, base, live=True, Aldo=PLAYER, Cade={}, Dora={})
    play_at_random(staged, random.Random(3), actions=120, meddling=0.1)
    for seat in (GM, TABLE):
        for lang in ("en", "fr"):
            lines = recap(staged.session.timeline, seat, lang)
            assert 1 < len(lines) <= MOST_LINES and not set("{?") & set("".join(lines))
