import random

import pytest
from msgspec.structs import replace

from tests.export.fights import brawl, round_of, three_rounds
from tests.support.random_play import play_at_random
from tracker.history.replay import Replay
from tracker.model.errors import BadInput
from tracker.model.timeline import Timeline
from tracker.session.play import Play
from tracker.session.report import state_after
from tracker.session.session import Session


def said(replay):
    return [replay.log.line(index).text for index in range(len(replay.log))]


def walk(replay, step):
    positions = [replay.position]
    while step():
        positions.append(replay.position)
    return positions


def tracks(state):
    return [fighter.tracks for fighter in state.fighters.values()]


def meddled(seed):
    staged = brawl(live=True, seed=seed, Cade={"luck": 1}, Dora={"player": True})
    play_at_random(staged, random.Random(seed), actions=80, meddling=0.3)
    return staged


def test_each_step_shows_what_the_gm_saw():
    staged = brawl(live=True)
    seen = [(staged.session.view(), [])]
    staged.session.listeners.append(
        lambda: seen.append((staged.session.view(), [e.text for e in staged.session.log().lines()]))
    )
    play_at_random(staged, random.Random(1))
    replay = Replay(staged.session)
    shown = [(replay.view(), said(replay))]
    while replay.forward():
        shown.append((replay.view(), said(replay)))
    assert shown == seen and len(seen) > 20


def test_a_step_skips_what_shows_no_change():
    replay = Replay(brawl().run(f"pick Aldo guard; {round_of(4, 2)}").session)
    assert walk(replay, replay.forward) == [0, 1, 3, 6]


@pytest.mark.parametrize("following", ["", "f2"])
@pytest.mark.parametrize("seed", range(5))
def test_stepping_back_retraces_the_steps_forward(seed, following):
    replay = Replay(meddled(seed).session)
    replay.follow(following)
    forward = walk(replay, replay.forward)
    assert walk(replay, replay.back) == forward[::-1] and len(forward) > 2


def test_a_step_reads_as_many_moments_in_a_long_fight_as_in_a_short_one():
    class Counted(list):
        reads = 0

        def __getitem__(self, index):
            self.reads += 1
            return super().__getitem__(index)

    def reads(rounds):
        staged = brawl(Aldo={"life": 999}, Bran={"life": 999})
        replay = Replay(staged.run(";".join([round_of(1, 1)] * rounds)).session)
        replay.go(replay.last)
        replay._moments = Counted(replay._moments)
        assert replay.back() and replay.forward()
        return replay._moments.reads

    assert reads(2) == reads(200) > 0


def test_sealed_picks_stay_masked_even_when_a_later_step_reveals_them():
    def first_step(option):
        script = f"pick Aldo {option}; pick Bran guard; resolve"
        replay = Replay(brawl(may_roll=True).run(script).session)
        replay.forward()
        return replay.view(), said(replay), replay.position

    assert first_step("punch") == first_step("guard")


def test_jumping_to_an_exchange_and_between_them():
    replay = Replay(three_rounds().session)
    replay.to_exchange(3)
    assert replay.view().heading == "Round 3" and said(replay)[-1] == "Bran hits Aldo for 1."
    replay.forward()
    headings = []
    for move in [replay.previous_exchange] * 4 + [replay.next_exchange] * 4:
        move()
        headings.append(int(replay.view().heading[-1]))
    assert headings == [3, 2, 1, 1, 2, 3, 4, 4]
    for missing in (0, 5):
        with pytest.raises(BadInput):
            replay.to_exchange(missing)


def test_search_ignores_case_and_accents_reads_the_arithmetic_and_wraps_round():
    replay = Replay(three_rounds().session)
    found = []
    for backwards in (False, False, False, False, True, True):
        replay.search("BRÀN HITS", backwards=backwards)
        found.append(replay.log.line(replay.found).text[-2])
    assert found == ["2", "1", "3", "2", "3", "1"]
    replay.search("2 luck")
    assert replay.log.line(replay.found).text == "Aldo hits Bran for 7."
    with pytest.raises(BadInput):
        replay.search("dragon")
    assert replay.view().exchange == 2


def test_following_a_fighter_keeps_only_his_lines():
    staged = brawl(Cade={"hidden": True}).run(f"{round_of(1, 1)}; damage Cade 1; note rain")
    replay = Replay(staged.session)
    replay.follow(staged["Cade"].id)
    assert len(walk(replay, replay.forward)) == 2
    assert said(replay) == ["Round 1", "GM: 1 damage to Cade (Life 20 → 19)."]
    replay.follow("")
    assert len(said(replay)) == 5


@pytest.mark.parametrize("seed", range(12))
def test_a_fork_from_any_moment_is_a_straight_history_of_the_same_fight(seed):
    staged = meddled(seed)
    replay = Replay(staged.session)
    for position, moment in enumerate(staged.session.timeline.moments):
        replay.go(position)
        fork = replay.fork()
        assert not any(each.drops or each.kind in ("undo", "redo", "amend") for each in fork)
        state = Timeline(fork).state
        assert state.title == "The alley (what if)"
        assert replace(state, title="The alley") == moment.state
    session = Session(fork, live=True)
    for exchange in range(staged.state.exchange + 1):
        forked, first = (
            state_after(each.timeline.moments, exchange) for each in (session, staged.session)
        )
        assert tracks(forked) == tracks(first)
    while len(session.timeline.moments) > 1:
        session.undo()


def test_a_fork_plays_on_from_the_middle_of_an_exchange():
    staged = brawl(live=True, Aldo={"player": True})
    staged.play.pick("f2", "punch")
    staged.play.pick("f1", "punch")
    staged.play.dice([2])
    replay = Replay(staged.session)
    replay.go(replay.last - 1)
    session = Session(replay.fork(), live=True)
    assert session.view().question.kind == "die"
    Play(session).dice([6])
    assert session.timeline.state.fighters["f2"].tracks["life"] == 14
    assert session.timeline.state.fighters["f1"] == staged["Aldo"]  # the app's dice are the same


def test_a_forks_fork_is_marked_once():
    fork = Replay(brawl().session).fork()
    assert Session(Replay(Session(fork)).fork()).view().title == "The alley (what if)"
