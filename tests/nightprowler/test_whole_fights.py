"""Whole fights by chance: no crash, no dead end, no pool below 0, and a faithful replay."""

import random
from contextlib import suppress
from itertools import combinations_with_replacement

import pytest

from tests.nightprowler.stage import ARMS, SCHOOLS
from tests.support.random_play import answer_at_random, play_at_random
from tests.support.staging import Staged
from tracker.model.errors import BadInput
from tracker.systems.nightprowler.rules.settings import SETTINGS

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


def a_game_command(staged, rng):
    one, other = (rng.choice(list(staged.state.fighters.values())).name for _ in range(2))
    lines = (
        f"weapon {one} {rng.choice(list(ARMS.values()))['weapon']}",
        f"edit {one} ecole={rng.choice(SCHOOLS)} dual={rng.choice(('yes', 'no'))}",
        f"edit {one} distance={rng.choice((0, 6, 30))}",
        f"distance {one} {other} {rng.choice((0, 6))}",
        f"pair {one} {other} {rng.choice(('close', 'reach', 'engage', 'disengage'))}",
        f"force use {one} {rng.choice(('sprint', 'flank', 'coup-bas', 'bluff', 'ruse', 'reach'))}",
        f"force react {one} {rng.randint(1, 6)}",
        f"force run {one} {rng.randint(1, 20)} ca",
        f"force chase {one} {other}",
        *(f"{each} {one}" for each in ("breathe", "let-go", "dernier-souffle", "first-aid")),
    )
    return rng.choice(lines)


@pytest.mark.parametrize("seed", range(20))
def test_the_games_own_commands_can_come_at_any_moment(seed):
    staged, rng = random_fight(2000 + seed, random.Random(seed).choice(MATCHES))
    for _ in range(100):
        if rng.random() < 0.4:
            with suppress(BadInput):
                staged.session.execute(a_game_command(staged, rng))
        elif (view := staged.session.view()).phase != "halted":
            answer_at_random(staged.play, view, rng)
    play_at_random(staged, rng, actions=10)
