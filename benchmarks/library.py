"""python -m benchmarks.library: what a library of 5,000 entries costs, beside one of 50.

The app runs headless. Each sample starts with no file in the cache of parsed files, and is the
processor time from the key until its screen has settled.
"""

import asyncio
import os
import tempfile
import time
from functools import partial
from pathlib import Path

import click
from textual.pilot import Pilot

from benchmarks.pairs.comparison import HEADINGS, Comparison, in_turns
from tracker.library import entry_files
from tracker.library.draft import Draft
from tracker.library.draft_saving import follow_fight, save_encounter
from tracker.library.library import Library
from tracker.library.parties import save_party
from tracker.tui.app import PasseApp
from tracker.tui.keys import key_event
from tracker.workspace.fights import start_fight
from tracker.workspace.folders import library_folder

SYSTEM = "nightprowler"
SMALL, LARGE = 50, 5_000
GOALS = {
    "leave a fight for home": 1.5,
    "open the library": None,
    "type a letter in its search": None,
}


def fill(home: Path, entries: int) -> None:
    """One file for each entry: a party of four, a prepared encounter, and NPCs."""
    os.environ["PASSE_HOME"] = str(home)
    library = Library(library_folder())
    heroes = ({"name": f"Hero {n}", "player": True, "competence": 12} for n in range(4))
    save_party(library, SYSTEM, "Party", [library.add_fighter(SYSTEM, each) for each in heroes])
    save_encounter(_draft(library), "Prepared")
    (library.folder / "npcs").mkdir()
    for n in range(entries - 6):
        text = (
            f'system = "{SYSTEM}"\n\n[[fighter]]\nname = "Foe {n}"\ncompetence = 10\nsante = 12\n'
        )
        (library.folder / "npcs" / f"foe-{n}.toml").write_text(text, encoding="utf-8")


async def sample(home: Path) -> list[float]:
    """One time for each of GOALS."""
    os.environ["PASSE_HOME"] = str(home)
    draft = _draft(Library(library_folder()))
    fight = start_fight(draft.encounter())
    follow_fight(draft, fight.session, fight.path)
    for each in fight.session.seen().fighters.values():
        fight.session.execute(f'set "{each.name}" sante {10 + (each.tracks["sante"] == 10)}')
    async with PasseApp(fight).run_test() as pilot:
        await _timed(pilot, "")
        entry_files.forget_parsed_files()
        leaving = await _timed(pilot, "b")
        assert not pilot.app.fight  # type: ignore[attr-defined]
        await pilot.app.workers.wait_for_complete()
        entry_files.forget_parsed_files()
        times = [leaving, await _timed(pilot, "b"), await _timed(pilot, "f")]
    fight.path.unlink()
    return times


def _draft(library: Library) -> Draft:
    draft = Draft(library, SYSTEM)
    for name in ("Party", "Garde"):
        entry = draft.shelf.find(name, "party", "bestiary")
        assert entry
        draft.take(entry)
    return draft


async def _timed(pilot: Pilot[None], key: str) -> float:
    app, started = pilot.app, time.process_time()
    assert isinstance(app, PasseApp)
    if key:
        app.post_message(key_event(key))
    for _ in range(2):
        await app.key_order.drained()
        await pilot.pause(0)
    return time.process_time() - started


@click.command()
@click.option("--rounds", type=click.IntRange(2), default=7, show_default=True)
def main(rounds: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        homes = [Path(folder) / str(entries) for entries in (LARGE, SMALL)]
        for home in homes:
            fill(home, int(home.name))
        takes = (partial(lambda home: asyncio.run(sample(home)), home) for home in homes)
        large, small = in_turns(rounds, *takes)
    print(HEADINGS)
    for n, (what, goal) in enumerate(GOALS.items()):
        times = ([each[n] for each in samples] for samples in (large, small))
        print(Comparison(f"{what}: {LARGE:,} / {SMALL}", next(times), next(times), goal).row(""))


if __name__ == "__main__":
    main()
