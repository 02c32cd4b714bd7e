"""The shared commands, played by the rules of each of the three games."""

import pytest

from tests.support.staging import stage
from tracker.analysis.autopilot import Autopilot
from tracker.analysis.grid import odds_grid
from tracker.i18n import explain, render
from tracker.session import previews
from tracker.session.script import parse, spelled
from tracker.session.views import GM

SWORD = {"family": "estoc", "allonge": 2, "damage": 4}
GAMES = {
    "nightprowler": ("sante", {"competence": 12, "sante": 8, "weapon": SWORD}),
    "solomon-kane": ("endurance", {"attaque": 8, "endurance": 8}),
    "simulacres": ("pv", {"melee": 10, "pv": 8, "weapon": {"pv": "F", "ps": "A"}}),
}
every_game = pytest.mark.parametrize("game", GAMES)


def fight(game, **changes):
    return stage(game, GAMES[game][1], **changes)


def throw_of_7(game):
    return "dice Aldo 7" if game == "nightprowler" else "dice Aldo 3 4"


@every_game
def test_a_maximum_that_goes_down_and_back_changes_nothing(game):
    track = GAMES[game][0]
    staged = fight(game).run(f"damage Bran 6; edit Bran {track}=4")
    assert staged["Bran"].status != "active"
    staged.run(f"edit Bran {track}=8").expect(f"Bran.{track}=2 Bran.status=active")


def test_a_higher_maximum_does_not_raise_one_who_was_killed():
    fight("simulacres").run("damage Bran 8; edit Bran pv=12").expect("Bran.status=dead")


@every_game
def test_a_modifier_can_be_dice(game):
    staged, line = fight(game, may_roll=True), "test Aldo 6 +2d2 then damage Bran 1"
    assert "+ 3 (2d2)" in previews.outcome(staged.session, line)
    commands = staged.session.commands
    again = spelled(parse(line, commands, staged.state).instruction, commands, staged.state)
    assert again == line.replace("+", "")
    staged.run(f"{throw_of_7(game)}; {line}").expect(f"Bran.{GAMES[game][0]}=7")


@pytest.mark.parametrize(
    ("game", "stat"),
    [("nightprowler", "competence-6"), ("solomon-kane", "attaque-2"), ("simulacres", "melee - 3")],
)
def test_a_modifier_typed_against_its_stat_counts(game, stat):
    staged = fight(game).run(f"{throw_of_7(game)}; test Aldo {stat} else damage them 1")
    staged.expect(f"Aldo.{GAMES[game][0]}=7")


@pytest.mark.parametrize(
    ("command", "meant"),
    [
        ("test who forse", "force"),
        ("test who force vs=whom:adrese", "adresse"),
        ("test who 7 then test whom force prouese", "prouesse"),
        ("edit whom forse=3", "force"),
    ],
)
def test_a_stunt_with_a_word_that_suits_no_fighter_is_refused(command, meant):
    error = fight("solomon-kane").refuses(f"keep Faulty {command}")
    assert f'did you mean "{meant}"' in explain(error)


@every_game
def test_the_dice_of_a_sheet_are_rolled_for_a_newcomer_even_with_no_roll(game):
    track = GAMES[game][0]
    staged = fight(game, Bran={track: "1d2+4"}).run("add Bran")
    assert staged["Bran 2"].full[track] in (5, 6)


@every_game
def test_a_group_where_one_fighter_is_needed_is_called_a_group(game):
    assert "names a group" in explain(fight(game, Cade={}).refuses("damage Aldo 1 by=Guet"))


@every_game
def test_a_fire_on_several_is_one_line_at_the_close(game):
    staged = fight(game, Cade={}).run("effect Guet fire each=-2; busy Aldo,Guet; resolve")
    [line] = [each for each in staged.log().splitlines() if each.startswith("fire:")]
    assert "Bran" in line and "Cade" in line
    staged.expect("Bran.{0}=6 Cade.{0}=6".format(GAMES[game][0]))


@every_game
def test_the_autopilot_leaves_a_foe_whom_a_fire_will_fell(game):
    def choice(script):
        staged = fight(game, Cade={}).run(f"autopilot Aldo; damage Bran 5; {script}")
        chosen = Autopilot().target(staged.session.game, staged.session.seen(), staged["Aldo"])
        return staged.state.fighters[chosen].name

    assert choice("effect Bran fire each=-1") == "Bran"
    assert choice("effect Bran fire each=-3") == "Cade"


@every_game
def test_the_odds_name_what_an_effect_takes_at_each_close(game):
    session = fight(game).run("effect Bran fire each=-2").session
    notes = map(render, odds_grid(session.game, session.seen(), "f1", "f2").notes)
    assert "Bran: besides these figures, −2 health at each close (fire)." in notes


def test_one_who_is_busy_keeps_nobody_at_bay():
    staged = fight("nightprowler", Aldo={"weapon": SWORD | {"allonge": 4}})
    staged.refuses("pick Bran 1")
    staged.run("busy Aldo; pick Bran 1; dice Bran 3; resolve").expect("Aldo.sante=4")


def test_the_french_command_takes_the_french_name_of_a_rules_effect():
    staged = fight("nightprowler")
    name = render(staged.session.game.effect_name("bleeding"), "fr")
    staged.run(f'effet Bran "{name}"; effect Aldo "{name}"').expect("Bran+bleeding Aldo-bleeding")


def test_one_more_is_numbered_after_a_name_with_a_hash():
    assert fight("nightprowler").run("rename Bran Garde #4; add Garde")["Garde 5"].side == "Guet"


def test_a_formula_may_be_typed_with_spaces():
    staged = fight("simulacres", Aldo={"corps": 4, "action": 3, "mineral": 1})
    staged.run("dice Aldo 3 4; test Aldo corps + action + mineral then damage Bran 1")
    staged.expect("Bran.pv=7")


def test_a_command_can_be_spelled_in_french_and_read_back():
    staged = fight("nightprowler")
    line = "forcer test Aldo 9 contre=Guet alors dégâts eux 1d6 armure par=Aldo sinon état eux mort"
    commands = staged.session.commands
    given = parse(line, commands, staged.state).instruction
    assert spelled(given, commands, staged.state, french=True) == line


def test_rulings_read_as_sentences_that_agree_in_french():
    staged = fight("nightprowler", Dora={"gender": "f"})
    staged.run("busy Dora 2; effect Voleurs wet; counter Aldo bolts 12; counter Aldo bolts -2")
    assert staged.log().splitlines() == [
        "GM: Dora is busy for 2 exchanges.",
        "GM: Aldo, Dora get the effect wet.",
        "GM: Aldo now has 12 bolts.",
        "GM: Aldo now has 10 bolts (was 12).",
    ]
    assert "Dora est occupée pendant 2 échanges" in staged.log(GM, "fr")
    assert staged.session.view(GM, "fr").fighters[2].effects[0].label == "occupée"


def test_many_modifiers_keep_their_total_and_their_timers():
    staged = fight("nightprowler").run("mod Bran +1; mod Bran -2 2;" * 50)
    assert staged["Bran"].modifier == -50 and len(staged["Bran"].modifiers) <= 20
    assert staged.run("busy Aldo,Bran; resolve")["Bran"].modifier == -100
