"""Make the real saves that every later version must open and play on.

    python -m tools.save_fixtures [--again]

For each game, one save of the present format stopped at each kind of question that its examples
and tests/store/encounters raise, with a correction, an undo and a redo in it. Those that exist
are kept: `--again` is only for a format that has not been released.
"""

import json
import random
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.correcting import complete_at_random, correctable
from tests.support.random_play import answer_at_random
from tracker.engine.encounter import Encounter
from tracker.engine.registry import find_game, installed
from tracker.library.encounters import load_encounter
from tracker.model.action import Action
from tracker.model.errors import BadInput
from tracker.model.timeline import Timeline
from tracker.session.corrections import Corrections
from tracker.session.play import Play
from tracker.session.report import report
from tracker.session.session import Services, Session, opening
from tracker.store import SaveFile
from tracker.store.versions import VERSION
from tracker.workspace.services import services

FOLDER = Path(__file__).parent.parent / "tests" / "store" / "fixtures"
SEEDS = 12
LONGEST = 150


def stop_of(session: Session) -> str:
    view = session.view()
    return view.question.kind if view.question else view.phase


def stops(encounter: Encounter, seed: int) -> Iterator[tuple[str, list[Action]]]:
    """Each point of one random fight that comes after its moves through time."""
    lent = Services(pilot=services().pilot)  # and nobody's library
    session = Session([opening(encounter, seed)], None, lent, live=True)
    play, rng, moved = Play(session), random.Random(seed), False
    while len(session.timeline.actions) < LONGEST and (view := session.view()).phase != "halted":
        answer_at_random(play, view, rng)
        if not moved and session.log().result():
            moved = _move_through_time(session, rng)
        if moved:
            yield stop_of(session), list(session.timeline.actions)


def _move_through_time(session: Session, rng: random.Random) -> bool:
    for die in correctable(session, "die"):
        with suppress(BadInput):
            draft = Corrections(session).die(die, int(die.value) % die.sides + 1)
            complete_at_random(draft, rng).take()
            for line in ("note Il pleut à verse.", "undo", "redo"):
                session.execute(line)
            return True
    return False


def shortest_stops(folder: Path) -> dict[str, list[Action]]:
    found: dict[str, list[Action]] = {}
    for example in sorted(folder.glob("*.toml")):
        with TemporaryDirectory() as empty_library:
            encounter = load_encounter(example, Path(empty_library))
        for seed in range(SEEDS):
            for stop, actions in stops(encounter, seed):
                if stop not in found or len(actions) < len(found[stop]):
                    found[stop] = actions
    return found


def main(again: bool) -> None:
    record = FOLDER / f"expected-{VERSION}.json"
    if again:
        for file in (record, *FOLDER.glob(f"format-{VERSION}-*.json")):
            file.unlink(missing_ok=True)
    expected = json.loads(record.read_bytes()) if record.exists() else {"steps": {}, "saves": {}}
    for system in installed():
        steps = {*expected["steps"].get(system, ()), *find_game(system).steps}
        expected["steps"][system] = sorted(steps)
        rare = shortest_stops(FOLDER.parent / "encounters" / system)
        usual = shortest_stops(find_game(system).folder() / "examples")
        for stop, actions in sorted((rare | usual).items()):
            file = FOLDER / f"format-{VERSION}-{system}-{stop}.json"
            if not file.exists():
                SaveFile.create(file, actions).close()
                state = report(Timeline(actions).state)
                expected["saves"][file.name] = {"actions": len(actions), "stop": stop, **state}
                print(f"{file.name}: {len(actions)} actions")
    record.write_text(json.dumps(expected, indent=1) + "\n", encoding="ascii", newline="\n")


if __name__ == "__main__":
    main("--again" in sys.argv[1:])
