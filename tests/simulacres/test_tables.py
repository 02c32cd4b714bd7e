"""The game's tables, against the printed ones."""

import pytest

from tests.simulacres.table import LOCALISED, damage_of, fight
from tracker.model.errors import Faults
from tracker.systems.simulacres.sheet.model import Damage
from tracker.systems.simulacres.table import read

PRINTED = """
    3  0  0  1  1  1  1  1  1  1  1  1
  4–6  0  0  1  1  1  2  2  2  2  3  3
  7–9  0  1  1  1  2  2  3  3  4  4  5
10–11  1  1  1  2  3  3  3  4  4  5  5
12–14  1  1  2  3  3  4  4  5  5  6  6
15–18  1  1  3  4  4  4  5  6  6  8  8
19–22  2  2  4  5  6  6  7  8  8 10 10
23–26  3  4  5  6  8  8  9  9 10 12 12
   +4 +1 +1 +2 +2 +2 +2 +3 +3 +4 +4 +6
"""
*ROWS, FURTHER = (line.split() for line in PRINTED.strip().splitlines())
SHEET = {"corps": 6, "action": 4, "perception": 2, "resistance": 3, "mecanique": 1, "humain": 2}


@pytest.mark.parametrize(("n", "column"), list(enumerate("ABCDEFGHIJK", 1)))
def test_every_cell_of_the_damage_table(n, column):
    printed = dict.fromkeys(range(-3, 3), 0)
    for row in ROWS:
        low, _, high = row[0].partition("–")
        printed |= dict.fromkeys(range(int(low), int(high or low) + 1), int(row[n]))
    for total in range(27, 40):
        printed[total] = printed[total - 4] + int(FURTHER[n])
    assert {total: read(column, total) for total in printed} == printed


@pytest.mark.parametrize(
    "entry",
    [
        *("poing,A-3,B", "massue,A,F", "bâton,B,E", "couteau,C,", "dague,D,", "épée courte,E,"),
        *("épée longue,F,A", "épée à deux mains,G,A", "hache de bataille,F,B", "lance,G,C"),
        *("hache à deux mains,H,B", "flèche,D,", "carreau lourd,E,B", "mousquet,E,C"),
        *("petit pistolet,F,C", "fusil lourd,I,F", "EPEE_LONGUE,F,A", "long sword,F,A"),
    ],
)
def test_the_catalogue(entry):
    name, pv, ps = entry.split(",")
    assert damage_of(name) == Damage(pv, ps)


def test_a_column_is_read_however_it_is_typed():
    assert damage_of({"PV": "a − 3"}) == Damage("A-3")


@pytest.mark.parametrize(
    "changes",
    [
        *(
            {"Aldo": {"weapon": bad}}
            for bad in ("sabre", 3, [], {}, {"pv": "L"}, {"pv": "A", "x": 1})
        ),
        *({"Aldo": bad} for bad in ({"talent": 4}, {"armour": 4}, {"precision": 4}, {"pv": 0})),
        *({"Aldo": bad} for bad in ({"range": "moon"}, {"cover": ["nez"]})),
        {"rules": {"melee_zones": []}},
    ],
)
def test_what_the_rules_do_not_have_is_a_fault(changes):
    with pytest.raises(Faults):
        fight(**changes)


@pytest.mark.parametrize(
    ("keys", "test", "value"),
    [
        ({"weapon": "lance", "talent": 2}, "melee", 13),
        ({"weapon": "poing", "talent": 2}, "melee", 14),
        ({"weapon": "flèche", "talent": 1}, "tir", 10),
        ({"talent": 3}, "choc", 11),
        ({"weapon": "poing"}, "melee", 12),
        ({"weapon": "dague"}, "melee", 9),
        ({"weapon": "lance"}, "melee", 7),
        ({"weapon": "lance", "talent": -2}, "melee", 9),
        ({"weapon": "lance", "melee": 12}, "melee", 12),
    ],
)
def test_the_values_of_a_sheet(keys, test, value):
    log = fight(Aldo=SHEET | keys).run(f"dice Aldo 1 2; test Aldo {test}").log()
    assert f"(1+2 < {value}," in log


@pytest.mark.parametrize(
    ("distance", "value"),
    [("point-blank", 13), ("near", 11), ("medium", 9), ("far", 7), ("very-far", 5)],
)
def test_range(distance, value):
    shot = "pick Aldo 4; pick Bran 5; dice Aldo 1 2 1 1; resolve"
    assert f"(1+2 < {value})" in fight(Aldo={"range": distance}).run(shot).log()
    assert f"(1+2 < {value})" in fight().run(f"range Aldo {distance}; {shot}").log()


@pytest.mark.parametrize(
    ("option", "faces", "zone"),
    [
        *((1, *e) for e in enumerate(["tete", "torse", "torse", "bras_gauche", "bras_droit"], 1)),
        (1, "6 2", "jambe_gauche"),
        (1, "6 5", "jambe_droite"),
        *((4, *e) for e in enumerate(["tete", "torse", "bras_gauche", "bras_droit"], 1)),
        (4, 5, "jambe_gauche"),
        (4, 6, "jambe_droite"),
    ],
)
def test_the_location_dice(option, faces, zone):
    script = f"pick Aldo {option}; pick Bran 5; dice Aldo 4 4 1 2 {faces}; resolve"
    bran = fight(rules=LOCALISED).run(script)["Bran"]
    assert [key for key, left in bran.tracks.items() if left < bran.full[key]] == [zone]
