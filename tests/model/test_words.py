from collections import defaultdict
from gettext import GNUTranslations

import pytest

from tools import messages
from tracker.i18n import language, render, set_language
from tracker.i18n.catalogue import catalogue
from tracker.model.text import Msg, Num, Sum, Term, msg, plural

PACKAGES = [each for each in messages.packages() if messages.messages_in(each)]


def test_a_sum_explains_itself_and_skips_what_is_zero():
    terms = (Term(14), Term(-2, msg("x")), Term(0, msg("y")), Term(5, msg("z")))
    assert render(Sum(terms)) == "14 − 2 x + 5 z = 17"
    assert render(Sum(terms[:1])) == "14"


def test_a_term_that_belongs_to_an_npc_hides_the_arithmetic():
    total = Sum((Term(9), Term(-2, msg("x"), owner="npc")), "hero")
    assert render(total, "en", lambda owner: owner != "npc") == "7"


def test_a_hidden_number_is_not_given_away_by_its_plural():
    text = plural("{n} wound", "{n} wounds", Num(1, "npc"))
    assert render(text) == "1 wound"
    assert render(text, "en", lambda owner: False) == "? wounds"


def test_a_template_from_a_save_cannot_reach_into_python():
    assert render(Msg("{a.__class__} {b} {a!r}", {"a": "x"})) == "{a.__class__} {b} {a!r}"


@pytest.mark.parametrize(("name", "code"), [("fr_CA.UTF-8", "fr"), ("de_DE", "en"), ("C", "en")])
def test_the_language_follows_the_locale(name, code, monkeypatch):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", name)
    set_language(None)
    assert language() == code


@pytest.mark.parametrize("package", PACKAGES, ids=lambda each: each.name)
def test_every_message_is_translated_and_compiled(package):
    wanted = messages.updated(package)
    assert list(messages.faults(wanted)) == []
    with (package / "locale" / "fr.mo").open("rb") as file:
        compiled = GNUTranslations(file)
    for message in filter(lambda each: each.id, wanted):
        if message.pluralizable:
            assert compiled.ngettext(*message.id, 2) == message.string[1]
        else:
            assert compiled.gettext(message.id) == message.string


def test_one_english_message_has_one_translation():
    french = defaultdict(set)
    for package in PACKAGES:
        for message in messages.stored(package):
            if message.id:
                french[message.id].add(message.string)
    assert {english: each for english, each in french.items() if len(each) > 1} == {}
    assert catalogue("fr").gettext("the fight is over") == "le combat est terminé"
