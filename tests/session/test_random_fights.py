import random

import pytest

from tests.support.random_play import play_at_random
from tests.support.staging import stage


@pytest.mark.parametrize("seed", range(40))
def test_a_meddling_gm_never_breaks_a_fight(seed):
    base = {"life": 40, "luck": 3}
    staged = stage("brawl", base, live=True, seed=seed, Aldo={"player": True}, Cade={}, Dora={})
    play_at_random(staged, random.Random(seed), actions=200, meddling=0.3)
