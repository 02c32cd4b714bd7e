"""WHO and AMOUNT, in a plugged-in game that knows nothing of them."""

import pytest

from tests.support.brawl import ROUND, at_the_table, brawl
from tests.support.staging import stage
from tracker.i18n import explain
from tracker.session.views import TABLE

GUARDS = {"name": "Garde", "count": 3}


def hurt(staged):
    return [each.name for each in staged.state.fighters.values() if each.tracks["life"] < 10]


@pytest.mark.parametrize(
    ("who", "names"),
    [
        ("Guet", ["Bran", "Garde 1", "Garde 2", "Garde 3"]),
        ("garde", ["Garde 1", "Garde 2", "Garde 3"]),
        ("Aldo,garde-2", ["Aldo", "Garde 2"]),
        ("Aldo, Bran", ["Aldo", "Bran"]),
        ('Aldo,"Garde 3"', ["Aldo", "Garde 3"]),
        ("les-chats", ["Dora, fille"]),
        ('"Dora, fille"', ["Dora, fille"]),
        ('"Dora, fille",Bran', ["Bran", "Dora, fille"]),
    ],
)
def test_who_is_a_name_a_side_a_shared_name_or_a_list(who, names):
    staged = brawl(Cade=GUARDS, Dora={"name": "Dora, fille", "side": "Les Chats"})
    assert hurt(staged.run(f"damage {who} 1")) == names


def test_one_who_is_named_twice_is_hurt_once():
    brawl().run("damage Bran,Guet 3").expect("Bran.life=7")


def test_a_whole_name_comes_before_a_side_and_a_side_before_a_shared_name():
    assert hurt(brawl(Cade={"name": "Guet"}).run("damage Guet 1")) == ["Guet"]
    staged = brawl(Cade={"name": "Voleurs", "count": 2})
    assert hurt(staged.run("damage Voleurs 1")) == ["Aldo"]


def test_a_side_leaves_out_the_hidden_and_the_gone_unless_they_are_named():
    staged = brawl(Cade=GUARDS).run("hide garde-1; flee garde-2; damage Guet 1")
    assert hurt(staged) == ["Bran", "Garde 3"]
    assert "Garde 1" in hurt(staged.run("damage garde-1 1"))


def test_the_released_commands_on_a_side_still_take_its_hidden():
    staged = brawl(Cade={"hidden": True}).run("autopilot Guet brute; rolls guet typed")
    assert (staged["Cade"].autopilot, staged["Cade"].types_dice) == ("brute", True)


def test_a_side_that_flees_leaves_its_hidden_in_place():
    brawl(Cade={"hidden": True}).run("flee Guet").expect("Bran.fate=fled Cade.status=active")


@pytest.mark.parametrize(
    "line",
    [
        "damage Guet 2",
        "heal Guet 1",
        "set Guet life 5",
        "adjust Guet life -1",
        "effect Guet soaked 2 mod=-1",
        "mod Guet -1",
        "busy Guet",
        "counter Guet bolts 3",
        "rest Guet",
        "surrender Guet",
        "flee Guet",
        "remove Guet",
        "status Guet down",
        "side Guet Pirates",
        "edit Guet skill=2",
        "alias Guet Ombre",
        "hide Guet",
        "absent Guet",
        "target Guet Dora",
        "test Guet skill",
        "ambush Guet",
        "order Guet",
    ],
)
def test_a_command_on_a_group_is_one_action_one_line_and_one_undo(line):
    staged = brawl(Cade=GUARDS, Dora={}, may_roll=True)
    before, session = staged.state, staged.session
    staged.run(line)
    assert (len(session.timeline.actions), len(session.log())) == (2, 1)
    assert all(name in staged.log() for name in ("Bran", "Garde 1", "Garde 3"))
    assert staged.reloaded().state == staged.state
    assert staged.run("undo").state == before


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("status Cade dead; surrender Bran,Cade", "Cade is not in the fight"),
        (
            f"remove Cade; {ROUND.replace('Bran punch', 'Bran guard').replace('dice Bran 2;', '')};"
            "status Cade active; pick Cade,Bran guard",
            "Bran cannot pick Guard",
        ),
        ("counter Cade gold 9999; counter Guet gold +1", "Cade: a number goes up to"),
        ("damage Bran,Cadde 1", 'did you mean "Cade"'),
        ("flee Guet; damage Guet 1", "stands for nobody"),
        ("damage them 1", "after then or else"),
    ],
)
def test_a_command_that_fails_for_one_changes_nothing_and_names_that_one(script, words):
    assert words in explain(brawl(Cade={}).refuses(script))


@pytest.mark.parametrize(
    ("amount", "left"),
    [
        ("5", 5),
        ("3+2", 5),
        ("3 + 2", 5),
        ("2d1+1", 7),
        ("2d1*2", 6),
        ("(1d1+1)x3", 4),
        ("1d1-1", 10),
    ],
)
def test_an_amount_is_a_number_a_sum_or_dice(amount, left):
    brawl(may_roll=True).run(f"damage Bran {amount}").expect(f"Bran.life={left}")


@pytest.mark.parametrize("amount", ["-1", "2-5", "three", "2d", "1d6*1d6", "9999+1", "(2", "d0"])
def test_what_is_no_amount_is_refused(amount):
    brawl(may_roll=True).refuses(f"damage Bran {amount}")


def test_a_track_that_one_of_a_group_lacks_names_that_one():
    staged = stage("solomon-kane", {}, Cade={"resistance": 8})
    assert explain(staged.refuses("set Guet destin 1")).startswith("Cade: unknown track")


def test_dice_are_rolled_once_for_all_and_undo_is_no_reroll():
    staged = brawl(Bran={"life": 200}, Cade={"life": 200}, may_roll=True).run("damage Guet d%")
    left = staged["Bran"].tracks["life"]
    assert 100 <= left == staged["Cade"].tracks["life"] < 200
    assert staged.run("undo; damage Guet d%")["Bran"].tracks["life"] == left


def test_dice_that_never_reach_zero_do_not_heal():
    staged = brawl(may_roll=True).run("set Bran life 5")
    for _ in range(8):
        before = staged["Bran"].tracks["life"]
        assert staged.run("damage Bran 1d20-19")["Bran"].tracks["life"] <= before


def test_no_roll_forbids_the_gms_own_dice():
    assert "--no-roll" in explain(brawl().refuses("damage Bran 1d6"))


def test_dice_by_a_fighter_are_asked_of_the_player_and_leave_other_answers_waiting():
    staged = at_the_table().run("damage Bran 2d6 by=Aldo why=pot à feu")
    assert staged.session.view().question.prompt == "pot à feu (2d6)"
    staged.play.dice([3, 4])
    assert "Aldo deals 7 damage to Bran (Life 10 → 3): pot à feu." in staged.log()
    script = brawl().run("dice Aldo 1 4; dice Bran 2; damage Bran 1d6 by=Aldo")
    script.run("pick Aldo 1; pick Bran 1; resolve").expect("Bran.life=5 Aldo.life=8")


def test_players_can_tell_a_foes_damage_from_its_healing():
    staged = at_the_table().run("damage Bran 4; heal Bran 2; set Bran life 1; adjust Bran life 1")
    assert staged.log(TABLE).splitlines() == [
        "GM: 4 damage to Bran.",
        "GM: 2 healed on Bran.",
        "GM: Bran loses Life.",
        "GM: Bran gains Life.",
    ]


def test_a_hidden_member_of_a_list_does_not_take_the_line_from_the_players():
    staged = at_the_table(Cade={"hidden": True}).run("damage Bran,Cade 1")
    assert staged.log(TABLE) == "GM: 1 damage to Bran."
