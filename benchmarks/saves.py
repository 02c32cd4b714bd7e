"""What a save costs: one append against a bare write and fsync, and opening a long fight.

    python -m benchmarks.saves

The fight is a bundled example, played at random and brought back to life whenever it ends.
"""

import os
import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.random_play import answer_at_random
from tracker.cli.finding import find_encounter
from tracker.library.encounters import load_encounter
from tracker.model.action import Action
from tracker.session.play import Play
from tracker.session.script import quote
from tracker.session.session import Session, opening
from tracker.store import SaveFile, layout

APPENDS = 300
OPENINGS = 7
OPEN = """
import sys, time, pathlib, tracker.desk.loading as loading
loading.read_fight(pathlib.Path(sys.argv[1]))
start = time.process_time()
loading.open_session(pathlib.Path(sys.argv[2]))
print(time.process_time() - start)
"""


def long_fight(example: Path, length: int, library: Path) -> list[Action]:
    session = Session([opening(load_encounter(example, library), 1)], live=True)
    play, rng, at_first = Play(session), random.Random(1), session.timeline.state.fighters
    while len(session.timeline.actions) < length:
        if (view := session.view()).phase != "halted":
            answer_at_random(play, view, rng)
            continue
        for fighter in at_first.values():
            for track, full in fighter.full.items():
                session.execute(f"set {quote(fighter.name)} {track} {full}")
            if session.timeline.state.fighters[fighter.id].status != "active":
                session.execute(f"status {quote(fighter.name)} active")
    return session.timeline.actions[:length]


def time_appends(actions: list[Action], length: int, folder: Path) -> tuple[float, float]:
    """Medians of ours and of the bare write of the same line, taken in turns."""
    ours, bare = [], []
    before = (actions * (1 + length // len(actions)))[:length]
    with (
        SaveFile.create(folder / f"append-{length}.json", before) as save,
        (folder / f"bare-{length}").open("wb", buffering=0) as file,
    ):
        for action in actions[1 : 1 + APPENDS]:
            line, start = layout.line(length, action), time.perf_counter()
            file.write(line)
            os.fsync(file.fileno())
            middle = time.perf_counter()
            save.append(action)
            ours.append(time.perf_counter() - middle)
            bare.append(middle - start)
    return median(ours), median(bare)


def time_opening(actions: list[Action], folder: Path) -> tuple[float, int]:
    """Processor time in a fresh process whose imports are done, and the size of the save."""
    empty, long = folder / "empty.json", folder / "long.json"
    SaveFile.create(empty, actions[:1]).close()
    SaveFile.create(long, actions).close()
    command = [sys.executable, "-c", OPEN, str(empty), str(long)]
    times = [float(subprocess.check_output(command)) for _ in range(OPENINGS)]
    return median(times), long.stat().st_size


def main(name: str) -> None:
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        actions = long_fight(find_encounter(Path(name)), 10_000, folder)
        for length in (100, 50_000):
            ours, bare = time_appends(actions, length, folder)
            print(
                f"one append at {length} actions: {ours * 1000:.3f} ms, against "
                f"{bare * 1000:.3f} ms for a bare write and fsync: {ours / bare:.2f}×"
            )
        seconds, size = time_opening(actions, folder)
        facts = sum(len(action.facts) for action in actions)
        print(
            f"opening {len(actions)} actions of {name} ({facts} facts, {size / 1e6:.1f} MB): "
            f"{seconds * 1000:.0f} ms"
        )


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else "nightprowler/duel")
