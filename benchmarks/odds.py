"""How long a grid of odds takes, and the autopilot's first reveal: python -m benchmarks.odds

Each figure is the median of several fresh processes, so nothing has been worked out before.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from tracker.analysis.autopilot import Autopilot
from tracker.analysis.grid import odds_grid
from tracker.engine.encounter import Encounter, read_encounter, start
from tracker.engine.picks import reveal, seal
from tracker.engine.registry import find_game
from tracker.library.encounters import load_encounter
from tracker.reading.section import Section

GOAL_MS = 100
RUNS = 5
FIGHTERS = {
    "nightprowler": {"competence": 12, "weapon": "rapière", "ecole": "umelorienne"},
    "solomon-kane": {"attaque": 9, "defense": 8, "endurance": 9, "player": True},
    "simulacres": {"melee": 10, "talent": 2, "weapon": "épée longue"},
}


def grid(system: str) -> Callable[[], object]:
    fighters = [{"name": name, "side": name, **FIGHTERS[system]} for name in "AB"]
    fight = start(read_encounter(Section({"system": system, "fighter": fighters})), 0)
    return lambda: odds_grid(fight.game, fight.state, "f1", "f2")


def first_reveal() -> Callable[[], object]:
    """Four players have picked, and six guards are on autopilot."""
    file = next((find_game("nightprowler").folder() / "examples").glob("*brawl.toml"))
    brawl = load_encounter(file, Path("no-library"))
    fighters = tuple(replace(e, autopilot="" if e.player else "balanced") for e in brawl.fighters)
    fight = start(Encounter(brawl.title, brawl.game, fighters), 0)
    fight.pilot = Autopilot()
    for player in (each for each in fighters if each.player):
        seal(fight, fight.fighter(player.id), "defensive")
    return lambda: reveal(fight)


def in_fresh_process(name: str) -> float:
    return float(subprocess.check_output([sys.executable, "-m", "benchmarks.odds", name]))


def main() -> int:
    missed = False
    for name in (*FIGHTERS, "reveal"):
        taken = median(in_fresh_process(name) for _ in range(RUNS))
        if name == "reveal":
            print(f"first reveal, six on autopilot: {taken:.0f} ms")
        else:
            print(f"grid, {name}: {taken:.0f} ms (goal: {GOAL_MS})")
            missed |= taken > GOAL_MS
    return missed


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(main())
    work = first_reveal() if sys.argv[1] == "reveal" else grid(sys.argv[1])
    began = time.perf_counter()
    work()
    print(1000 * (time.perf_counter() - began))
