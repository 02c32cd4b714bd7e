"""What the views say beyond the numbers: thresholds, option lines, the scene, dice and causes."""

import random

import msgspec
import pytest

from tests.support.random_play import answer_at_random
from tests.support.staging import stage
from tracker.library.encounters import load_encounter
from tracker.library.examples import examples
from tracker.session.bouts import bouts
from tracker.session.play import Play
from tracker.session.result import together
from tracker.session.session import Session, opening
from tracker.session.views import GM, TABLE, Seat

FENCER = {"competence": 14, "weapon": "rapiere"}
PLAYER = {"player": True}


def duel(**changes):
    return stage("nightprowler", FENCER, live=True, **changes)


def revealed(staged, *options):
    """The last pick reveals, and the players are asked for their dice."""
    for fighter, option in zip(staged.state.fighters, options, strict=True):
        staged.play.pick(fighter, option)
    return staged


def row(staged, name, seat=GM):
    return staged.session.view(seat).fighter(staged[name].id)


def test_a_row_shows_the_number_that_would_be_rolled_under():
    staged = duel().run("effect Aldo coup-bas 3")
    skill = row(staged, "Aldo").vitals[0]
    assert (skill.base, skill.text, skill.arithmetic) == ("14", "9", "14 − 5 coup bas = 9")
    assert row(staged, "Bran").vitals[0].base == ""


def test_after_the_reveal_it_counts_the_foes_option():
    staged = revealed(duel(Aldo=PLAYER), "1", "2")
    assert row(staged, "Aldo").vitals[0].text == "9"


def test_a_sealed_pick_changes_no_number():
    one, other = (duel().run(f"pick Aldo {n}").session.view() for n in (1, 2))
    assert one == other


def test_each_option_has_its_line_and_its_number():
    staged = duel().run("effect Aldo coup-bas 3")
    choices = staged.play.options(staged["Aldo"].id).choices
    assert [(each.threshold, each.effect) for each in choices[:5]] == [
        (9, "a win hits"),
        (14, "foes −5 · a contre on écart 10"),
        (14, "a win moves, acts or breaks off"),
        (7, "on a success, Bran has −5 · a win hits"),
        (9, "écart 5 hits, bleeding"),
    ]


def test_a_refusal_says_what_to_do_about_it():
    staged = duel(Bran={"weapon": "arc", "distance": 18})
    attack = staged.play.options(staged["Aldo"].id).choices[0]
    assert attack.remedy == "Bran is 18 m away: pick Mouvement to come nearer."


def test_a_badge_says_what_it_does_and_for_how_long():
    staged = duel().run("effect Aldo coup-bas 3; effect Aldo sable 2 mod=-4; counter Aldo bolts 6")
    assert [(each.label, each.left, each.meaning) for each in row(staged, "Aldo").badges] == [
        ("coup bas", 3, "−5 on attacks. It lasts 3 more exchanges."),
        ("sable −4", 2, "−4 on every roll. It lasts 2 more exchanges."),
        ("bolts 6", None, ""),
    ]
    assert [each.label for each in row(staged, "Aldo", TABLE).badges] == ["coup bas", "sable"]


def test_only_the_gm_sees_a_countdown():
    staged = duel().run("timer 3 the watch")
    assert [(each.label, each.left) for each in staged.session.view().timers] == [("the watch", 3)]
    assert staged.session.view(TABLE).timers == ()


def test_the_scene_gathers_knots_and_names_those_who_are_free():
    staged = duel(Aldo={"weapon": "dague", "target": "Bran"}, Cade={"target": "Aldo"})
    scene, name = staged.session.view().scene, staged.session.view().name
    (knot,) = scene.knots
    assert [(name(e.a), name(e.b), e.mutual, e.kind, e.note) for e in knot.links] == [
        ("Aldo", "Bran", True, "apart", "out of reach"),
        ("Cade", "Aldo", False, "melee", ""),
    ]
    assert list(map(name, scene.free)) == ["Cade"]


def test_dice_show_as_they_land_and_tell_who_won_before_the_damage():
    staged = revealed(duel(Aldo=PLAYER, Bran=PLAYER), "1", "1")
    staged.play.dice([12])
    (bout,) = bouts(staged.session)
    aldo, bran = bout.sides
    assert [(e.faces, e.threshold, e.passed) for e in aldo.throws] == [((12,), 14, True)]
    assert (bran.throws, bran.awaited, bout.winner) == ((), True, "")
    staged.play.dice([5])
    assert "damage" in staged.session.view().question.prompt
    (bout,) = bouts(staged.session)
    assert (bout.winner, bout.verdict) == (staged["Aldo"].id, "écart 7")
    staged.play.dice([3])
    assert [each.faces for each in bouts(staged.session)[0].sides[0].throws] == [(12,), (3,)]


@pytest.mark.parametrize(
    ("aldo", "bran", "winner", "verdict"),
    [("9 4 20", "20 10", "f1", "écart 9"), ("20 9 4", "10 3 20", "", "both hit")],
)
def test_a_second_attack_that_is_fended_off_is_no_hit(aldo, bran, winner, verdict):
    staged = stage("nightprowler", {"competence": 13, "weapon": "dague"})
    staged.run(f"pick Aldo 4; pick Bran 1; dice Aldo {aldo}; dice Bran {bran}; resolve")
    assert [(e.winner, e.verdict) for e in bouts(staged.session)] == [(winner, verdict)]


def test_players_get_neither_an_npcs_threshold_nor_its_damage():
    staged = duel(Aldo=PLAYER).run("pick Aldo 1; pick Bran 1; dice Aldo 20; dice Bran 9 4; resolve")
    (throw,) = bouts(staged.session, TABLE)[0].sides[1].throws
    assert (throw.faces, throw.threshold, throw.passed) == ((9,), None, True)


def test_a_defence_names_the_attacker():
    staged = stage("solomon-kane", {"attaque": 9}, live=True, Aldo=PLAYER)
    revealed(staged.run("dice Bran 1 2"), "attendre", "1")
    assert staged.session.question(Seat(fighter="f1")).cause == "Bran attacks Aldo (Attaque)."


def test_a_die_is_awaited_only_in_the_pair_that_it_answers():
    staged = stage("solomon-kane", {"attaque": 9}, live=True, Aldo=PLAYER, Cade={})
    revealed(staged.run("dice Bran 6 6; dice Cade 1 2"), "attendre", "1", "1")
    awaited = {bout.sides[1].name: bout.sides[0].awaited for bout in bouts(staged.session)}
    assert awaited == {"Bran": False, "Cade": True}


def test_a_test_of_terror_says_so():
    staged = stage("solomon-kane", {}, live=True, Aldo=PLAYER).run("terreur Aldo")
    assert staged.session.question().cause == "Aldo faces terror."


def test_a_result_opens_on_its_dice_and_like_declarations_share_a_line():
    staged = stage("nightprowler", FENCER, Cade={"target": "Aldo"}).run(
        "pick Aldo 1; pick Bran 2; pick Cade 2; use Bran coup-bas; use Cade coup-bas;"
        "dice Aldo 20; dice Bran 20; dice Cade 20; resolve"
    )
    _heading, *lines = staged.session.log().result()
    assert [each.kind for each in lines] == ["miss", "miss", "info", "roll"]
    assert lines[2].text == "Coup bas: Bran and Cade."


def test_numbered_names_are_said_once():
    names = ["Garde 1", "Garde 4", "Garde 5", "Aldo"]
    assert together(names, "en") == "Garde 1, 4, 5 and Aldo"


def test_nobody_is_still_choosing_once_the_fight_is_over():
    assert row(duel().run("status Bran down"), "Aldo").pick == "none"


def test_hidden_foes_are_no_victory():
    staged = duel(Bran={"hidden": True})
    assert staged.session.view(TABLE).notice == "No foe is in sight."
    assert staged.session.view().notice == "No foe is in sight: 1 fighter is still hidden."


def test_a_view_for_players_has_the_alias_alone():
    staged = duel(Aldo=PLAYER).run("alias Bran Silhouette")
    assert (row(staged, "Bran").name, row(staged, "Bran").alias) == ("Bran", "Silhouette")
    assert (row(staged, "Bran", TABLE).name, row(staged, "Bran", TABLE).alias) == ("Silhouette", "")


EXAMPLES = list(examples())


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda each: each.path.stem)
def test_every_option_and_column_of_an_example_explains_itself(example, tmp_path):
    session = Session([opening(load_encounter(example.path, tmp_path), 1)], live=True)
    play, rng = Play(session), random.Random(1)
    for _ in range(80):
        view = session.view()
        if view.phase == "halted":
            break
        assert all(cell.meaning for e in view.fighters for cell in (*e.vitals, *e.initiative))
        if view.question and view.question.kind == "pick":
            assert all(each.effect or each.refusal for each in view.question.choices)
        told = [view, bouts(session), bouts(session, TABLE, "fr"), session.view(TABLE, "fr")]
        assert "{w" not in msgspec.json.encode(told).decode()
        answer_at_random(play, view, rng)
