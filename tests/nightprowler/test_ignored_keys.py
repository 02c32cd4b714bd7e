"""Every key of a rule file changes play, or `passe check` says that it cannot."""

import random
from contextlib import suppress

import pytest
from msgspec import json

from tests.nightprowler.stage import BASE, stage
from tests.support.staging import encounter_table
from tracker.cli.entry import exit_status
from tracker.engine.encounter import read_encounter
from tracker.i18n import explain
from tracker.model.errors import BadInput
from tracker.model.facts import Said
from tracker.reading.section import Section
from tracker.systems.nightprowler.rules.catalogue import SPENDS
from tracker.systems.nightprowler.rules.files import TABLES, built_in
from tracker.systems.nightprowler.rules.keys import fields_of

HITS = {"effect": "x"}
SECOND = {"second": "always"}
# By kind and key: a value, and the other keys that it needs in its table.
TRIALS = {
    "technique": {
        "label": ("Botte", {}),
        "reminder": ("a cloak", {}),
        "cost": ({"cl": 1}, {}),
        "first_cost": ({"cl": 1}, {}),
        "lost": (True, {}),
        "reaction": (True, {}),
        "reaction_cost": (2, {"reaction": True}),
        "ignores_armour": (True, {}),
        "lands_first": (True, SECOND),
        "reaches": (True, {}),
        "metres": (18, {}),
        "modifier": (-2, {}),
        "target_modifier": (-2, {}),
        "parade": (1, {"target_modifier": -2}),
        "opponents_modifier": (-2, {}),
        "feint": (-2, {}),
        "ecart": (9, {}),
        "qualite": (3, {}),
        "opening": (3, {}),
        "repeat": (2, {"damage": 1}),
        "multiplier": (2, {}),
        "damage": ("1d4", {}),
        "needs": (["first-passe"], {}),
        "kind": ("move", {}),
        "deals": ("fatigue", {}),
        "effect": ("x", {}),
        "effect_on": ("self", HITS),
        "duration": (1, HITS),
        "becomes": ("feinte", HITS),
        "second": ("always", {}),
        "second_modifier": (0, SECOND),
        "second_damage": (2, SECOND),
        "second_parade": (2, SECOND),
        "pay_on_second": (True, {"second": "on-win", "cost": {"cl": 45}}),
        "hook": ("drain", {}),
    },
    "family": {
        "label": ("Fouets", {}),
        "allonge": (3, {}),
        "damage": (2, {}),
        "ranged": (True, {}),
        "bare": (True, {}),
        "deals": ("fatigue", {"damage": 2}),
        **dict.fromkeys(("option_4", "option_5"), ("percee", {})),
        **dict.fromkeys(("hammer", "spike", "light"), ("percee", {})),
    },
    "weapon": {
        "label": ("Fouet", {}),
        "family": ("masses", {}),
        "allonge": (3, {}),
        "damage": (2, {}),
        "back": ("spike", {"family": "haches"}),
        "light": (True, {"family": "fleaux"}),
        **dict.fromkeys(("option_4", "option_5"), ("percee", {})),
        "aliases": (["whip"], {}),
    },
    "school": {
        "label": ("École du Chat", {}),
        "option_6": ("percee", {}),
        "bluff_second": (True, {}),
        "ruse_effect": ("x", {}),
    },
    "effect": {
        "label": ("Vertige", {}),
        "modifier": (-2, {}),
        "attack_modifier": (-2, {}),
        "sante": (1, {}),
        "fatigue": (1, {}),
        "duration": (1, {}),
        "until_mouvement": (True, {}),
        "stacks": (True, {"sante": 1}),
        "vista": (True, {"modifier": -2}),
    },
}
FOES = ({"armour": 1}, {"weapon": "pique"}, {"weapon": "arc"}, {"sante": 6}, {"sante": 30})
ANSWERS = ("use Bran vista", "use Bran parade", "use Aldo x 2", "react Aldo x")
ANSWERS += ("use Aldo bluff", "use Aldo ruse; use Aldo x")


def tables_with(kind, key, table):
    """Aldo's weapon, school and option 6 are all "x", and a hit with it gives the effect "x"."""
    tables = {
        "technique": {"x": HITS if kind == "effect" else {}, "feinte": {}},
        "family": {"x": {"allonge": 2 * (key != "ranged")}},
        "weapon": {"x": {"family": "estoc"}},
        "school": {"x": {"option_6": "x"}},
        "effect": {"x": {}},
    }
    tables[kind]["x"] = tables[kind]["x"] | table
    if kind == "family":
        tables["weapon"]["x"] = {"family": "x"}
        if key in ("hammer", "spike", "light"):
            tables["family"]["x"].setdefault(key, "feinte")
            tables["weapon"]["x"] |= {"light": True} if key == "light" else {"back": key}
    return tables


def story(tables, foe):
    """All that a GM would see of a seeded fight under these tables, a Passe at a time."""
    aldo = {"weapon": "x", "ecole": "x", "sante": 999, "fatigue": 999, "ci": 90, "cl": 90}
    bran = {"sante": 999, "fatigue": 999, "ci": 60, "cl": 60} | foe
    staged = stage(may_roll=True, Aldo=aldo, Bran=bran, **tables)
    rng, session = random.Random(1), staged.session
    yield [(each.choices, each.labels) for each in session.game.fields()]
    yield [each.label for each in session.game.catalogue.families.values()]
    with suppress(BadInput):
        staged.run("weapon Bran whip; undo")
        yield "a whip"
    for turn in range(60):
        yield session.game.options(staged.state, staged["Aldo"])
        picks = (3, rng.choice("66631")), (2, rng.choice("1123"))
        for name, options in zip(("Aldo", "Bran"), picks, strict=True):
            for option in options:
                with suppress(BadInput):
                    session.execute(f"pick {name} {option}")
        try:
            staged.run(f"{ANSWERS[turn % len(ANSWERS)]}; resolve")
        except BadInput:  # the rules did not ask for that answer
            while staged.state.waiting:
                session.undo()
            staged.run("resolve")
        yield [each for each in session.timeline.actions[-1].facts if isinstance(each, Said)]
        if staged.state.over:
            return


def test_every_key_has_its_trial():
    keys = {kind: {field.key for field in fields_of(kind, built_in())} for kind in TABLES}
    assert keys == {kind: set(trials) for kind, trials in TRIALS.items()}


@pytest.mark.parametrize(("kind", "key"), [(kind, key) for kind in TRIALS for key in TRIALS[kind]])
def test_the_key_changes_what_the_gm_sees(kind, key):
    value, others = TRIALS[kind][key]
    tables = [tables_with(kind, key, each) for each in (others, others | {key: value})]
    stories = (zip(*(story(each, foe) for each in tables), strict=False) for foe in FOES)
    assert any(without != with_it for pairs in stories for without, with_it in pairs)


def test_the_same_tables_give_the_same_story():
    one, other = (list(story(tables_with("effect", "", {}), FOES[0])) for _ in range(2))
    assert one == other


def ignored(**tables):
    top = Section(encounter_table("nightprowler", BASE, **tables))
    read_encounter(top)
    return [each.place.key for each in top.source.ignored]


@pytest.mark.parametrize(
    ("path", "table"),
    [
        ("technique.mouvement.damage", {"damage": 2}),
        ("technique.mouvement.deals", {"deals": "sante"}),
        ("technique.mouvement.reaches", {"reaches": True}),
        ("technique.defensive.ecart", {"ecart": 3}),
        ("technique.defensive.metres", {"metres": 3}),
        ("technique.destruction.multiplier", {"multiplier": 2}),
        ("technique.desarmer.feint", {"feint": -2}),
        ("technique.feinte.repeat", {"repeat": 2}),
        ("technique.feinte.reaction_cost", {"reaction_cost": 2}),
        ("technique.feinte.second_modifier", {"second_modifier": 0}),
        ("technique.feinte.parade", {"parade": 1, "target_modifier": 0}),
        ("technique.charge.second_parade", {"second": "always", "second_parade": 2}),
        ("technique.perforation.duration", {"effect": "none", "duration": 2}),
        ("technique.agripper.becomes", {"effect_on": "self", "becomes": "feinte"}),
        ("technique.hast-5.cost", {"lost": True, "cost": {"ci": 1}}),
        ("technique.attaque-surprise.cost", {"cost": {"ci": 2}, "first_cost": {}}),
        ("technique.coup-bas.ecart", {"cost": {"cl": 1}, "ecart": 5}),
        ("technique.vista.label", {"label": "Coup d'oeil"}),
        ("technique.parade", {"cost": {"ci": 2}}),
        ("technique.perforaton", {"ecart": 3}),
        ("technique.botte-secrete", {"damage": 3}),
        ("family.dual.damage", {"damage": 3}),
        ("family.tir.allonge", {"allonge": 3}),
        ("weapon.arc.allonge", {"allonge": 3}),
        ("weapon.hache.back", {"back": "spike", "option_4": "feinte"}),
        ("weapon.nunchaku.light", {"light": True, "option_5": "feinte"}),
        ("weapon.sabre.aliases", {"aliases": ["dague"]}),
        ("effect.entangled.stacks", {"stacks": True}),
        ("effect.bleeding.vista", {"vista": True}),
    ],
)
def test_a_key_that_can_have_no_effect_is_named(path, table):
    kind, name, *_ = path.split(".")
    assert ignored(**{kind: {name: table}}) == [path]


@pytest.mark.parametrize(
    ("key", "rules", "technique"),
    [
        ("coup_bas_ecart", {"coup_bas_ecart": 5, "coup_bas_needs": "success"}, {}),
        ("coup_bas_cercle", {"coup_bas_cercle": "ca"}, {}),
        ("coup_bas_cost", {"coup_bas_cost": 2}, {"coup-bas": {"cost": {"cl": 1}}}),
        ("vista_cost", {"vista_cost": 2}, {"vista": {"cost": {"ca": 1}}}),
        ("desarmer_cost", {"desarmer_cost": 1}, {"desarmer": {"cost": {"ci": 1}}}),
    ],
)
def test_a_setting_that_something_else_overrules_is_named(key, rules, technique):
    assert ignored(rules=rules, technique=technique) == [f"rules.{key}"]


def test_an_encounter_may_overrule_a_setting_of_the_library_or_of_a_preset():
    rules = {"vista_cost": 2, "charge_cost": 3, "coup_bas_cercle": "ca"}
    library = Section({"rules": rules, "technique": {"charge": {"modifier": 1}}})
    costs = {each: {"cost": {"ca": 1}} for each in ("vista", "charge")}
    tables = {"rules": {"preset": "brisk", "coup_bas_cost": 0}, "technique": costs}
    top = Section(encounter_table("nightprowler", BASE, **tables))
    read_encounter(top, [library])
    assert (library.source.ignored, top.source.ignored) == ([], [])


CERCLE = {"coup_bas_cercle": "ca"}
PRICED = {"coup-bas": {"cost": {"cl": 1}}}
CHARGE = {"charge": {"cost": {"cs": "$charge_cost", "ci": 1}}}


@pytest.mark.parametrize(
    ("library", "own", "faults", "warnings"),
    [
        ({"rules": CERCLE}, {}, 0, 1),
        ({"rules": CERCLE}, {"rules": {"preset": "brisk"}}, 0, 0),
        ({"rules": CERCLE | {"coup_bas_cost": 0}}, {}, 1, 0),
        ({"rules": CERCLE | {"coup_bas_cost": 2}}, {"rules": {"coup_bas_cost": 0}}, 0, 0),
        ({"rules": CERCLE, "technique": PRICED}, {}, 1, 0),
        ({}, {"rules": CERCLE, "technique": PRICED}, 1, 0),
        (
            {"rules": {"charge_cost": 3}, "technique": CHARGE},
            {"technique": {"charge": {"cost": {"ca": 1}}}},
            0,
            0,
        ),
    ],
)
def test_a_setting_is_blamed_once_and_never_for_a_later_file(library, own, faults, warnings):
    files = [Section(library), Section(encounter_table("nightprowler", BASE, **own))]
    read_encounter(files[1], files[:1])
    assert sum(len(each.source.ignored) for each in files) == faults
    assert sum(len(each.source.warnings) for each in files) == warnings


def test_a_modifier_on_desarmer_gets_a_warning():
    top = Section(encounter_table("nightprowler", BASE, technique={"desarmer": {"modifier": -5}}))
    read_encounter(top)
    assert [each.place.key for each in top.source.warnings] == ["technique.desarmer.modifier"]


@pytest.mark.parametrize("keys", [{"opponents_modifier": -5}, {"reaches": True}, {"metres": 18}])
def test_a_key_of_melee_on_a_shot_gets_a_warning_until_a_melee_weapon_has_it(keys):
    def warned(**more):
        top = Section(encounter_table("nightprowler", BASE, technique={"tir-vise": keys}, **more))
        read_encounter(top)
        return [each.place.key for each in top.source.warnings]

    assert warned() == [f"technique.tir-vise.{key}" for key in keys]
    assert warned(weapon={"fronde": {"family": "jet", "option_5": "tir-vise"}}) == warned()
    assert warned(family={"estoc": {"option_5": "tir-vise"}}) == []
    assert warned(Aldo={"weapon": {"family": "estoc", "option_5": "tir-vise"}}) == []


def test_our_own_tables_have_no_such_key():
    assert ignored(**json.decode(json.encode(built_in()))) == []


def test_a_technique_of_one_fighters_own_weapon_is_in_use():
    aldo = {"weapon": {"family": "estoc", "option_5": "Botte"}}
    assert ignored(technique={"botte": {"damage": 3}}, Aldo=aldo) == []


@pytest.mark.parametrize("spend", SPENDS)
def test_the_cost_of_a_spend_is_paid(spend):
    staged = stage(may_roll=True, technique={spend: {"cost": {"ca": 2}}})
    staged.run(f"pick Aldo 3; pick Bran 3; force use Aldo {spend}; resolve")
    staged.expect("Aldo.ca=0 Aldo.cs=2 Aldo.cl=2")


def test_check_refuses_it_and_a_fight_starts_with_a_warning(tmp_path, capsys):
    file = tmp_path / "fight.toml"
    fighter = '[[fighter]]\nname = "Aldo"\nside = "A"\ncompetence = 9\n'
    file.write_text(f'system = "nightprowler"\n[technique.mouvement]\ndamage = 2\n{fighter}')
    assert exit_status(["check", str(file)]) == 2
    assert ":3: technique.mouvement.damage: this does nothing" in capsys.readouterr().err
    assert exit_status(["run", str(file)]) == 0
    assert "Warning, technique.mouvement.damage: this does nothing" in capsys.readouterr().out


def test_two_long_weapons_get_a_warning_and_no_fault():
    top = Section(encounter_table("nightprowler", BASE, Aldo={"dual": True}))
    read_encounter(top)
    assert ["Allonge 1" in explain(each) for each in top.source.warnings] == [True]
    assert "Warning, Aldo: two weapons" in stage(Aldo={"dual": True}).log()
    daggers = stage(Aldo={"dual": True, "weapon": "dague"})
    assert "Warning" not in daggers.log()
    assert "Warning, Aldo: two weapons" in daggers.run("weapon Aldo sabre").log()
