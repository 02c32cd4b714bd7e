"""Nightprowler's simulation beside that of the first release, in one run.

python -m benchmarks.beside_release [FIGHTS]

Both sides run `passe` on one core, and the figure is its CPU time, start-up included. They take
turns, and the best of three counts, since a busy machine only ever adds time. With the usual 200
fights it takes about three minutes. It needs git, and does not run on Windows.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

RELEASE = "0bd9696"
ROOT = Path(__file__).parent.parent
ROUNDS = 3
HORDE = 500
BRAWL = "nightprowler/brawl"
GROUP = """[[fighter]]
name = "{name}"
side = "{side}"
count = {count}
competence = 12
weapon = "rapière"
ci = {ci}
autopilot = "balanced"
current = {{ sante = 10 }}
"""


def passe(source: Path, home: Path, *words: str | int, script: str = "") -> tuple[float, str]:
    """The CPU seconds that one command takes with the code in `source`, and what it prints."""
    before = sum(os.times()[2:4])
    printed = subprocess.run(
        [sys.executable, "-m", "tracker", *map(str, words)],
        cwd=source,
        env=os.environ | {"PASSE_HOME": str(home)},
        input=script,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout
    return sum(os.times()[2:4]) - before, printed


def simulated(source: Path, home: Path, fights: int, *more: str) -> tuple[float, int]:
    """The CPU seconds, and how many Passes were played."""
    words = ("simulate", BRAWL, "--fights", fights, "--seed", 1, "--json", *more)
    seconds, printed = passe(source, home, *words)
    return seconds, sum(int(n) * count for n, count in json.loads(printed)["lengths"].items())


def one_passe(source: Path, home: Path, fighters: int) -> float:
    """Every fighter is wounded and on autopilot, and half of them may react."""
    groups = (("Aldo", "A", 2), ("Bran", "B", 3), ("Cade", "A", 3), ("Dora", "B", 2))
    tables = (GROUP.format(name=n, side=s, ci=ci, count=fighters // 4) for n, s, ci in groups)
    file = home / "crowd.toml"
    file.write_text('system = "nightprowler"\n' + "".join(tables), encoding="utf-8")
    played, started = (
        passe(source, home, "run", str(file), "-", "--seed", 1, "--json", script=script)[0]
        for script in ("resolve\n" * 3, "")
    )
    return (played - started) / 3


def main(fights: int) -> int:
    if sys.platform == "linux":
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with TemporaryDirectory() as folder:
        home, release = Path(folder), Path(folder) / "release"
        archive = subprocess.check_output(["git", "archive", RELEASE, "tracker"], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(release)
        for source in (release, ROOT):  # so that neither is timed while it compiles
            simulated(source, home, 1)
        runs = ((release, ()), (ROOT, ()), (ROOT, ("--preset", "brisk")))
        rounds = [[simulated(e, home, fights, *more) for e, more in runs] for _ in range(ROUNDS)]
        (old, old_passes), (new, passes), (brisk, brisk_passes) = map(min, *rounds)
        horde_before, horde = (one_passe(each, home, HORDE) for each in (release, ROOT))
    rows = [
        ("a Passe of the brawl, ms", 1000 * old / old_passes, 1000 * new / passes, 3),
        (f"{fights} brawls, now under brisk, s", old, brisk, 10),
        (f"a Passe of {HORDE} fighters, ms", 1000 * horde_before, 1000 * horde, 0),
    ]
    print(f"| CPU time | {RELEASE} | now | times faster | goal |\n|---|--:|--:|--:|---|")
    for name, before, now, goal in rows:
        verdict = f"{goal}: {'met' if before >= goal * now else 'MISSED'}" if goal else ""
        print(f"| {name} | {before:.4g} | {now:.3g} | {before / max(now, 1e-9):.1f} | {verdict} |")
    print(f"\nPasses: {old_passes} in the release, {passes} now, and {brisk_passes} under brisk.")
    return any(before < goal * now for _, before, now, goal in rows)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 200))
