"""Whole fights by chance: no crash, no dead end, no pool below 0, and a faithful replay."""

import random
from itertools import combinations_with_replacement

import pytest

from tests.nightprowler.stage import ARMS, SCHOOLS
from tests.support.random_play import play_at_random
from tests.support.staging import Staged
from tracker.systems.nightprowler.settings import SETTINGS

MATCHES = list(combinations_with_replacement(ARMS, 2))


def anyone(rng, name, side, family):
    return {
        "name": name,
        "side": side,
        **ARMS[family],
        "player": rng.random() < 0.3,
        "competence": rng.randint(5, 17),
        "sante": rng.randint(6, 18),
        "fatigue": rng.randint(4, 12),
        "armour": rng.choice((0, 0, 2)),
        "ecole": rng.choice((*SCHOOLS, "none")),
        "embuscade": rng.random() < 0.1,
        **{pool: rng.randint(0, 4) for pool in ("ci", "cs", "ca", "cl")},
    }


def house_rules(rng):
    def value(field):
        if field.kind == "int":
            return rng.randint(field.low, 6)
        return rng.choice(field.choices or (True, False))

    return {field.key: value(field) for field in rng.sample(SETTINGS, 20)}


def random_fight(seed, families, rules=False):
    rng = random.Random(seed)
    fighters = [
        anyone(rng, side, side, family) for side, family in zip("AB", families, strict=True)
    ]
    for n in range(rng.randint(0, 4)):
        fighters.append(anyone(rng, f"X{n}", rng.choice("AAABBBC"), rng.choice([*ARMS, *families])))
    table = {"system": "nightprowler", "rules": house_rules(rng) if rules else {}}
    return Staged(table | {"fighter": fighters}, live=True, seed=seed), rng


@pytest.mark.parametrize("families", MATCHES, ids="-".join)
def test_every_family_against_every_family(families):
    staged, rng = random_fight(MATCHES.index(families), families)
    play_at_random(staged, rng, actions=3000)
    assert staged.state.over


@pytest.mark.parametrize("families", MATCHES, ids="-".join)
def test_with_house_rules_and_a_meddling_gm(families):
    staged, rng = random_fight(1000 + MATCHES.index(families), families, rules=True)
    play_at_random(staged, rng, actions=100, meddling=0.3)
