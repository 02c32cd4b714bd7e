import json
from fractions import Fraction

import icepool
import pytest

from tests.analysis.encounters import DAGGER, piloted
from tracker.analysis.figures import percent
from tracker.analysis.grid import odds_grid
from tracker.cli.entry import exit_status
from tracker.model.errors import BadInput

DUEL = """
system = "nightprowler"
[[fighter]]
name = "[/]Aldo"
side = "Voleurs"
player = true
competence = 12
weapon = "rapière"
[[fighter]]
name = "Éloi"
side = "Guet"
competence = 12
weapon = "rapière"
"""


@pytest.fixture
def duel(tmp_path):
    file = tmp_path / "duel.toml"
    file.write_text(DUEL, encoding="utf-8")
    return str(file)


def grid_of(staged, a="Aldo", b="Bran"):
    return odds_grid(staged.session.game, staged.session.seen(), staged[a].id, staged[b].id)


def cells_of(grid):
    return {(cell["a"], cell["b"]): cell for cell in grid.as_json()["cells"]}


def qualite(threshold):
    return icepool.d20.map(lambda die: die if die <= threshold else 0)


@pytest.mark.parametrize(("aldo", "bran"), [(12, 12), (15, 8), (5, 19), (22, 14)])
def test_nightprowler_agrees_with_icepool(aldo, bran):
    staged = piloted(
        "nightprowler", Aldo={"competence": aldo}, Bran={"competence": bran, "armour": 2}
    )
    cell = cells_of(grid_of(staged))[1, 2]
    ecart = qualite(aldo - 5) - qualite(bran)
    hits, blow = ecart.probability(">", 0), (icepool.d6 - 2).clip(0, None).mean()
    assert Fraction(cell["a_hits"]) == hits and Fraction(cell["a_damage"]) == hits * blow
    assert Fraction(cell["b_hits"]) == ecart.probability("<=", -10)


@pytest.mark.parametrize(("attaque", "defense"), [(8, 7), (11, 4)])
def test_solomon_kane_agrees_with_icepool(attaque, defense):
    staged = piloted("solomon-kane", Aldo={"attaque": attaque}, Bran={"defense": defense})
    test = 2 @ icepool.d6
    lands = test.probability("<=", attaque + 2) * test.probability(">", defense)
    assert Fraction(cells_of(grid_of(staged))[2, 6]["a_hits"]) == lands


@pytest.mark.parametrize(("aldo", "bran"), [(9, 9), (12, 6)])
def test_simulacres_agrees_with_icepool(aldo, bran):
    def margin(value):
        return (2 @ icepool.d6).map(lambda roll: value - roll if roll < min(value, 12) else -1)

    cell = cells_of(grid_of(piloted("simulacres", Aldo={"melee": aldo}, Bran={"melee": bran})))[
        1, 1
    ]
    assert Fraction(cell["a_hits"]) == (margin(aldo) - margin(bran)).probability(">", 0)


def test_wounds_and_allonge_are_those_of_the_moment():
    staged = piloted("nightprowler", Aldo={"weapon": DAGGER}).run("damage Bran 12")
    cells = cells_of(grid_of(staged))
    assert {a for a, _ in cells} == {2, 3, 5}
    assert Fraction(cells[3, 1]["b_hits"]) == (qualite(8) - qualite(12)).probability(">", 0)


@pytest.mark.parametrize("system", ["nightprowler", "solomon-kane", "simulacres"])
def test_neither_a_sealed_pick_nor_who_they_face_changes_the_grid(system):
    plain = cells_of(grid_of(piloted(system)))
    assert cells_of(grid_of(piloted(system).run("pick Aldo 2; pick Bran 3"))) == plain
    apart = {"Aldo": {"target": "Cade"}, "Cade": {"target": "Dora"}, "Dora": {"target": "Cade"}}
    assert cells_of(grid_of(piloted(system, Bran={"target": "Dora"}, **apart))) == plain


def test_others_who_are_on_him_count_and_are_named():
    grid = grid_of(piloted("nightprowler", Cade={}))
    assert Fraction(cells_of(grid)[1, 1]["b_hits"]) == (qualite(14) - qualite(12)).probability(
        ">", 0
    )
    assert [note.args["who"].name for note in grid.notes if note.args] == ["Aldo"]


@pytest.mark.parametrize(
    ("script", "other"),
    [("", "Aldo"), ("", "Dora"), ("remove Bran", "Bran"), ("effect Bran held", "Bran")],
)
def test_two_who_cannot_cross_swords_are_refused(script, other):
    with pytest.raises(BadInput):
        grid_of(piloted("nightprowler", Dora={}).run(script), "Aldo", other)


def test_rounding_never_shows_a_false_certainty():
    shown = [percent(Fraction(n, 1000)) for n in (0, 1, 405, 999, 1000)]
    assert shown == ["0%", "<1%", "41%", "99%", "100%"]


def test_the_command_gives_the_known_figures(duel, capsys):
    assert exit_status(["odds", duel, "[/]aldo", "eloi", "--json"]) == 0
    cells = {(each["a"], each["b"]): each for each in json.loads(capsys.readouterr().out)["cells"]}
    assert len(cells) == 25 and cells[1, 1]["a_hits"] == "81/200"
    assert (cells[1, 2]["a_hits"], cells[1, 2]["b_hits"]) == ("77/400", "21/200")


def test_the_command_reads_a_save_as_it_stands(duel, tmp_path, capsys):
    script, save = tmp_path / "script.txt", str(tmp_path / "fight.json")
    script.write_text("set eloi cl 0")
    assert exit_status(["run", duel, str(script), "--save", save]) == 0
    capsys.readouterr()
    assert exit_status(["odds", save, "[/]Aldo", "Éloi", "--json"]) == 0
    assert {each["b"] for each in json.loads(capsys.readouterr().out)["cells"]} == {1, 2, 3, 5}


def test_the_commands_print_names_as_they_are(duel, capsys):
    assert exit_status(["odds", duel, "[/]Aldo", "Éloi"]) == 0
    assert "[/]Aldo ↓" in capsys.readouterr().out
    assert exit_status(["simulate", duel, "--fights", "3", "--seed", "5"]) == 0
    printed = capsys.readouterr()
    assert "3 fights, seed 5" in printed.out and "[/]Aldo" in printed.out and not printed.err


def test_a_simulation_names_its_preset(duel, capsys):
    assert exit_status(["simulate", duel, "--fights", "1", "--seed", "5", "--preset", "brisk"]) == 0
    assert "1 fight, seed 5 · Brisk" in capsys.readouterr().out


def test_a_save_is_not_taken_for_an_encounter_to_simulate(duel, tmp_path, capsys):
    save = str(tmp_path / "evening.json")
    assert exit_status(["run", duel, "--save", save]) == 0
    assert exit_status(["simulate", save]) == 2
    assert "this is a saved fight" in capsys.readouterr().err


def test_simulate_gives_json(duel, capsys):
    assert exit_status(["simulate", duel, "--fights", "4", "--json"]) == 0
    told = json.loads(capsys.readouterr().out)
    assert told["fights"] == sum(told["wins"].values()) + told["draws"] == 4
    assert list(told["wins"]) == ["Voleurs", "Guet"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["odds", "Éloi", "Elio"], "did you mean"), (["simulate", "--fights", "0"], "--fights")],
)
def test_bad_input_is_one_line_and_status_2(duel, capsys, words, cause):
    assert exit_status([words[0], duel, *words[1:]]) == 2
    printed = capsys.readouterr()
    assert cause in printed.err and printed.err.count("\n") == 1 and not printed.out
