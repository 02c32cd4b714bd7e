from tests.export.fights import brawl, round_of, three_rounds
from tracker.export.svg import chart
from tracker.history.health import Curve, curves
from tracker.history.tally import tallies


def points(staged):
    found = curves(staged.session.timeline.moments, staged.session.game, [*staged.state.fighters])
    return {staged.state.fighters[key].name: curve.points for key, curve in found.items()}


def tally(staged, name):
    return tallies(staged.session.timeline.moments, staged.session.game)[staged[name].id]


def test_the_gms_damage_is_taken_but_dealt_by_nobody():
    staged = three_rounds().run("damage Aldo 4; heal Aldo 9; set Aldo luck 0")
    assert (tally(staged, "Aldo").taken, tally(staged, "Bran").dealt) == (10, 6)
    assert tally(staged, "Aldo").spent == {"luck": 1}


def test_a_curve_has_the_start_each_close_and_what_came_after():
    assert points(three_rounds())["Bran"] == (20, 16, 9, 3)
    assert points(three_rounds().run("heal Bran 2"))["Bran"] == (20, 16, 9, 3, 5)


def test_a_curve_starts_when_he_arrives_or_appears():
    staged = brawl(Cade={"hidden": True}).run(f"{round_of(1, 1)}; appear Cade; add Bran")
    assert points(staged)["Cade"] == points(staged)["Bran 2"] == (None, None, 20)


def test_a_long_fight_fits_a_sparkline_and_keeps_its_falls():
    curve = Curve((None,) * 10 + (10,) * 44 + (-2,) + (9,) * 45, 10)
    assert curve.sparkline(10) == " ▇▇▇▇×▆▆▆▆"


def test_the_chart_has_a_cross_for_each_fall():
    assert chart(Curve((5, 0, 0, 3, -1), 5), 4, "").count('class="fall"') == 2
