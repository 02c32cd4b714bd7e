"""What the people at the table are asked and shown."""

import pytest

from tests.nightprowler.stage import stage
from tracker.library.encounters import load_encounter
from tracker.library.library import Library
from tracker.reading.toml import read_toml
from tracker.session.report import report
from tracker.session.views import GM, TABLE, Seat
from tracker.systems.nightprowler import Nightprowler

PLAYER = {"player": True, "weapon": "rapière"}
FOLDER = Nightprowler.folder()


def picked(*options, **changes):
    staged = stage(live=True, **changes)
    for fighter_id, option in zip(staged.state.fighters, options, strict=True):
        staged.play.pick(fighter_id, str(option))
    return staged


def question(staged):
    return staged.session.view().question


def offers(staged):
    return [(staged.state.fighters[e.fighter].name, e.key) for e in question(staged).choices]


def test_a_plain_duel_asks_only_for_the_players_dice():
    staged = picked(1, 1, Aldo=PLAYER, Bran={"competence": 0})
    assert question(staged).prompt == "Offensive against Bran, 12 or less"
    staged.play.dice([9])
    assert (question(staged).kind, question(staged).high) == ("die", 6)
    staged.play.dice([5])
    staged.expect("Bran.sante=13 exchange=1")


def test_reactions_come_first_and_the_fewest_ci_speak_first():
    wounded = {"current": {"sante": 6}}
    staged = stage(live=True, Aldo={"ci": 5}, Bran=wounded, Cade={}, Dora={"ci": 3})
    for name, option in (("Aldo", 1), ("Bran", 2), ("Cade", 2), ("Dora", 1)):
        staged.play.pick(staged[name].id, str(option))
    assert offers(staged) == [
        *(("Dora", "react:defensive"), ("Dora", "react:mouvement")),
        *(("Aldo", "react:defensive"), ("Aldo", "react:mouvement")),
        *(("Bran", "use:mordant"), ("Bran", "use:coup-bas"), ("Cade", "use:coup-bas")),
    ]
    staged.play.choose(staged["Aldo"].id, "react:mouvement")
    assert not any(key.startswith("react") for _, key in offers(staged))


def test_a_spend_is_declared_first_and_paid_with_the_costs():
    staged = picked(5, 3, Aldo=PLAYER | {"current": {"sante": 6}})
    staged.play.choose("f1", "use:mordant")
    staged.expect("Aldo.cs=2").play.decline()
    staged.expect("Aldo.cs=0 Aldo.ci=1")


def test_a_reaction_takes_back_the_parade_against_what_it_gave_up():
    staged = picked(4, 2, Aldo={"weapon": "dague", "ci": 3}, Bran={"weapon": "dague"})
    staged.play.choose("f2", "use:parade")
    staged.play.choose("f1", "react:offensive")
    staged.play.decline()
    staged.expect("Aldo.ci=2 Bran.ci=2 exchange=1")


def test_a_bluff_declared_before_the_picks_costs_no_other_key():
    staged = stage(live=True, Aldo=PLAYER, Bran={"competence": 0}).run("bluff Aldo")
    assert (staged.log(GM), staged.log(TABLE)) == ("Aldo has something in mind.", "")
    staged.play.pick("f1", "1")
    staged.play.pick("f2", "1")
    staged.play.dice([9])
    staged.play.dice([2])
    assert "Aldo wins the Bluff" in staged.log()


def test_undoing_the_passe_takes_its_bluff_back():
    staged = stage().run("bluff Aldo; pick Aldo 1; pick Bran 1; dice Aldo 9; dice Bran 3; resolve")
    assert staged.run("undo").state.waiting == ()


def test_a_lost_technique_takes_three_defaults_from_the_gm_alone():
    staged = picked(6, 1, Aldo=PLAYER | {"ecole": "kelim"})
    for _ in range(3):
        assert staged.session.view(Seat(fighter="f1")).question is None
        staged.play.decline()
    assert question(staged).kind == "die"


def test_the_gm_can_change_weapon_and_target_between_the_dice():
    staged = picked(5, 1, 1, Aldo=PLAYER, Bran={"competence": 0}, Cade={"competence": 0})
    staged.play.decline()
    staged.play.dice([9])
    staged.run("weapon Aldo masse; force target Aldo Cade; remove Bran")
    staged.play.dice([6])
    staged.expect("Cade.sante=12 Bran.sante=18 exchange=1")


def test_a_result_is_one_short_line_with_its_arithmetic_behind_it():
    staged = stage(Aldo={"current": {"sante": 12}}, Bran={"armour": 1})
    staged.run("pick Aldo 5; pick Bran 2; dice Aldo 5; dice Bran 13; resolve")
    (line,) = (each for each in staged.session.log().lines() if each.kind in ("hit", "miss"))
    assert line.text == "Aldo hits Bran for 3 (18→15), bleeding · 5≤5, 13>12, écart 5"
    assert "12 − 5 Défensive − 2 wounds = 5" in line.details[0]
    assert line.details[-1] == "Damage: 4 − 1 armour = 3."
    assert {"perforation", "defensive", "wounds"} <= set(line.rules)


def test_players_never_read_an_npcs_numbers():
    npc = {"competence": 37, "sante": 91, "armour": 23}
    staged = stage(Aldo={"player": True, "damage_bonus": 26}, Bran=npc)
    staged.run("pick Aldo 1; pick Bran 1; dice Aldo 9; dice Bran 2; resolve")
    secrets = ("37", "91", "84", "23")
    assert all(each in staged.log(GM) for each in secrets)
    assert not any(each in staged.log(TABLE) for each in secrets)


@pytest.mark.parametrize("option", ["2", "3", "4", "5", "6"])
def test_fights_that_differ_only_in_a_sealed_pick_look_the_same(option):
    def outside(pick):
        staged = stage(live=True, Aldo=PLAYER, Bran={"weapon": "lance", "ecole": "kelim"})
        staged.run("pair Aldo Bran close").play.pick("f2", pick)
        session, seats = staged.session, (GM, TABLE, Seat(fighter="f1"))
        seen = [(session.view(s), session.sheet("f2", s), staged.log(s)) for s in seats]
        return seen, report(staged.state), session.undo()

    assert outside(option) == outside("1")


def test_the_cards_show_the_avantage_and_who_reacts_when():
    staged = stage(Aldo={"ci": 4, "weapon": "dague"}, Cade={"weapon": "arc"}, Dora={"ci": 3})
    rows = staged.session.view().fighters
    assert [row.initiative[-1].text for row in rows] == ["2▲", "▼", "", "1"]
    assert [row.flags for row in rows] == [("out of reach",), (), ("18 m",), ("18 m",)]
    assert [(cell.style, cell.value) for cell in rows[0].initiative[:2]] == [
        ("pips", 4),
        ("pips", 2),
    ]


def test_equipment_is_a_reminder_and_not_a_condition():
    staged = stage(Aldo={"ecole": "madarale"})
    assert "Main sûre needs a main-gauche." in staged.session.sheet("f1").details
    staged.run("pick Aldo 6; pick Bran 1; dice Aldo 20; dice Bran 20; resolve")
    assert "Main sûre needs a main-gauche." in staged.log()


def test_crasse_is_logged_and_counted():
    staged = stage(Aldo={"crasse": 1}).run("crasse Aldo the blade snaps")
    assert "Crasse for Aldo (2/5): the blade snaps" in staged.log()


def test_every_option_effect_and_setting_has_its_rule():
    game = stage().session.game
    book = game.rulebook()
    assert {*game.catalogue.techniques, *game.catalogue.effects} <= set(book)
    named = {key for rule in book.values() for clause in rule.clauses for key in clause.settings}
    assert named == set(game.settings)


@pytest.mark.parametrize("file", sorted(FOLDER.glob("examples/*.toml")), ids=lambda e: e.stem)
def test_an_example_has_no_fault(file, tmp_path):
    assert len(load_encounter(file, tmp_path).fighters) >= 2


def test_the_whole_bestiary_can_join_a_fight(tmp_path):
    files = (read_toml(each) for each in FOLDER.glob("bestiary/*.toml"))
    names = [fighter["name"] for top in files for fighter in top.data["fighter"]]
    assert "Milicien" in names
    for name in names:
        library = Library(tmp_path)
        table = library.fighter(library.shelf("nightprowler").game, name)
        assert stage(Cade=table | {"side": "Guet"})[name].fighting


def test_reinforcements_do_not_overturn_a_hit_whose_damage_is_being_rolled():
    staged = stage(live=True, Aldo=PLAYER).run("dice Bran 13")
    for fighter_id in ("f1", "f2"):
        staged.play.pick(fighter_id, "1")
    staged.play.dice([9])
    staged.run("add Bran")
    assert staged["Bran 2"].target == "f1"
    staged.play.dice([5])
    staged.expect("Aldo.sante=18 Bran.sante=13 exchange=1")
    assert staged.session.game.scene(staged.state).numbers(staged["Bran"], staged["Aldo"]) == 2


def test_the_sheet_names_a_weapons_family_once():
    session = stage(Aldo=PLAYER).session
    assert session.sheet("f1").details[1].startswith("rapière (estoc) · ")
    assert session.sheet("f2").details[1].startswith("estoc · ")


def test_a_lost_technique_says_that_its_cost_is_unknown():
    staged = stage(live=True, Aldo={"weapon": "poings"}, Bran={"weapon": "poings"})
    assert question(staged).choices[4].cost == "the GM decides"


def test_cercles_that_come_back_are_told_to_the_table():
    idle = "pick Aldo 2; pick Bran 2; dice Aldo 20; dice Bran 20; resolve"
    staged = stage(rules={"cercles_back_every": 2}).run(f"set Aldo cl 0; {idle}")
    assert "comes back" not in staged.log()
    staged.run(idle).expect("Aldo.cl=1")
    assert "One of each spent Cercle comes back: Aldo." in staged.log(TABLE)


def test_a_shooter_who_starts_among_several_foes_is_overrun_once():
    staged = stage(Aldo={"weapon": "arc", "distance": 0}, Bran={"count": 2})
    assert staged.log().count("must fight bare-handed") == 1
