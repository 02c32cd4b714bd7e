import pytest

from tests.support.brawl import ROUND, brawl
from tests.support.staging import Staged
from tracker.i18n import explain
from tracker.model.errors import BadInput, Place, Refused
from tracker.model.text import msg
from tracker.session.session import Services

QUIET = "force pick Aldo guard; force pick Bran guard; resolve"


@pytest.mark.parametrize(
    ("script", "facts"),
    [
        ("adjust Bran life -99", "Bran.life=0 Bran.status=down over=true"),
        ("set Bran life 0; heal Bran 2", "Bran.life=2 Bran.status=active over=false"),
        ("status Bran dead; heal Bran 2", "Bran.status=dead"),
        ("damage Bran 2; adjust Bran life +9", "Bran.life=10"),
        ("force adjust Bran life +9", "Bran.life=19"),
        ("set Bran life 15", "Bran.life=15"),
        ("adjust Bran luck +1", "Bran.luck=3"),
        ("set Bran luck 0; damage Bran 1; rest Guet", "Bran.luck=2 Bran.life=9"),
        ("flee Guet", "Bran.status=gone over=true"),
        ("remove Bran; status Bran active", "Bran.status=active Aldo.target=Bran"),
        ("damage Bran 3; edit Bran life=20", "Bran.life=17"),
        ("damage Bran 3; edit Bran life 2", "Bran.life=0 Bran.status=down"),
        (f"edit Aldo skill=2; {ROUND}", "Bran.life=4"),
        (f"mod Aldo +1; {ROUND}; {ROUND}", "Bran.life=1"),
        (f"mod Aldo -1 2; mod Aldo -1; {ROUND}; {ROUND}", "Bran.life=5"),
        (f"mod Aldo +3 5; clear Aldo mods; {ROUND}", "Bran.life=6"),
        (f"effect Bran soaked 2; {QUIET}", "Bran+soaked"),
        (f"effect Bran soaked 2; {QUIET}; {QUIET}", "Bran-soaked"),
        (f"effect Bran soaked; {QUIET}; {QUIET}", "Bran+soaked"),
        ("effect Bran Trempé; clear Bran trempe", "Bran-trempé"),
        ("rename Bran Brandon", "Brandon.life=10 Aldo.target=Brandon"),
        ("end", "ended=true over=false"),
    ],
)
def test_the_gm_has_the_last_word_and_can_take_it_back(script, facts):
    staged = brawl(Bran={"luck": 2})
    start = staged.state
    staged.run(script).expect(facts)
    while len(staged.session.timeline.moments) > 1:
        staged.run("undo")
    assert staged.state == start


def test_a_forced_pick_is_logged_at_the_reveal_and_not_before():
    staged = brawl()
    assert isinstance(staged.refuses(f"{QUIET}; pick Aldo guard"), Refused)
    log = staged.log()
    assert staged.run("force pick Aldo guard; pick Bran 1; dice Bran 1").log() == log
    assert "GM's ruling: Aldo takes Guard. (not twice running)" in staged.run("resolve").log()


def test_the_nth_fighter_takes_the_nth_foe_wrapping_round():
    staged = brawl(Bran={"count": 3}, Dora={})
    targets = [staged.state.target_of(each).name for each in staged.state.fighting]
    assert targets == ["Bran 1", "Aldo", "Dora", "Aldo", "Bran 2"]


def test_a_lost_target_gives_way_to_the_first_foe_who_is_on_him():
    staged = brawl(Bran={"count": 3}, Dora={}).run("remove bran-1")
    assert staged.state.target_of(staged["Aldo"]).name == "Bran 3"


def test_reinforcements_go_on_counting_and_nobody_is_renamed():
    staged = brawl(Bran={"name": "Milicien", "count": 2, "life": 4})
    staged.run("remove milicien-2; add milicien; add Milicien count=2 life=5")
    lives = {each.name: each.tracks["life"] for each in staged.state.foes(staged["Aldo"])}
    assert lives == {"Milicien 1": 4, "Milicien 3": 4, "Milicien 4": 5, "Milicien 5": 5}


def test_reinforcements_come_from_the_library_or_are_typed_in():
    library = Services(bestiary=lambda _, name: {"life": 30} if name == "Ogre" else None)
    staged = brawl(services=library, Aldo={"player": True}).run("add Ogre; add Rat life=1")
    staged.expect("Ogre.life=30 Ogre.side=Guet Ogre.target=Aldo Rat.life=1")
    assert 'did you mean "life"' in explain(staged.refuses("add Chat lif=1"))


def test_a_turncoat_and_his_old_foes_find_new_targets():
    staged = brawl(Cade={}).run("side Bran voleurs")
    staged.expect("Bran.side=Voleurs Bran.target=Cade Aldo.target=Cade")


def test_a_hidden_foe_takes_no_part_until_he_appears():
    staged = brawl(Cade={"hidden": True}).run(f"{ROUND}; remove Bran").expect("over=false")
    assert "no foe has appeared" in explain(staged.refuses("resolve"))
    staged.run("appear Guet").expect("Cade.target=Aldo Aldo.target=Cade")


def test_the_dice_roller_adds_up_its_faces():
    assert brawl(may_roll=True).run("roll 3D1 − 1d1 + 4").log() == "Roll 3d1-1d1+4: 6 (1, 1, 1, 1)"


def test_a_fight_with_nobody_in_it_is_not_an_error():
    staged = Staged({"system": "brawl"}).expect("over=true")
    assert staged.session.view().phase == "halted"
    staged.run("add Ana side=A; add Bob side=B").expect("over=false Ana.target=Bob")


def test_a_library_that_cannot_be_written_to_does_not_stop_a_ruling():
    def remember(system, path, value):
        raise BadInput(msg("the disk is full"), Place("rules.toml"))

    staged = brawl(services=Services(remember=remember))
    fight = staged.session.begin()
    fight.remember(("settings", "guard"), 1)
    staged.session.commit(fight, "command", msg("a ruling"))
    assert staged.session.game.settings["guard"] == 1
    assert staged.log() == "rules.toml: the disk is full"


def test_copies_of_a_lone_fighter_are_numbered_after_him():
    everyone = brawl().run("add Bran count=2").state.fighters.values()
    assert [each.name for each in everyone] == ["Aldo", "Bran", "Bran 2", "Bran 3"]
