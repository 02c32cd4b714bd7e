"""Real saves of version 0.1, whose commands are lines in the syntax of that time."""

from pathlib import Path

from tests.support.correcting import correctable
from tracker.analysis.autopilot import Autopilot
from tracker.session.corrections import Corrections, menu
from tracker.session.play import Play
from tracker.session.report import report
from tracker.session.session import Services, Session
from tracker.store import read_save

FIXTURES = Path(__file__).parents[1] / "store" / "fixtures"


def opened(name):
    return Session(read_save(FIXTURES / name).timeline, live=True)


def test_every_command_is_given_again_without_todays_parser(monkeypatch):
    session = opened("commands-1.json")
    before, rules = report(session.timeline.state), session.timeline.state.rules
    monkeypatch.setattr(menu, "parse", None)
    draft = Corrections(session).die(correctable(session, "die")[0], 20)
    assert draft.preview() == ["Aldo 18 → 14.", 'Bran "le Rouge" by=Aldo 14 → 18.']
    draft.take()
    for fighter, health in zip(before["fighters"], (14, 18), strict=False):
        fighter["tracks"]["sante"] = health
    assert (report(session.timeline.state), session.timeline.state.rules) == (before, rules)
    assert "coffre" in [line.text for line in session.log().lines()]


def test_the_autopilot_of_that_time_still_takes_an_offer_twice():
    timeline = read_save(FIXTURES / "energies-1.json").timeline
    session, before = Session(timeline, None, Services(pilot=Autopilot())), report(timeline.state)
    assert "Mahaut draws on Précision for 2 EP." in [line.text for line in session.log().lines()]
    for _ in range(3):
        die = correctable(session, "die")[0]
        Corrections(session).die(die, int(die.value)).take()
        assert report(timeline.state) == before


def test_one_of_them_is_edited_in_todays_syntax():
    session = opened("commands-1.json")
    damage = next(each for each in correctable(session) if each.value.startswith("damage"))
    assert Corrections(session).line_of(damage) == 'damage "Garde 2" 3'
    draft = Corrections(session).command(damage, "damage garde-2 5")
    assert draft.preview() == ["Garde 2 15 → 13."]


def test_a_correction_of_that_time_which_stopped_at_a_die_still_ends_as_it_would_have():
    session = opened("postponed-1.json")
    session.execute("fix 1 Cade pick guard")
    Play(session).dice([6])
    state = session.timeline.state
    aldo = state.fighters["f1"]
    assert (state.exchange, aldo.modifier, aldo.target, list(state.picks)) == (1, 2, "f3", ["f2"])
    assert state.fighters["f2"].tracks["life"] == 7
