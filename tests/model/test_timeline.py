import random

import pytest

from tests.support.brawl import ROUND, at_the_table
from tests.support.random_play import play_at_random
from tests.support.staging import stage
from tracker.model import timeline
from tracker.model.timeline import Timeline
from tracker.session.session import Session


@pytest.fixture(autouse=True)
def frequent_snapshots(monkeypatch):
    monkeypatch.setattr(timeline, "SNAPSHOT_EVERY", 7)


def resumed(whole, loads):
    snapshot = whole.snapshot

    def earlier():
        loads.append(snapshot)
        return whole.actions[: snapshot.action_count]

    short = Timeline.resumed(snapshot, earlier)
    for action in whole.actions[snapshot.action_count :]:
        short.apply(action)
    return short


@pytest.mark.parametrize("seed", range(25))
def test_a_timeline_resumed_from_a_snapshot_is_the_same_timeline(seed):
    staged = at_the_table(Aldo={"life": 99, "luck": 3}, Bran={"life": 99}, Cade={})
    play_at_random(staged, random.Random(seed), actions=80, meddling=0.4)
    whole = staged.session.timeline
    short = resumed(whole, [])
    assert (short.state, short.jumps, short.undone) == (whole.state, whole.jumps, whole.undone)
    twin = Session(short)
    while len(whole.moments) > 1:
        assert twin.undo() == staged.session.undo()
        assert (short.state, short.log[-3:]) == (whole.state, whole.log[-3:])
    assert len(short.actions) == len(whole.actions)


def test_the_past_is_read_once_and_only_when_it_is_needed():
    whole, loads = stage("brawl", {"life": 99}).run(f"{ROUND};" * 9).session.timeline, []
    session = Session(resumed(whole, loads), may_roll=True)
    session.execute("undo")
    session.execute("redo")
    assert session.view().exchange == 9
    assert session.log().result()
    assert not loads
    assert list(session.log().lines()) == list(Session(whole).log().lines())
    assert list(session.timeline.moments) == whole.moments
    assert len(loads) == 1
