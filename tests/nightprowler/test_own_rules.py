"""A GM's own rules as data: read, checked, played, worded and carried by the save."""

import random
import re
import textwrap
import tomllib
from pathlib import Path

import pytest

from tests.nightprowler.stage import BASE, stage
from tests.support.random_play import play_at_random
from tests.support.staging import Staged, encounter_table
from tracker.engine.encounter import read_encounter
from tracker.i18n import explain
from tracker.library.library import Library
from tracker.library.rule_files import rule_files
from tracker.model.errors import BadInput, Faults
from tracker.reading.section import Section
from tracker.session.session import Services, Session, opening
from tracker.systems.nightprowler import Nightprowler
from tracker.systems.nightprowler.passe.hooks import HOOKS
from tracker.systems.nightprowler.rules.files import TABLES, built_in
from tracker.systems.nightprowler.rules.keys import fields_of

PAGE = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text(encoding="utf-8")
DANSE, WHIP = (
    tomllib.loads(textwrap.dedent(each)) for each in re.findall(r"```toml\n(.*?) *```", PAGE, re.S)
)


def under(rule_files, **changes):
    """A staged fight whose library holds these files."""
    staged = stage()
    table = Section(encounter_table("nightprowler", BASE, **changes))
    first = opening(read_encounter(table, rule_files), 1)
    staged.session = Session([first], may_roll=False)
    return staged


def passe(his, theirs, his_dice, their_dice):
    picks = f"pick Aldo {his}; pick Bran {theirs}"
    return f"{picks}; dice Aldo {his_dice}; dice Bran {their_dice}; resolve"


def faults(**tables):
    with pytest.raises(Faults) as raised:
        stage(**tables)
    return [explain(each) for each in raised.value.faults]


@pytest.mark.parametrize(
    ("table", "missing"),
    [
        ({"family": "estoc", "back": "spike"}, "spike"),
        ({"family": "haches", "light": True}, "light"),
    ],
)
def test_a_back_or_lightness_that_the_family_has_no_use_for_is_a_fault(table, missing):
    for written in ({"Aldo": {"weapon": table}}, {"weapon": {"gourdin": table}}):
        (fault,) = faults(**written)
        assert f'the family "{table["family"]}" has no "{missing}"' in fault


def test_a_later_file_may_give_a_family_the_back_that_a_weapon_asks_for():
    pick = Section({"weapon": {"pic": {"family": "masses", "back": "spike"}}})
    family = Section({"family": {"masses": {"spike": "piquage"}}})
    staged = under([pick, family], Aldo={"weapon": "pic"})
    assert staged["Aldo"].sheet["weapon"]["option_4"] == "piquage"
    assert not pick.source.faults


def test_the_danse_macabre_of_the_docs():
    staged = under([Section(DANSE)], Aldo={"ecole": "kelim"})
    staged.run(passe(6, 1, 10, 8)).expect("Aldo.ci=1 Aldo.ca=1 Bran.sante=18")
    staged.run(passe(6, 1, 10, 7)).expect("Aldo.ci=0 Bran.sante=12 Bran+vertige")
    staged.run(passe(1, 1, 20, 8)).expect("Aldo.sante=18 Bran+vertige")
    staged.run(passe(1, 1, 20, 7)).expect("Aldo.sante=14 Bran-vertige")


def test_the_whip_of_the_docs():
    staged = under([Section(WHIP)], Aldo={"weapon": "Whip"})
    staged.run(passe(5, 3, "2 3 4", 11)).expect("Aldo.cl=1 Bran.fatigue=8 Bran.sante=18")
    assert staged.session.game.settings["contre_ecart"] == 8


def test_the_docs_explain_every_key_and_hook():
    for kind in TABLES:
        (section,) = re.findall(rf"### `\[{kind}\..*?(?=\n### |\Z)", PAGE, re.S)
        keys = {field.key for field in fields_of(kind, built_in())} - {"label"}
        assert {key for key in keys if f"`{key}`" not in section} == set()
    assert all(f"`{hook}`" in PAGE for hook in HOOKS)


def test_the_encounter_wins_over_the_library_key_by_key():
    mine = {"Danse Macabre": {"damage": 5}}
    staged = under([Section(DANSE)], Aldo={"ecole": "kelim"}, technique=mine)
    staged.run(passe(6, 1, 10, 7)).expect("Aldo.ci=1 Bran.sante=9 Bran+vertige")


def test_one_fights_rules_do_not_reach_the_next():
    stage(technique={"perforation": {"effect": "none"}}, weapon={"rapier": {"damage": 9}})
    staged = stage(Aldo={"weapon": "rapière"})
    staged.run(passe(5, 1, "11 2", 2)).expect("Bran.sante=16 Bran+bleeding")


def test_an_override_can_take_an_effect_away_and_go_by_an_alias():
    rules = {"technique": {"perforation": {"effect": "none"}}, "weapon": {"rapier": {"damage": 9}}}
    staged = stage(Aldo={"weapon": "rapière"}, **rules)
    staged.run(passe(5, 1, 11, 2)).expect("Bran.sante=9 Bran-bleeding")


def test_a_new_school_whose_technique_helps_its_user():
    staged = stage(
        Aldo={"ecole": "du Chat"},
        school={"du chat": {"option_6": "élan"}},
        technique={"Élan": {"kind": "move", "effect": "lancé", "effect_on": "self", "duration": 1}},
        effect={"lancé": {"attack_modifier": 4}},
    )
    staged.run(passe("elan", 1, 9, 2)).expect("Aldo+lance")
    staged.run(passe(1, 1, 16, 2)).expect("Bran.sante=14 Aldo-lance")


def test_the_save_carries_the_rules(monkeypatch):
    staged = stage(Aldo={"ecole": "kelim"}, technique=DANSE["technique"], effect=DANSE["effect"])
    monkeypatch.setitem(built_in()["technique"], "offensive", {"label": "Changed", "damage": "9"})
    staged.session = Session(staged.reloaded().actions, may_roll=False)
    staged.run(f"{passe(6, 1, 10, 7)}; {passe(1, 1, 9, 20)}").expect("Bran.sante=8")


def test_a_save_with_damaged_rules_is_refused_by_name():
    rules = stage().state.rules
    with pytest.raises(BadInput, match="damaged"):
        Nightprowler(rules | {"technique": {"feinte": {"modifier": "much"}}})


def test_his_own_rule_is_worded_from_its_data():
    rules = under([Section(DANSE)]).session.rules()
    clauses = rules["danse-macabre"].clauses
    assert {clause.standing for clause in clauses} == {"own"}
    words = " ".join(clause.text for clause in clauses)
    assert all(each in words for each in ("1 CI + 1 CA", "−2", "écart of 3", "vertige", "sabre"))
    assert rules["feinte"].clauses[0].standing == "stated"


def test_his_own_weapons_and_schools_are_worded_too():
    school = {"cingler": {"label": "École du Fouet", "option_6": "cingler", "bluff_second": True}}
    rules = under([Section(WHIP)], school=school).session.rules()
    assert [clause.text for clause in rules["weapon/fouet"].clauses] == [
        "Allonge 3, damage 1d3.",
        "Option 4 is Agripper.",
        "Option 5 is Cingler.",
    ]
    assert (rules["cingler"].title, rules["school/cingler"].title) == ("Cingler", "École du Fouet")
    assert not any("/" in key for key in stage().session.rules())


def test_a_remembered_ruling_serves_in_the_next_fight(tmp_path):
    staged = stage(
        Aldo={"ecole": "kelim"},
        effect={"vertige": {"modifier": -3}},
        services=Services(remember=Library(tmp_path).remember),
    )
    answers = ("cost-cl", "hit-and-effect", "vertige", "ecart 2", "remember")
    staged.run("; ".join([*(f"use Aldo {each}" for each in answers), passe(6, 1, 20, 20)]))
    later = under(rule_files(tmp_path, "nightprowler"), Aldo={"ecole": "kelim"})
    later.run(passe(6, 1, 9, 7)).expect("Aldo.cl=1 Bran.sante=14 Bran+vertige")


def test_every_fault_is_named():
    found = faults(
        technique={
            "a": {"modifer": 1, "effect": "bleding", "cost": {"xp": 1, "ci": -1}},
            "b": {"hook": "os.system", "needs": ["rain"], "duration": 2, "damage": "1d"},
            "c": {"ecart": "$contre_ecar", "parade": "-$contre_ecart", "lost": "$qualite"},
            "4": {},
            "d": 3,
        },
        weapon={"fouet": {"allonge": 3}},
        school={"x": {"option_6": "nothing"}},
        Aldo={"weapon": "rapiere!", "ecole": "kelym"},
        Bran={"weapon": {"family": "dual"}},
    )
    places = {each.partition(": ")[0] for each in found}
    assert places == {
        *(f"technique.a.{key}" for key in ("modifer", "effect", "cost.xp", "cost.ci")),
        *(f"technique.b.{key}" for key in ("hook", "needs", "duration", "damage")),
        *(f"technique.c.{key}" for key in ("ecart", "parade", "lost")),
        *("technique.4", "technique.d", "weapon.fouet", "school.x.option_6"),
        *("fighter[1].weapon", "fighter[1].ecole", "fighter[2].weapon.family"),
    }
    hints = ("modifier", "bleeding", "contre_ecart", "rapiere", "kelim")
    assert all(f'did you mean "{each}"' in " ".join(found) for each in hints)


def test_a_price_on_every_option_leaves_him_one():
    dear = {"cost": {"cl": 9}}
    ids = ("offensive", "defensive", "mouvement", "feinte", "perforation")
    staged = stage(technique=dict.fromkeys(ids, dear))
    staged.run(passe(2, 2, 20, 20)).expect("exchange=1 Aldo.cl=0")


def any_value(rng, field):
    if rng.random() < 0.01:
        return rng.choice(("none", "$qualite", "-$corne_damage", [], {}, 1.5, -1, ""))
    if field.kind == "custom":
        return {rng.choice(("ci", "cs", "ca", "cl", "sante", "fatigue")): rng.randint(0, 2)}
    if field.choices:
        return rng.choice(field.choices)
    usual = {"int": rng.randint(max(field.low, -3), 3), "bool": rng.random() < 0.5, "dice": "1d4"}
    return usual.get(field.kind, "words")


@pytest.mark.parametrize("seed", range(40))
def test_any_rules_are_either_refused_or_playable(seed):
    rng, tables = random.Random(seed), {}
    changed = {
        "technique": ("offensive", "defensive", "mouvement", "feinte", "perforation", "sans-nom"),
        "effect": ("bleeding", "held", "disarmed"),
        "family": ("estoc", "empoignade"),
        "school": ("sans-nom",),
    }
    for kind, ids in changed.items():
        fields = fields_of(kind, built_in())
        partners = [each for each in fields if each.key in ("effect", "second", "target_modifier")]
        tables[kind] = {
            key: {each.key: any_value(rng, each) for each in (*rng.sample(fields, 4), *partners)}
            for key in rng.sample(ids, 1 + len(ids) // 3)
        }
    table = encounter_table("nightprowler", BASE | {"ecole": "sans-nom"}, Cade={}, **tables)
    try:
        staged = Staged(table, live=True, seed=seed)
    except Faults as refusal:
        assert all(each.place.key for each in refusal.faults)
        return
    assert "{" not in "".join(c.text for r in staged.session.rules().values() for c in r.clauses)
    odds = staged.session.game.odds(staged.state, staged["Aldo"], staged["Bran"])
    assert all(0 <= cell.a_hits <= 1 for cell in odds.values())
    play_at_random(staged, rng, actions=50)
