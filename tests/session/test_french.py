import pytest

from tracker.engine.command import GROUP, NAME, Command
from tracker.i18n import render, set_language
from tracker.model.errors import BadInput
from tracker.model.text import msg
from tracker.reading.fields import Field


@pytest.mark.parametrize(
    ("name", "french"),
    [
        ("Aldo", "choix d'Aldo"),
        ("Éloïse", "choix d'Éloïse"),
        ("Yann", "choix de Yann"),
        ("Ysane", "choix d'Ysane"),
    ],
)
def test_de_is_elided_before_a_vowel(name, french):
    assert render(msg("{who}'s pick", who=name), "fr") == french


def test_english_is_never_elided():
    assert render(msg("coup de {what}", what="estoc"), "en") == "coup de estoc"


def test_a_usage_line_is_in_the_readers_language():
    command = Command("hit", (NAME, GROUP), msg("Damage him"), print)
    assert command.usage == "hit NAME WHO"
    set_language("fr")
    assert command.usage == "hit NOM QUI"


def test_a_wrong_value_is_quoted_the_french_way():
    with pytest.raises(BadInput) as error:
        Field("n", "int", msg("How many")).convert("trois")
    assert render(error.value.cause, "fr").endswith("et non « trois »")
