"""Each bundled example, played by chance with the GM meddling, can be told and replayed."""

import random
import tomllib
from pathlib import Path

import pytest

import tracker
from tests.export.fights import actions
from tests.support.random_play import play_at_random
from tests.support.staging import Staged
from tracker.export.document import FORMATS, export
from tracker.history.replay import Replay
from tracker.session.session import Session

EXAMPLES = sorted(Path(tracker.__file__).parent.glob("systems/*/examples/*.toml"))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: f"{path.parts[-3]}/{path.stem}")
def test_an_example_is_exported_replayed_and_forked(example):
    staged = Staged(tomllib.loads(example.read_text(encoding="utf-8")), live=True)
    play_at_random(staged, random.Random(1), actions=60, meddling=0.1)
    states = [moment.state for moment in staged.session.timeline.moments]
    seen = {each.id for state in states for each in state.fighters.values() if not each.hidden}
    hidden = [each.name for each in staged.state.fighters.values() if each.id not in seen]
    for format in FORMATS:
        assert export(actions(staged), format) != export(actions(staged), format, players=True)
    summary = export(actions(staged), "text", players=True).split("\nSummary\n")[1]
    assert not any(f"  {name}  " in summary for name in hidden)
    replay = Replay(staged.session)
    while replay.forward():
        pass
    assert replay.view() == staged.session.view()
    assert Session(replay.fork()).view().fighters == replay.view().fighters
