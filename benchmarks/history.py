"""python -m benchmarks.history [ROUNDS]: correcting a long fight, and listing many saves."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.pairs import fights
from benchmarks.pairs.comparison import HEADINGS, Comparison, in_turns
from benchmarks.pairs.headless import timed
from benchmarks.pairs.workshop import PASSE, Workshop

PASSES, FIGHTERS, SAVES, EVENTS_TO_A_SAVE = 50, 10, 300, 200


def correction(workshop: Workshop, rounds: int) -> Iterator[Comparison]:
    """Both sides are a whole `passe run` that writes its save. Nobody is weak enough to fall."""
    encounter, script, fix = (workshop.new_path(each) for each in (".toml", ".txt", ".txt"))
    encounter.write_text(fights.crowd(FIGHTERS).replace("competence", "sante = 900\ncompetence"))
    script.write_text("rest Voleur,Garde\npick Voleur,Garde 1\nresolve\n" * PASSES)
    fix.write_text("fix 1 voleur-1 die 1 20\n")
    env = workshop.env | {"PASSE_HOME": str(workshop.new_path(""))}

    def passe_run(*args: str | Path) -> float:
        command = [PASSE, "run", *args, "--json"]
        return timed(lambda: subprocess.run(command, env=env, check=True, capture_output=True))

    def play(save: Path | None = None) -> float:
        return passe_run(encounter, script, "--seed", "1", "--save", save or workshop.new_path())

    play(played := workshop.new_path())
    samples = in_turns(rounds, lambda: passe_run(workshop.copy(played), fix), play)
    yield Comparison(f"a die of {PASSES} Passes ago / playing those Passes", *samples, 2)


def home(workshop: Workshop, rounds: int) -> Iterator[Comparison]:
    """Each time with a data folder that has no list of fights yet."""
    saves = workshop.new_path("")
    saves.mkdir()
    for number in range(SAVES):
        shutil.copyfile(fights.brawl(EVENTS_TO_A_SAVE), saves / f"fight-{number}.json")

    def opens(with_saves: bool) -> float:
        folder = workshop.new_path("")
        if with_saves:
            folder.mkdir()
            (folder / "saves").symlink_to(saves, target_is_directory=True)
        with workshop.passe(home=folder) as app:
            return app.opens(lambda text: ("fight-" if with_saves else "Passe") in text)

    samples = in_turns(rounds, partial(opens, True), partial(opens, False))
    yield Comparison(f"a first opening with {SAVES} saves / with none", *samples, 1.5)


def main(rounds: int) -> None:
    print(HEADINGS)
    with Workshop() as workshop:
        for name, measure in (("fix", correction), ("home", home)):
            for comparison in measure(workshop, rounds):
                print(comparison.row(name), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 11)
