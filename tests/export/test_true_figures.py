"""The summary, the chart and the JSON tell one story, in every game."""

import random
import tomllib

import pytest

from tests.export.fights import actions, brawl, round_of
from tests.export.test_every_game import EXAMPLES
from tests.support.random_play import play_at_random
from tests.support.staging import Staged, stage
from tests.web.games import FIGHTERS
from tracker.export.account import account_of
from tracker.export.document import export
from tracker.session.report import report
from tracker.session.views import GM, TABLE
from tracker.systems.simulacres.names import ZONES

LIFE = {
    "nightprowler": {"sante"},
    "solomon-kane": {"endurance", "resistance"},
    "simulacres": {"pv", *ZONES},
}


def summary(staged, seat=GM):
    account = account_of(staged.session.timeline, seat, "en")
    titles = [column.title for column in account.columns]
    return {
        row.name: dict(zip(titles, row.figures, strict=False))
        | {"state": row.condition, "chart": row.curve.known if row.curve else []}
        for row in account.rows
    }


def health_in_json(system, fighter):
    if system == "solomon-kane" and fighter["status"] == "dead":
        return 0
    life = LIFE[system]
    return sum(max(0, left) for track, left in fighter["tracks"].items() if track in life)


@pytest.mark.parametrize("meddling", [0, 0.2])
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: f"{path.parts[-3]}/{path.stem}")
def test_the_summary_the_chart_and_the_json_agree(example, meddling):
    staged = Staged(tomllib.loads(example.read_text(encoding="utf-8")), live=True)
    play_at_random(staged, random.Random(example.stem), actions=150, meddling=meddling)
    rows, json = summary(staged), report(staged.state)
    for fighter in json["fighters"]:
        row = rows[fighter["name"]]
        assert row["chart"] or fighter["hidden"]
        if chart := row["chart"]:
            assert chart[-1] == health_in_json(json["system"], fighter)
            assert chart[0] - row["Damage taken"] + row.get("Healed", 0) == chart[-1]
    dealt, taken = (sum(e[key] for e in rows.values()) for key in ("Damage dealt", "Damage taken"))
    assert dealt <= taken
    if not meddling and "abordage" not in example.stem:  # nobody deals the wounds of a battle
        assert dealt == taken > 0


def test_a_mortal_wound_is_damage_taken_and_dealt():
    staged = stage("solomon-kane", FIGHTERS["solomon-kane"] | {"destin": 0}, may_roll=True)
    staged.run("pick Aldo attaque; pick Bran attendre; dice Aldo 1 1; dice Bran 6 6; resolve")
    rows = summary(staged.expect("Bran.status=dead"))
    assert (rows["Bran"]["chart"], rows["Bran"]["Damage taken"]) == ([8, 0], 8)
    assert rows["Aldo"]["Damage dealt"] == 8


def test_endurance_costs_a_cercle_or_fatigue_and_is_no_damage():
    staged = stage("nightprowler", {"competence": 13}, may_roll=True, Aldo={"cs": 1})
    staged.run("set Bran cs 0" + "; pick Aldo defensive; pick Bran defensive; resolve" * 10)
    aldo, bran = summary(staged).values()
    assert (aldo["Damage taken"], aldo["CS spent"]) == (0, 1)
    assert (bran["Damage taken"], bran["Fatigue lost"]) == (0, 1)


def test_a_newcomer_hurt_before_the_first_close_is_charted_from_full_health():
    staged = brawl().run("add Zed side=Guet life=9; damage Zed 4; pick Zed guard")
    staged.run(round_of(1, 1))
    assert summary(staged)["Zed"]["chart"] == [9, 5]


def test_a_foe_who_fought_and_was_then_hidden_stays_in_the_summary_as_last_seen():
    staged = brawl(Cade={"hidden": True}).run(f"{round_of(4, 2)}; hide Bran; rename Bran Traitor")
    rows = summary(staged, TABLE)
    assert list(rows) == ["Aldo", "Bran"]
    assert rows["Bran"] == {"state": "out of sight", "chart": []}
    assert "Traitor" not in export(actions(staged), "html", players=True)
    assert summary(staged.run("damage Traitor 1"))["Traitor"]["chart"] == [20, 16, 15]
