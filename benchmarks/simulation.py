"""`passe simulate` on 1,000 Nightprowler duels, from the shell: python -m benchmarks.simulation"""

import json
import os
import subprocess
import sys
import time

from tracker.analysis.cores import cores

FIGHTS = 1_000
GOAL_SECONDS = 5


def main() -> int:
    words = ["simulate", "nightprowler/duel", "--fights", str(FIGHTS), "--seed", "1", "--json"]
    began = time.perf_counter()
    report = json.loads(subprocess.check_output([sys.executable, "-m", "tracker", *words]))
    taken, used = time.perf_counter() - began, os.times()
    passes = sum(int(length) * count for length, count in report["lengths"].items())
    print(f"{FIGHTS} duels, {passes} Passes, on {cores()} cores: {taken:.1f} s", end="")
    print(f" (goal: {GOAL_SECONDS} on two)")
    if cpu := used.children_user + used.children_system:  # Windows does not tell
        print(f"{cpu:.1f} s of CPU, or {1000 * cpu / passes:.2f} ms a Passe")
    return taken > GOAL_SECONDS


if __name__ == "__main__":
    sys.exit(main())
