"""A save made by the first release plays on under the rules that it began with."""

from pathlib import Path

import pytest

from tests.nightprowler.stage import stage
from tests.support.staging import cases_in, check_case
from tracker.model.errors import BadInput
from tracker.store import read_save
from tracker.systems.nightprowler import Nightprowler

HERE = Path(__file__).parent
OLD_SAVE = HERE.parent / "store" / "fixtures" / "format-1-nightprowler-pick.json"


@pytest.fixture
def first_edition(monkeypatch):
    """New fights get the rules of a real old save, under the case's own tables."""
    old = read_save(OLD_SAVE).timeline.state.rules
    read_rules = Nightprowler.read_rules

    def read_old_rules(layers):
        new, written = read_rules(layers), layers[0].data
        own = {k: {e: new[k][e] for e in written.get(k, ())} for k in ("technique", "effect")}
        own["settings"] = written.get("rules", {})
        return old | {kind: old[kind] | tables for kind, tables in own.items()}

    monkeypatch.setattr(Nightprowler, "read_rules", read_old_rules)


@pytest.mark.parametrize(("suite", "case"), cases_in(HERE / "cases" / "second-edition.toml"))
def test_no_amendment_reaches_an_old_save(suite, case, first_edition):
    with pytest.raises((AssertionError, BadInput)):
        check_case(suite, case)


def test_the_help_does_not_take_old_tables_for_the_gms_own(first_edition):
    book = stage(Aldo={"weapon": "hache"}).session.rules()
    assert [each.id for each in book.values() if each.chapter == "Your own rules"] == []


def test_a_weapon_that_the_gm_wrote_first_takes_nothing_from_ours():
    own = {"pistolet": {"family": "jet"}, "musket": {"family": "tir"}}
    staged = stage(weapon=own, Aldo={"weapon": "pistolet"}, Bran={"weapon": "musket"})
    weapons = (staged[name].sheet["weapon"] for name in ("Aldo", "Bran"))
    assert [(e["label"], e["damage"]) for e in weapons] == [("pistolet", "1d4"), ("musket", "1d6")]
