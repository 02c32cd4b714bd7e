"""An encounter played many times by the real engine, with everybody on autopilot."""

import time
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from functools import lru_cache, partial

from msgspec import json
from msgspec.structs import replace

from tracker.analysis.autopilot import Autopilot
from tracker.analysis.cores import cores, spread
from tracker.analysis.report import Report, Tally
from tracker.engine.agenda import advance
from tracker.engine.encounter import Encounter, start
from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.engine.picks import halted, reveal
from tracker.engine.pilot import Pilot
from tracker.model.errors import BadInput, Place
from tracker.model.facts import Tracked
from tracker.model.state import State
from tracker.model.text import msg

MOST_FIGHTS = 1_000_000
LONGEST = 1_000
"""A fight is called off, as a draw, after this many exchanges."""
STALEMATE = 100
"""Or after this many in a row in which nobody was hurt."""
_BATCH = 40
"""Fights times fighters in one piece of work: a fraction of a second, so a stop is prompt."""
_WORK_A_WORKER = 20_000
"""Exchanges times fighters: about two seconds. With less, a process is not worth starting, as it
must load the game and work out again all that the autopilot knows."""
_SAMPLE = 3
"""The fights that are played first, to see how long they last."""
_UPKEEP = 3
"""An exchange costs as much as this many more fighters would."""


class Cancelled(Exception):
    """For a `progress` callback to raise. It comes out of `simulate` once all has stopped."""


def simulate(
    encounter: Encounter,
    fights: int,
    seed: int,
    *,
    workers: int | None = None,
    progress: Callable[[int], None] | None = None,
) -> Report:
    """`workers=1` stays in this process. `progress` is told how many fights are done."""
    if not 1 <= fights <= MOST_FIGHTS:
        cause = msg("a simulation plays from 1 to {most} fights", most=MOST_FIGHTS)
        raise BadInput(cause, Place(key="--fights"))
    state = opening(encounter)
    if len({fighter.side for fighter in state.fighting}) < 2:
        raise BadInput(msg("a simulation needs two sides that can fight"))
    # Each fight has a seed of its own, so it goes the same whichever worker plays it.
    seeds = range(seed * MOST_FIGHTS, seed * MOST_FIGHTS + fights)
    total = Tally()
    with closing(_play(type(encounter.game), state, seeds, workers)) as tallies:
        for tally in tallies:
            total += tally
            if progress:
                progress(total.fights)
    return total.report(state, seed)


def opening(encounter: Encounter) -> State:
    """The start of the fight, with hidden foes in it and everybody on autopilot."""
    fighters = tuple(
        replace(each, hidden=False, types_dice=False, autopilot=each.autopilot or "balanced")
        for each in encounter.fighters
    )
    return start(replace(encounter, fighters=fighters), 0).state


def play_out(state: State, game: Game, pilot: Pilot, seed: int) -> Fight[Game]:
    """One whole fight. If its state is not `over`, it could not end."""
    fight, last_hurt = Fight(state, game, pilot=pilot, seed=seed, logged=False), state.exchange
    while not halted(fight.state) and fight.state.exchange < min(LONGEST, last_hurt + STALEMATE):
        before = len(fight.facts)
        reveal(fight)
        advance(fight)
        if "damage" in [fact.cause for fact in fight.facts[before:] if type(fact) is Tracked]:
            last_hurt = fight.state.exchange
    return fight


def _play(kind: type[Game], state: State, seeds: range, workers: int | None) -> Generator[Tally]:
    size = max(1, _BATCH // len(state.fighters))
    if not workers:
        yield (sample := _play_batch(kind, state, seeds[: min(size, _SAMPLE)]))
        seeds = seeds[sample.fights :]
        exchanges = len(seeds) * sum(sample.lengths.elements()) // sample.fights
        workers = min(cores(), exchanges * (len(state.fighters) + _UPKEEP) // _WORK_A_WORKER)
    if workers > 1:
        batches = (seeds[first : first + size] for first in range(0, len(seeds), size))
        yield from spread(partial(_play_batch, kind, state), batches, workers)
    else:
        yield from _play_here(kind, state, seeds)


def _play_here(kind: type[Game], state: State, seeds: range) -> Generator[Tally]:
    game, pilot = _table(kind, json.encode(state.rules))
    for seed in seeds:
        yield _tally(state, game, pilot, [seed])
        time.sleep(0)  # in an app's background thread, this lets a key through


def _play_batch(kind: type[Game], state: State, seeds: range) -> Tally:
    return _tally(state, *_table(kind, json.encode(state.rules)), seeds)


def _tally(state: State, game: Game, pilot: Pilot, seeds: Iterable[int]) -> Tally:
    tally = Tally()
    for seed in seeds:
        fight = play_out(state, game, pilot, seed)
        tally.count(fight.state, fight.facts)
    return tally


@lru_cache(maxsize=1)
def _table(kind: type[Game], rules: bytes) -> tuple[Game, Pilot]:
    """The same game and pilot for every batch, with all that they have worked out."""
    return kind(json.decode(rules)), Autopilot()
