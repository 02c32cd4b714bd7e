"""What the GM and the players see, and are asked."""

from tests.simulacres.table import LOCALISED, fight
from tests.support.staging import stage
from tracker.session.views import TABLE
from tracker.systems.simulacres.display.prospects import threshold_now

PLAYER = {"player": True}
BLOW = "pick Aldo 1; pick Bran 5; dice Aldo 2 4 3 4"


def declared(*options, **changes):
    staged = fight(live=True, **changes)
    for fighter, option in zip(staged.state.fighting, options, strict=True):
        staged.play.pick(fighter.id, option)
    return staged


def test_the_log_names_the_cells_that_were_read():
    log = fight().run(f"{BLOW}; resolve").log()
    assert "Aldo hits Bran: 3 PV, 1 PS (11 in F/A)." in log
    assert "3 + 4 + 4 margin = 11; PV column F, row 10–11 → 3 · PS column A, row 10–11 → 1" in log


def test_his_sheet_marks_them_in_the_table():
    assert fight().run(f"{BLOW}; resolve").session.sheet("f1").diagram[-3:] == (
        "        3  4–6 7–9 10–11 12–14 15–18 19–22 23–26",
        "PV F    1   2   2   [3]    4     4     6     8",
        "PS A    0   0   0   [1]    1     1     2     3",
    )


def test_the_body_shows_wounds_and_cover():
    staged = fight(rules=LOCALISED).run("cover Bran tete; set Bran bras_gauche -1")
    assert staged.session.sheet("f2").diagram[:2] == ("        O [3/3]", "  −1/3 /█\\ 3/3")
    assert "✗ left arm" in staged.session.view().fighters[1].flags


def test_a_column_needs_somebody_to_fill_it():
    row = fight().session.view().fighters[0]
    assert [cell.label for cell in (*row.vitals, *row.initiative)] == [
        "PV",
        "PS",
        "EP",
        "Test",
        "Dmg",
    ]


def test_nothing_is_offered_where_nothing_can_be_used():
    question = declared("1", "1", Aldo=PLAYER).session.view().question
    assert (question.kind, question.prompt) == ("die", "Attaque, under 10")


def test_energies_and_aiming_share_one_line():
    staged = declared("1", "4", Aldo=PLAYER | {"precision": 2})
    keys = [choice.key for choice in staged.session.view().question.choices]
    assert keys == ["use:precision:1", "use:precision:2", "use:ep", "use:viser"]
    staged.play.choose("f1", "use:precision:2")
    staged.play.decline()
    assert staged.session.view().question.prompt == "Attaque, under 12"
    staged.expect("Aldo.ps=2")


def test_both_tests_are_in_the_log_before_the_damage_is_asked():
    staged = declared("1", "1", Aldo=PLAYER, Bran=PLAYER).run("dice Aldo 2 4; dice Bran 3 5")
    assert "Bran, Attaque: success (3+5 < 10), margin 2." in staged.log()
    assert staged.session.view().question.prompt == "Damage"


def test_a_blow_at_one_who_is_removed_is_lost():
    staged = declared("1", "5", Aldo=PLAYER).run("dice Aldo 2 4; remove Bran")
    staged.expect("exchange=1 Bran.pv=5")


def test_players_do_not_read_the_numbers_of_a_foe():
    log = fight(Bran=PLAYER).run(f"{BLOW}; resolve").log(TABLE)
    assert "Aldo, Attaque: success." in log
    assert "Aldo hits Bran: 3 PV, 1 PS." in log
    assert "margin" not in log


def test_the_gm_is_told_when_cover_can_do_nothing():
    assert "cover stops no shot" in fight().run("cover Bran tete").log()
    assert "cover stops no shot" not in fight(rules=LOCALISED).run("cover Bran tete").log()


def test_the_loss_of_a_limb_is_told_once():
    blow = "pick Aldo 1; pick Bran 5; dice Aldo 2 4 4 5 4; dice Bran 1 2; resolve"
    assert fight(rules=LOCALISED).run(f"{blow}; {blow}").log().count("can no longer use") == 1


def test_a_talent_at_0_is_told_from_no_talent():
    session = stage("simulacres", {"melee": 10}, Aldo={"talent": 0}).session
    assert "Talent +0," in "".join(session.sheet("f1").details)
    assert "Talent —," in "".join(session.sheet("f2").details)


def test_a_casters_row_shows_the_test_of_the_chosen_spell():
    ritual = {"school": "Feu", "formula": "corps+action+humain", "time": "3 passes"}
    spells = {"schools": {"Feu": 1}, "spells": {"dard-de-braise": 1, "rite": -2}}
    caster = PLAYER | {"corps": 4, "action": 3, "humain": 2} | spells
    staged = fight(live=True, Aldo=caster, spell={"rite": ritual}).run("use Aldo rite")
    for fighter_id, option in (("f1", "sort"), ("f2", "attendre")):
        staged.play.pick(fighter_id, option)
    assert threshold_now(staged.session.game, staged.state, staged["Aldo"]).total == 7
