"""The files of the online SimulacreS sheet. The character and the creatures here are invented."""

import copy
import html
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.staging import Staged
from tracker.importing.sources import read_data
from tracker.library.library import Library
from tracker.model.errors import BadInput
from tracker.systems.simulacres.sheet.model import Damage, sheet_of

TEXT = Path(__file__).with_name("ombeline.json").read_text(encoding="utf-8")
NAME = "Ombeline Tréguier"
BESTIARY = """[
  /* what is left out has its default */
  { name: "Crapaud-buffle", hp: 4, breath: 0, psychic: 2, power: 1, "full-armor": 8, combat: 9,
    "combat-effect": "[C] PV [F] PS (langue)", "combat-2-effect": "[A] PV + bave", magic: 5, },
  { name: "Feu follet", hp: 30, localization: false, psychic: 0, wings: true,
    "combat-effect": "égare", "combat-2-effect": "", run: 11, movement: "2 (1) [E]" }, // a remark
  { name: "Tire-laine" },
]"""


def page(data):
    """As a browser saves it: scripts and fonts first, and the data as escaped text."""
    script = '<script>$("#saved-data").text(x); y = \'<div id="saved-data"></div>\'</script>'
    font = f"<style>@font-face {{ src: url(data:{'A' * 2_000_000}) }}</style>"
    saved = html.escape(json.dumps(data, ensure_ascii=False), quote=False)
    return f'<!DOCTYPE html><html>{script}{font}<div hidden="" id="saved-data">{saved}</div></html>'


def in_a_fight(table, **rules):
    foe = {"name": "Bran", "side": "B", "grade": "moyen"}
    fighters = [table | {"side": "A"}, foe]
    return Staged({"system": "simulacres", "rules": rules, "fighter": fighters})


def changed(change):
    data = json.loads(TEXT)
    change(data)
    return json.dumps(data)


def test_a_character_has_the_values_that_the_online_sheet_shows(imports, kept):
    assert imports(TEXT, name="o.json").status == 0
    staged = in_a_fight(kept("simulacres")[NAME], localised=True)
    she, sheet = staged[NAME], sheet_of(staged[NAME])
    assert she.player and list(sheet.numbers.values()) == [5, 5, 4, 4, 3, 4, 1, 2, 1, 0, 0, 2, 1]
    assert sheet.energies == {"puissance": 1, "precision": 3}
    hurt = {key: (left, she.full[key]) for key, left in she.tracks.items() if left != she.full[key]}
    assert hurt == {"torse": (3, 4), "jambe_droite": (2, 3), "ps": (3, 5), "ep": (2, 4)}
    assert [each.damage for each in sheet.attacks] == [
        Damage("E+1", "B"),
        Damage(),
        Damage("B", "C"),
    ]
    trials = staged.session.game.trials()
    tests = ("Gaffe de batelier", "Bagarre", "Fronde", "Lire le courant")
    totals = [trials.value(staged.state, she, trials.find_stat(she, e), ()).total for e in tests]
    assert totals == [10, 10, 6, 12]


def test_a_saved_page_gives_the_same_as_its_json(imports, kept):
    data = json.loads(TEXT)
    data["notes"]["rows"] = [{"name": "Dettes & <secrets>", "input": "<p>Vingt écus</p></div>"}]
    told = imports(page(data), name="o.html").out
    assert "left out of notes: Dettes & <secrets>" in told
    assert "with the same sheet" in imports(TEXT, name="o.json").out


def test_what_cannot_be_carried_over_is_listed(imports, kept):
    def change(data):
        data["spells"] = {"rows": [{"name": "Brume légère"}]}
        data["close_combat"]["rows"][0]["effect"] = "[Z] PV"
        data["rolls"]["rows"][0]["body"] = True
        data["talents_3"]["rows"] = [{"name": "Cuisine", "current_level": "9"}]
        data["status"]["breath"] = 7

    told = imports(changed(change), name="o.json").out
    for words in (
        "left out of biography: age",
        "left out of money: silver-coins",
        "left out of spells: Brume légère",
        '"[Z] PV" is kept as a note',
        '"Lire le courant" is left out',
        '"Cuisine" is left out',
        "above the maximum are left out: ps",
        "left out of Fronde: distance-normal",
    ):
        assert words in told
    assert NAME in kept("simulacres")


def test_a_character_with_no_zones(imports, kept):
    status = {
        "hp-trunk": 3,
        "hp-trunk.max": 5,
        "armor": 2,
        "armor-penalty-input": -1,
        "shield": "1",
    }
    imports(changed(lambda data: data.update(status=status)), name="o.json")
    table = kept("simulacres")[NAME]
    assert [table[key] for key in ("pv", "current", "armour", "shield")] == [
        5,
        {"pv": 3},
        "2/1/0",
        1,
    ]


def test_a_bestiary(imports, kept):
    told = imports(BESTIARY, name="b.json5").out
    assert "Feu follet: left out: wings" in told and told.count("a new NPC") == 3
    toad, wisp, thief = (
        in_a_fight(kept("simulacres")[name], localised=name != "Feu follet")[name]
        for name in ("Crapaud-buffle", "Feu follet", "Tire-laine")
    )
    assert [toad.full[key] for key in ("torse", "tete", "ps", "ep", "reserve")] == [4, 3, 0, 0, 2]
    assert [each.damage for each in sheet_of(toad).attacks] == [Damage("C", "F"), Damage("A")]
    assert (toad.written["absorption"], toad.written["melee"]) == (8, 9)
    assert (wisp.full["pv"], [each.note for each in sheet_of(wisp).attacks]) == (30, ["égare"])
    assert [each.ranged for each in sheet_of(thief).attacks] == [False, True]
    assert (thief.full["torse"], thief.full["ps"]) == (3, 4)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (TEXT[:900], "damaged or cut short"),
        ('<html><input id="character-name"></html>', "holds no saved data"),
        ('{"a": 1}', "neither a spreadsheet nor"),
        ('[{name: "Ogre", hp: -3}]', "o.json: Ogre, pv: expected a number from 1"),
        ("[{hp: " + "[" * 5000, "damaged or cut short"),
    ],
    ids=range(5),
)
def test_a_file_that_cannot_be_read_says_why(imports, kept, content, said):
    assert said in imports(content, name="o.json").err
    assert kept("simulacres") == {}


@pytest.mark.parametrize("command", ["check", "new"])
def test_other_commands_point_to_import(passe, command):
    Path("o.json").write_text(TEXT, encoding="utf-8")
    assert '"passe import"' in passe(command, "o.json").err


def places(value, path=()):
    inner = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    return [each for key, item in inner for each in [(*path, key), *places(item, (*path, key))]]


ODD = st.sampled_from(
    [None, True, -1, 10**30, 1.5, "", "x" * 3000, "[", [], [1], {}, {"rows": [3]}]
)


@settings(max_examples=120, deadline=None, derandomize=True)
@given(st.sampled_from(places(json.loads(TEXT))), ODD)
def test_any_value_anywhere_is_read_or_refused_in_words(tmp_path_factory, path, value):
    data = holder = json.loads(TEXT)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = copy.deepcopy(value)
    library = Library(tmp_path_factory.getbasetemp() / "empty")
    try:
        assert len(read_data([("f", json.dumps(data).encode())], library, None, None).tables) == 1
    except BadInput as error:
        assert error.place.file == "f"
