"""What a test says and asks, at the table."""

import pytest

from tests.simulacres.table import LOCALISED, fight
from tests.web.taps import tap
from tracker.i18n import explain
from tracker.session.views import TABLE

SHEET = {"corps": 4, "esprit": 4, "action": 3, "perception": 2, "mineral": 1, "humain": 1}
PLAYER = {"player": True}


def question(staged):
    return staged.session.view().question


@pytest.mark.parametrize(
    ("value", "dice", "words"),
    [
        *((8, "3 4", "Normal, MR 1"), (9, "3 4", "Bon, MR 2"), (10, "3 4", "Bon, MR 3")),
        *((11, "3 4", "Très bon, MR 4"), (12, "3 4", "Très bon, MR 5")),
        *((13, "3 4", "Excellent, MR 6"), (7, "3 4", "Presque, ME 0"), (6, "3 4", "Presque, ME 1")),
        *((5, "3 4", "Mauvais, ME 2"), (4, "3 4", "Mauvais, ME 3")),
        (3, "3 4", "Très mauvais, ME 4"),
        (1, "1 1", "critical, Normal, MR 0"),
        (15, "6 6", "critical, Presque, ME 0"),
    ],
)
def test_the_result_has_its_margin_and_the_word_for_it(value, dice, words):
    assert f", {words})" in fight().run(f"dice Aldo {dice}; test Aldo {value}").log()


@pytest.mark.parametrize(
    ("word", "value"),
    [
        ("très-facile", 12),
        ("facile", 10),
        ("aisé", 9),
        ("normal", 8),
        ("malaisé", 7),
        ("difficile", 6),
        ("très-difficile", 4),
    ],
)
def test_the_difficulties(word, value):
    assert f"(1+2 < {value}," in fight().run(f"dice Aldo 1 2; test Aldo 8 {word}").log()


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("corps+acton+mineral", 'did you mean "action"'),
        ("corps+esprit+action+mineral", "one Composante, not Corps, Esprit"),
        ("corps+action+animal", "Aldo: the sheet gives no Animal"),
        ("corps+action", "has no Règne"),
        ("corps+action+mineral+maçon", "a Métier adds nothing"),
    ],
)
def test_a_wrong_formula_says_why(formula, words):
    staged = fight(Aldo=SHEET | {"metier": "Maçon"}, may_roll=True)
    assert words in explain(staged.refuses(f"test Aldo {formula}"), "en")


def test_the_arithmetic_names_every_term():
    staged = fight(Aldo=SHEET | {"armour": "heavy", "precision": 1})
    staged.run("effect Aldo trempé mod=-1; use Aldo precision; dice Aldo 1 2")
    log = staged.run("test Aldo corps+action+mineral+escalade facile").log()
    assert "1 Minéral − 2 Escalade − 1 gêne − 1 trempé + 2 Facile + 1 Précision = 7" in log


def test_players_do_not_read_the_margin_of_an_npc():
    staged = fight(Aldo=PLAYER).run("dice Bran 3 4; test Bran 10; dice Bran 3 4; poison Bran 0 1")
    assert "MR" in staged.log() and "MR" not in staged.log(TABLE)


def test_a_diagnosis_is_at_minus_4_without_medecine():
    script = "dice Aldo 1 1; diagnose Aldo Bran"
    assert "(1+1 < 3)" in fight(Aldo=SHEET).run(script).log()
    assert "(1+1 < 8)" in fight(Aldo=SHEET | {"talents": "Médecine 1"}).run(script).log()


def test_a_taken_offer_shows_and_cannot_be_taken_twice():
    staged = fight(live=True, Aldo=PLAYER | {"precision": 2}).run("test Aldo 8")
    staged.play.choose("f1", "use:precision:1")
    asked = question(staged)
    assert asked.prompt.endswith("Taken: Précision +1")
    assert [each.key for each in asked.choices] == ["use:ep", "use:precision-in-all:2"]
    staged.play.choose("f1", "use:precision-in-all:2")
    staged.play.choose("f1", "use:ep:1")
    assert question(staged).prompt == "Test, under 10"
    staged.play.dice([4, 5])
    staged.expect("Aldo.ps=3 Aldo.ep=3 Aldo+energies")


def test_the_gm_is_asked_before_a_player_combines_energies():
    staged = fight(live=True, Aldo=PLAYER | {"precision": 1, "rapidite": 1}).run("test Aldo 8")
    staged.play.choose("f1", "use:precision:1")
    staged.play.choose("f1", "use:rapidite:1")
    staged.play.decline()
    assert question(staged).prompt == "Aldo would combine Précision, Rapidité"
    assert staged.state.pause.question.for_gm


@pytest.mark.parametrize(
    ("line", "prompt"),
    [
        ("poison Aldo 2 1 PV", "Resistance to poison, under 6"),
        ("set Aldo tete 0; wait Aldo 1 minute", "Holding on without care (head), under 7"),
        ("force mental Aldo coeur", "Mental attack (Cœur + Résistance + Humain), under 7"),
    ],
)
def test_a_question_names_its_cause(line, prompt):
    staged = fight(live=True, rules=LOCALISED, Aldo=PLAYER).run(line)
    assert question(staged).prompt == prompt


def test_a_row_shows_the_time_that_a_wound_can_wait():
    staged = fight(rules=LOCALISED).run("set Bran torse 0")
    assert staged.session.view().fighters[1].flags[:2] == ("dying", "needs care: 2 minutes")
    assert staged.run("treat Bran").session.view().fighters[1].flags == ("stable",)


def test_rest_between_fights_follows_the_book():
    staged = fight(rules=LOCALISED, Aldo={"current": {"torse": 1, "tete": 2, "ps": 0, "ep": 1}})
    scratch = staged.session.begin()
    staged.session.game.recover(scratch, staged["Aldo"], 2)
    assert scratch.fighter("f1").tracks["ps"] == 2
    staged.session.game.recover(scratch, scratch.fighter("f1"), 46)
    tracks = scratch.fighter("f1").tracks
    assert [tracks[key] for key in ("torse", "tete", "ps", "ep")] == [3, 3, 4, 1]


def test_a_player_answers_a_test_from_the_phone():
    staged = fight(live=True, Aldo=PLAYER | SHEET | {"precision": 1})
    staged.run("test Aldo corps+action+mineral then damage Bran 1")
    tap(staged, "Aldo", "choose", "use:precision:1")
    tap(staged, "Aldo", "pass")
    tap(staged, "Aldo", "dice", "", (4, 4))
    staged.expect("Aldo.ps=3 Bran.pv=4")
