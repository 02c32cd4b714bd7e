import asyncio
import multiprocessing

import pytest
from scipy.stats import binomtest
from textual.app import App

from tests.analysis.encounters import encounter
from tracker.analysis import simulation
from tracker.analysis.autopilot import Autopilot
from tracker.analysis.report import share
from tracker.analysis.simulation import (
    MOST_FIGHTS,
    STALEMATE,
    Cancelled,
    opening,
    play_out,
    simulate,
)
from tracker.engine.agenda import advance
from tracker.engine.fight import Fight
from tracker.engine.picks import reveal
from tracker.model.errors import BadInput

EVEN = encounter("brawl")


def test_every_fight_is_counted_once():
    report = simulate(EVEN, 60, 1)
    aldo, bran = report.fighters
    assert sum(report.wins.values()) == sum(report.lengths.values()) == report.fights == 60
    assert (report.wins["Voleurs"], report.wins["Guet"]) == (bran.falls, aldo.falls)
    assert 0 < aldo.falls < 60


def test_the_stronger_side_wins_and_the_other_is_still_listed():
    report = simulate(encounter("brawl", Aldo={"skill": 50, "life": 99}), 20, 1)
    assert report.wins == {"Voleurs": 20, "Guet": 0}


@pytest.mark.parametrize("system", ["nightprowler", "solomon-kane", "simulacres"])
def test_a_fight_goes_the_same_with_its_log_and_without(system):
    # An offer to surrender is only made where there is a GM to read it.
    rules = {"morale": False} if system == "nightprowler" else {}
    three = encounter(system, Cade={}, rules=rules)
    unlogged = play_out(opening(three), three.game, Autopilot(), 5)
    logged = Fight(opening(three), three.game, pilot=Autopilot(), seed=5)
    for _ in range(unlogged.state.exchange):
        reveal(logged)
        advance(logged)
    assert logged.state == unlogged.state
    assert len(logged.facts) > len(unlogged.facts)


def test_another_seed_gives_other_fights():
    assert simulate(EVEN, 50, 1).lengths != simulate(EVEN, 50, 2).lengths


def test_a_fight_that_cannot_end_is_a_draw():
    report = simulate(encounter("solomon-kane", Aldo={"defense": 20}, Bran={"defense": 20}), 3, 1)
    assert (report.draws, report.unfinished, report.lengths) == (3, 3, {STALEMATE: 3})


def test_a_long_fight_is_played_out_as_long_as_blows_land():
    report = simulate(encounter("brawl", Aldo={"life": 500}, Bran={"life": 500}), 2, 1)
    assert report.draws == 0 and min(report.lengths) > STALEMATE


def test_hidden_foes_fight_from_the_start():
    hidden = encounter("brawl", Bran={"hidden": True})
    assert simulate(hidden, 30, 1) == simulate(EVEN, 30, 1)


@pytest.mark.parametrize("fights", [0, -1, MOST_FIGHTS + 1])
def test_the_number_of_fights_has_limits(fights):
    with pytest.raises(BadInput):
        simulate(EVEN, fights, 1)


def test_one_side_alone_is_refused():
    with pytest.raises(BadInput):
        simulate(encounter("brawl", Bran={"side": "Voleurs"}), 10, 1)


@pytest.mark.parametrize("workers", [1, 2])
def test_progress_can_cancel_it_and_no_worker_is_left(workers):
    told = []

    def progress(done):
        told.append(done)
        if len(told) == 2:
            raise Cancelled

    with pytest.raises(Cancelled):
        simulate(EVEN, MOST_FIGHTS, 1, workers=workers, progress=progress)
    assert 0 < told[0] < told[1] and len(told) == 2
    assert not multiprocessing.active_children()


async def test_workers_start_from_inside_an_app():
    async with App().run_test():
        report = await asyncio.to_thread(simulate, EVEN, 50, 7, workers=2)
    assert report == simulate(EVEN, 50, 7, workers=1)


@pytest.mark.parametrize(("count", "total"), [(0, 10), (10, 10), (1, 1), (537, 1000), (3, 200)])
def test_the_interval_is_wilsons(count, total):
    expected = binomtest(count, total).proportion_ci(method="wilson")
    found = share(count, total)
    assert (found.low, found.high) == pytest.approx(tuple(expected), abs=1e-6)


def test_two_who_fall_together_draw():
    frail = {"sante": 1, "cs": 0, "weapon": {"family": "tir", "damage": 9}}
    report = simulate(encounter("nightprowler", Aldo=frail, Bran=frail), 30, 1)
    assert report.draws > 0 and report.unfinished == 0
    assert report.fighters[0].falls == report.wins["Guet"] + report.draws


def test_what_is_spent_is_counted_and_what_is_lost_is_not():
    doomed = {"endurance": 12, "defense": 0, "attaque": 0, "destin": 1}
    report = simulate(encounter("solomon-kane", Aldo={"attaque": 12}, Bran=doomed), 40, 1)
    aldo, bran = report.fighters
    assert aldo.spent == {} and bran.spent.keys() == {"destin"}
    assert 0 < bran.deaths < bran.spent["destin"] <= 40


@pytest.mark.parametrize("system", ["nightprowler", "solomon-kane", "simulacres"])
def test_one_seed_gives_one_result_on_any_number_of_cores(system):
    duel = encounter(system)
    assert simulate(duel, 21, 3, workers=2) == simulate(duel, 21, 3, workers=1)


@pytest.mark.parametrize(("work_a_worker", "started"), [(10**9, []), (1, [2])])
def test_workers_start_only_for_enough_work_and_change_nothing(monkeypatch, work_a_worker, started):
    alone, asked = simulate(EVEN, 45, 3, workers=1), []

    def spread(work, jobs, workers):
        asked.append(workers)
        return map(work, jobs)

    monkeypatch.setattr(simulation, "spread", spread)
    monkeypatch.setattr(simulation, "cores", lambda: 2)
    monkeypatch.setattr(simulation, "_WORK_A_WORKER", work_a_worker)
    assert (simulate(EVEN, 45, 3), asked) == (alone, started)
