"""Real saves of every format, from tools/save_fixtures.py. They must open and play on for ever."""

import json
import random
import shutil
from pathlib import Path

import pytest

from tests.store.saves import edit
from tests.support.random_play import answer_at_random
from tools.save_fixtures import stop_of
from tracker.engine.registry import find_game, installed
from tracker.session.play import Play
from tracker.session.report import report
from tracker.store import read_save
from tracker.store.versions import VERSION
from tracker.workspace.fights import resume_fight

FOLDER = Path(__file__).parent / "fixtures"
RECORDS = [json.loads(file.read_bytes()) for file in sorted(FOLDER.glob("expected-*.json"))]
SAVES = {name: expected for record in RECORDS for name, expected in record["saves"].items()}


def test_each_format_has_saves_of_each_bundled_game():
    assert {file.name for file in FOLDER.glob("format-*.json")} == set(SAVES)
    for system in set(installed()) - {"brawl"}:
        assert {f"format-{VERSION}-{system}-{stop}.json" for stop in ("pick", "die")} <= set(SAVES)
    assert len(RECORDS) == VERSION


def test_no_step_that_a_save_can_name_is_gone():
    for record in RECORDS:
        for system, steps in record["steps"].items():
            assert set(steps) <= set(find_game(system).steps)


def play_on(path, actions=25):
    """Returns all that the GM saw."""
    fight, rng, seen = resume_fight(path), random.Random(1), []
    session = fight.session
    session.undo()
    session.redo()
    for _ in range(actions):
        seen.append(view := session.view())
        if view.phase != "halted":
            count = len(session.timeline.actions)
            answer_at_random(Play(session), view, rng)
            assert len(session.timeline.actions) > count
    fight.close()
    assert read_save(path).timeline.state == session.timeline.state
    return seen, [(line.text, line.details) for line in session.log().lines()]


def holds(found, expected):
    """Keys may be added to a report."""
    if isinstance(expected, dict):
        return all(holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


@pytest.mark.parametrize("name", SAVES)
def test_it_opens_whole(name, tmp_path):
    fight = resume_fight(shutil.copy(FOLDER / name, tmp_path))
    session, actions = fight.session, fight.session.timeline.actions
    fight.close()
    found = {"actions": len(actions), "stop": stop_of(session), **report(session.timeline.state)}
    assert holds(found, SAVES[name]), found
    assert fight.notice is None
    assert {"amend", "undo", "redo"} <= {action.kind for action in actions}
    for lang in ("en", "fr"):
        assert "Il pleut à verse." in [line.text for line in session.log(lang=lang).lines()]


@pytest.mark.parametrize("name", SAVES)
def test_it_plays_on_and_the_same_with_its_keys_sorted(name, tmp_path):
    plain, by_key = (Path(shutil.copy(FOLDER / name, tmp_path / each)) for each in "ab")
    assert play_on(edit(by_key, len, sort_keys=True, indent=2)) == play_on(plain)
