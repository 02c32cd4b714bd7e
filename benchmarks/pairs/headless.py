"""The measurements that have no screen."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from time import perf_counter

import msgspec

from benchmarks.pairs import fights
from benchmarks.pairs.comparison import Comparison, in_turns
from benchmarks.pairs.workshop import PASSE, Workshop
from tracker.model.action import Action
from tracker.store import SaveFile, read_save

_APPENDS = 99


def append(workshop: Workshop, rounds: int) -> Iterator[Comparison]:
    for events in (100, 50_000):
        actions = read_save(fights.brawl(events + 1 + _APPENDS)).actions
        ours, bare = _appends(workshop, actions[:events], actions[events:])
        yield Comparison(f"an append at {events:,} events / a write and fsync", ours, bare, 2)


def run(workshop: Workshop, rounds: int) -> Iterator[Comparison]:
    script = workshop.new_path(".txt")
    script.write_text(fights.duel_script(), encoding="utf-8")
    env = workshop.env | {"PASSE_HOME": str(workshop.new_path(""))}

    def process(*command: str | Path) -> float:
        return timed(lambda: subprocess.run(command, env=env, check=True, capture_output=True))

    ours, bare = in_turns(
        2 * rounds,
        lambda: process(PASSE, "run", fights.DUEL, script, "--seed", str(fights.SEED)),
        lambda: process(sys.executable, "-c", "import textual.app"),
    )
    yield Comparison("passe run, a whole duel / import textual.app", ours, bare, 0.7)


def timed(work: Callable[[], object]) -> float:
    started = perf_counter()
    work()
    return perf_counter() - started


def _appends(
    workshop: Workshop, saved: Sequence[Action], coming: Sequence[Action]
) -> list[list[float]]:
    """The same actions go to the save and, already encoded, to a plain file of the same size."""
    actions, lines = iter(coming), iter([msgspec.json.encode(each) + b"\n" for each in coming])
    with (
        SaveFile.create(workshop.new_path(), saved) as save,
        workshop.copy(save.path).open("ab", buffering=0) as plain,
    ):

        def bare() -> None:
            plain.write(next(lines))
            os.fsync(plain.fileno())

        return in_turns(
            _APPENDS, lambda: timed(lambda: save.append(next(actions))), lambda: timed(bare)
        )
