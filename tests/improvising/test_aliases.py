"""No true name behind an alias reaches a player."""

import pytest

from tests.support.brawl import ROUND, at_the_table
from tracker.export.document import export
from tracker.session.views import GM, TABLE, Seat

PAST = (
    "title La nuit de comte zoltan; note COMTE ZOLTAN sourit;"
    "rename Bran Comte Zoltan; damage comte-zoltan 1 why=Comte Zoltan glisse"
)


def all_that_players_get(staged):
    session = staged.session
    seats = (TABLE, Seat(fighter="f1"))
    shown = [repr(session.view(seat, lang)) for seat in seats for lang in ("en", "fr")]
    shown += [staged.log(seat, "fr") for seat in seats]
    for kind in ("text", "md", "html"):
        shown.append(export(session.timeline.actions, kind, players=True))
    return "\n".join(shown).lower()


def test_an_alias_given_late_covers_the_past_and_every_earlier_name():
    staged = at_the_table().run(f"{ROUND}; {PAST}")
    staged.run("alias comte-zoltan Silhouette; rename Silhouette Vlad; note Vlad rit")
    staged.run('counter Aldo "dette à Vlad" 3')
    shown = all_that_players_get(staged)
    assert [name for name in ("zoltan", "bran", "vlad") if name in shown] == []
    assert "Silhouette sourit" in staged.log(TABLE)
    assert "COMTE ZOLTAN sourit" in staged.log(GM)


def test_an_alias_covers_one_who_fought_and_was_then_hidden():
    staged = at_the_table(Cade={}).run("damage Bran 1; hide Bran; alias Bran Ombre")
    assert "bran" not in all_that_players_get(staged)


def test_a_log_that_was_already_read_follows_a_new_alias():
    staged = at_the_table().run("damage Bran 1")
    log = staged.session.log(TABLE)
    assert "Bran" in log.line(0).text
    staged.run("alias Bran Ombre")
    assert log.line(0).text == "GM: 1 damage to Ombre."


def test_with_no_text_the_players_learn_the_true_name():
    staged = at_the_table(Bran={"alias": "Ombre"}).run("damage Bran 1; alias Bran")
    assert staged.log(TABLE) == "GM: 1 damage to Ombre.\nOmbre is Bran."
    assert staged.expect("Bran.alias=None").session.view(TABLE).fighters[1].name == "Bran"


def test_those_who_share_an_alias_are_numbered_and_one_more_has_it_too():
    staged = at_the_table(Bran={"name": "Goule", "count": 2, "alias": "Ombre"})
    staged.run("add Goule; note une goule, Goule 2, des goules")
    assert [each.name for each in staged.session.view(TABLE).fighters[1:]] == [
        f"Ombre {n}" for n in (1, 2, 3)
    ]
    assert staged.log(TABLE).endswith("une Ombre, Ombre 2, des goules")


def test_a_numbered_alias_stays_with_its_fighter_and_names_that_one_for_the_gm():
    staged = at_the_table(Bran={"name": "Goule", "count": 4, "alias": "Ombre"})
    staged.run("damage Goule 1; alias goule-1; hide goule-2; damage ombre-4 2; appear goule-2")
    assert staged.log(TABLE).splitlines() == [
        "GM: 1 damage to Ombre 1, Ombre 2, Ombre 3, Ombre 4.",
        "Ombre 1 is Goule 1.",
        "GM: 2 damage to Ombre 4.",
        "Into the fight: Ombre 2.",
    ]
    assert "“Ombre 3”" in [each.label for each in staged.session.view().fighters[3].badges]


def test_a_hidden_bearer_of_an_alias_takes_a_number_only_on_appearing():
    lurker = {"name": "Chef", "alias": "Ombre", "hidden": True}
    staged = at_the_table(Bran=lurker, Cade={"alias": "Ombre"}).run("damage Cade 1")
    assert staged.log(TABLE) == "GM: 1 damage to Ombre."
    assert staged.run("appear Chef").log(TABLE).endswith("Into the fight: Ombre 2.")


@pytest.mark.parametrize(
    ("name", "note", "told"),
    [
        ("Comte Zoltan", "zoltan rit, Zoltan fuit", "Ombre rit, Ombre fuit"),
        ("Comte Zoltan", "un comte, le Comte", "un comte, le Ombre"),
        ("Jean-Loup d'Armagnac", "Jean, ARMAGNAC", "Ombre, Ombre"),
        ("Sergent du Guet", "le Guet arrive du port", "le Guet arrive du port"),
        ("Aldo le Noir", "Aldo voit Aldo le Noir", "Aldo voit Ombre"),
    ],
)
def test_a_part_of_a_true_name_is_hidden_unless_players_know_it(name, note, told):
    staged = at_the_table(Bran={"name": name, "alias": "Ombre"})
    assert staged.run(f"note {note}").log(TABLE) == told


def test_a_name_that_players_know_is_left_whole():
    staged = at_the_table(Bran={"name": "Garde", "count": 2}).run("alias garde-1 Ombre")
    assert staged.run("note Garde 1 et Garde 2").log(TABLE) == "Ombre et Garde 2"


@pytest.mark.parametrize(("alias", "agrees"), [("", True), ("Ombre", False)])
def test_french_agrees_with_a_gender_unless_an_alias_hides_it(alias, agrees):
    staged = at_the_table(Bran={"genre": "féminin", "alias": alias}).run("status Bran dead")
    assert (staged.session.view(TABLE, "fr").fighters[1].condition == "morte") == agrees
