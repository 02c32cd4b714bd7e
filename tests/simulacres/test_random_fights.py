import random
from contextlib import suppress

import pytest

from tests.simulacres.table import fight
from tests.support.random_play import play_at_random
from tracker.model.errors import BadInput
from tracker.systems.simulacres.settings import SETTINGS

KINDS = (
    {"player": True, "talent": 3, "precision": 2, "puissance": 1, "pv": 6},
    {"player": True, "weapon": "flèche", "range": "near", "surprised": True},
    {"weapon": "massue", "armour": 2, "rapidite": 2},
    {"weapon": "poing", "cover": ["torse", "jambe_gauche"], "pv": 12},
    {"corps": 5, "resistance": 2, "weapon": {"ps": "K"}},
)


def cast(rng):
    switches = {each.key: rng.random() < 0.5 for each in SETTINGS if each.kind == "bool"}
    rules = rng.choice([{}, {"localised": True}, switches | {"criticals": "dice"}])
    fighters = {name: rng.choice(KINDS) for name in ("Aldo", "Bran", "Cade", "Dora")}
    return fight(live=True, seed=rng.getrandbits(32), rules=rules, **fighters)


@pytest.mark.parametrize("seed", range(20))
def test_a_fight_left_alone_comes_to_an_end(seed):
    rng = random.Random(seed)
    staged = cast(rng)
    play_at_random(staged, rng, actions=3000)
    assert staged.state.over


@pytest.mark.parametrize("seed", range(15))
def test_a_meddling_gm_never_breaks_a_fight(seed):
    rng = random.Random(seed)
    staged = cast(rng)
    for _ in range(12):
        name = rng.choice(["Aldo", "Bran", "Cade", "Dora"])
        lines = (
            f"force choc {name}",
            f"test {name} melee",
            f"cover {name} tete torse",
            f"range {name} far",
            f"weapon {name} {rng.choice(['dague', 'poing', 'ps=C'])}",
            f"edit {name} precision=0 pv=9",
            f"status {name} active",
        )
        with suppress(BadInput):
            staged.session.execute(rng.choice(lines))
        play_at_random(staged, rng, actions=12, meddling=0.3)
        for fighter_id in staged.state.fighters:
            assert staged.session.sheet(fighter_id).diagram
