"""Two players against two of the GM's fighters, in each game."""

import tomllib
from pathlib import Path

import tracker
from tests.support.staging import Staged, stage

FIGHTERS = {
    "nightprowler": {"competence": 13, "weapon": "rapière", "ecole": "madarale", "ci": 3},
    "simulacres": {"melee": 10, "tir": 9, "choc": 8, "pv": 5, "weapon": {"pv": "F", "ps": "A"}},
    "solomon-kane": {
        **dict.fromkeys(("attaque", "adresse", "endurance"), 8),
        **dict.fromkeys(("defense", "force", "rapidite", "volonte"), 7),
        "destin": 2,
    },
}


def skirmish(game, seed=1):
    players = {"Aldo": {"player": True}, "Dora": {"player": True}}
    title = "La ruelle des Tanneurs"
    return stage(game, FIGHTERS[game], live=True, seed=seed, title=title, Cade={}, **players)


def example(name, seed=1):
    """A bundled encounter, such as "moulin"."""
    (file,) = Path(tracker.__file__).parent.glob(f"systems/*/examples/*-{name}.toml")
    return Staged(tomllib.loads(file.read_text(encoding="utf-8")), live=True, seed=seed)
