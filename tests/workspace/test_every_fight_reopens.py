"""The checks on a save must never refuse one that we wrote."""

import random
import tomllib

import pytest

from tests.store.saves import played, write
from tests.support.random_play import play_at_random
from tests.support.staging import Staged
from tracker.cli.finding import examples
from tracker.model import limits
from tracker.workspace.loading import read_fight
from tracker.workspace.services import services

EXAMPLES = examples()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", EXAMPLES)
def test_a_fight_that_the_gm_has_meddled_with(tmp_path, name, seed):
    table = tomllib.loads(EXAMPLES[name].read_text("utf-8"))
    staged = Staged(table, live=True, seed=seed, services=services())
    play_at_random(staged, random.Random(seed), actions=100, meddling=0.3)
    actions = staged.session.timeline.actions
    session, notice = read_fight(write(tmp_path / "f.json", actions))
    assert (session.timeline.actions, notice) == (actions, None)


def test_a_fight_at_the_limits(tmp_path):
    crowd = {"name": "x" * limits.NAME_LENGTH, "count": limits.COUNT, "life": limits.NUMBER}
    actions = played(f"adjust Aldo luck +{limits.NUMBER};" * 150, Bran=crowd)
    assert read_fight(write(tmp_path / "f.json", actions))[0].timeline.actions == actions
