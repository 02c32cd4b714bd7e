"""Kill a process that is saving a fight, at random moments, and count what was lost.

    python -m benchmarks.kills [KILLS]

The child appends as fast as it can, and acknowledges each action on a pipe once `append` has
returned. Some actions are large, so that a kill can land inside the write itself.
"""

import json
import random
import subprocess
import sys
import time
from collections import Counter
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from tracker.model.action import Action
from tracker.model.facts import Said, Started
from tracker.model.text import verbatim
from tracker.store import SaveFile, read_save

KILLS_TO_A_SAVE = 3


def action(number: int) -> Action:
    """The one that belongs at that place, so that any other shows."""
    if number == 0:
        return Action("start", verbatim("start"), (Started("any", "Kills", {}, 1),))
    line = Said(verbatim(f"{number} " + "x" * (300_000 if number % 2 else 30)))
    return Action("command", verbatim(number), (line,) * 3)


def append_until_killed(path: Path) -> None:
    with SaveFile.open(path) as save:
        for number in count(len(save.actions)):
            print(number, flush=True)
            save.append(action(number))


def kill_once(path: Path, delay: float) -> Counter[str]:
    command = [sys.executable, "-m", "benchmarks.kills", "--child", str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[1]) as child:
        assert child.stdout
        first = child.stdout.readline()
        time.sleep(delay)
        child.kill()
        acknowledged = int((first + child.stdout.read()).rpartition(b"\n")[0].split()[-1])
    torn = read_save(path).torn
    with SaveFile.open(path) as save:
        found = save.actions
    json.loads(path.read_bytes())
    return Counter(
        acknowledged=acknowledged - int(first),
        lost=max(0, acknowledged - len(found)),
        wrong=sum(each != action(number) for number, each in enumerate(found)),
        torn=int(torn),
    )


def kill_often(kills: int, folder: Path, seed: int = 0) -> Counter[str]:
    rng, total, path = random.Random(seed), Counter[str](), folder / "fight.json"
    for kill in range(kills):
        if kill % KILLS_TO_A_SAVE == 0:
            path.unlink(missing_ok=True)
            SaveFile.create(path, [action(0)]).close()
        total.update(kill_once(path, rng.uniform(0, 0.03)))
    return total


def main(kills: int) -> int:
    with TemporaryDirectory() as folder:
        total = kill_often(kills, Path(folder))
    print(
        f"{kills} kills, {total['acknowledged']} actions acknowledged: {total['lost']} lost, "
        f"{total['wrong']} wrong, {total['torn']} torn tails repaired"
    )
    return int(bool(total["lost"] or total["wrong"]))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--child"]:
        append_until_killed(Path(sys.argv[2]))
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 200))
