import random
from contextlib import suppress

import pytest

from tests.simulacres.table import fight
from tests.support.random_play import play_at_random
from tracker.model.errors import BadInput
from tracker.systems.simulacres.settings import SETTINGS

SPELLS = list(fight().session.game.book.spells)
MAGIC = {"schools": "Feu 3, Eau 2, Songe 2, Psi 1", "spells": SPELLS}
KINDS = (
    {"player": True, "talent": 3, "precision": 2, "puissance": 1, "pv": 6},
    {"player": True, "weapon": "flèche", "range": "near", "surprised": True},
    {"weapon": "massue", "armour": 2, "rapidite": 2},
    {"weapon": "poing", "cover": ["torse", "jambe_gauche"], "pv": 12},
    {"corps": 5, "resistance": 2, "weapon": {"ps": "K"}},
    {"kind": "undead", "puissance": 2, "reserve": 2, "armour": "1/1/2", "weapon": "[C] ou [D]EP"},
    {"shield": 2, "zone_armour": "torse 3", "weapon": {"pv": "C", "venom": {"damage": "C"}}},
    {"grade": "fort", "rapidite": 2, "puissance": 1, "focus": 3, "ep": 8, **MAGIC},
    {"player": True, "grade": "moyen", "precision": 2, "weapons": ["flèche", "lance"], **MAGIC},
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


@pytest.mark.parametrize("seed", range(10))
def test_a_meddling_gm_never_breaks_a_fight(seed):
    rng = random.Random(seed)
    staged = cast(rng)
    for _ in range(12):
        name, other = rng.choices(["Aldo", "Bran", "Cade", "Dora"], k=2)
        lines = (
            f"force choc {name}",
            f"test {name} melee",
            f"cover {name} tete torse",
            f"range {name} far",
            f"weapon {name} {rng.choice(['dague', 'poing', 'ps=C'])}",
            f"edit {name} precision=0 pv=9",
            f"status {name} active",
            f"test {name} choc vs={other}:9",
            f"force cast {name} {rng.choice(SPELLS)} {other}",
            f"force aid {name} {other} using=kit",
            f"force therapy {name} {other}",
            f"force mental {name} esprit -2",
            f"poison {name} 3 {rng.choice(['-1', '[D]PV', '1 PS'])}",
            f"trap {name} [C]PV [B]EP {rng.choice(['', 'blast'])}",
            f"wait {name} {rng.choice(['3 minutes', '5 hours', '2 days'])}",
            f"wield {name} 2",
            f"effect {name} pulling",
        )
        with suppress(BadInput):
            staged.session.execute(rng.choice(lines))
        play_at_random(staged, rng, actions=6, meddling=0.3)
        for fighter_id in staged.state.fighters:
            assert staged.session.sheet(fighter_id).diagram
