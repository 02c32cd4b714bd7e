"""French agrees with a fighter's gender, and English calls nobody "he"."""

import re

import pytest

from tests.nightprowler.stage import stage
from tracker.i18n.render import render

SWORD = {"family": "lames-longues", "allonge": 2, "damage": 4}
BREAKS = "pick Aldo destruction; pick Bran 1; dice Aldo 12; dice Bran 20; resolve"


@pytest.mark.parametrize(("gender", "ending"), [("f", "e"), ("m", "")])
def test_an_effect_agrees_with_its_bearer_in_the_log(gender, ending):
    staged = stage(Aldo={"weapon": SWORD}, Bran={"gender": gender}).run(BREAKS)
    facts = staged.session.timeline.actions[-1].facts
    said = [render(fact.text, "fr") for fact in facts if hasattr(fact, "text")]
    assert any(f"Aldo domine Bran, désarmé{ending} " in line for line in said)


def test_the_flag_of_an_ambush_agrees_and_is_explained():
    staged = stage(Aldo={"embuscade": True}, Bran={"gender": "f"})
    game = staged.session.game
    (flag,) = game.cards(staged.state)["f2"].flags
    assert (render(flag, "en"), render(flag, "fr")) == ("ambushed", "surprise")
    assert game.explainer().flag(flag)


def test_an_effect_keeps_the_name_that_the_gm_gave_it():
    staged = stage(effect={"disarmed": {"label": "sans lame"}}, Bran={"gender": "f"})
    assert render(staged.session.game.effect_on(staged["Bran"], "disarmed"), "fr") == "sans lame"


def test_the_rulebook_calls_nobody_he():
    rulebook = (stage().session.game.folder() / "rulebook.toml").read_text(encoding="utf-8")
    assert not re.findall(r"(?i)\b(?:he|him|his|himself)\b", rulebook)
