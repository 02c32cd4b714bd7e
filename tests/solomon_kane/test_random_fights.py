import random
from contextlib import suppress

import pytest

from tests.solomon_kane.table import HERO, SHIP, fight
from tests.support.random_play import play_at_random
from tracker.model.errors import BadInput
from tracker.systems.solomon_kane.perils import PERILS
from tracker.systems.solomon_kane.settings import SETTINGS

KINDS = (
    HERO | {"endurance": 11, "fortunes": ["Bretteur"]},
    HERO | {"endurance": 11, "surprised": True},
    {"endurance": 11, "destin": 1},
    {"valeur": 7},
    {"malignite": 10},
)


def cast(rng, kinds):
    switches = {each.key: rng.random() < 0.5 for each in SETTINGS if each.kind == "bool"}
    fighters = {name: rng.choice(kinds) for name in ("Aldo", "Bran", "Cade", "Dora")}
    return fight(live=True, seed=rng.getrandbits(32), rules=rng.choice([{}, switches]), **fighters)


@pytest.mark.parametrize("seed", range(20))
def test_a_fight_left_alone_comes_to_an_end(seed):
    rng = random.Random(seed)
    staged = cast(rng, KINDS if seed % 5 else [SHIP])
    play_at_random(staged, rng, actions=3000)
    assert staged.state.over


@pytest.mark.parametrize("seed", range(15))
def test_a_meddling_gm_never_breaks_a_fight(seed):
    rng = random.Random(seed)
    staged = cast(rng, (*KINDS, SHIP))
    for _ in range(12):
        name = rng.choice(["Aldo", "Bran", "Cade", "Dora"])
        lines = (
            f"force terreur {name}",
            f"bataille {name} perdu",
            f"peril {name} {rng.choice(list(PERILS))}",
            f"test {name} force",
            f"force pick {name} assommer",
            f"edit {name} resistance=8 attaque=0 defense=0",
            f"edit {name} malignite=9",
            f"status {name} active",
        )
        with suppress(BadInput):
            staged.session.execute(rng.choice(lines))
        play_at_random(staged, rng, actions=12, meddling=0.3)
