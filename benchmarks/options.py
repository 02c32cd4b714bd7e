"""Which Nightprowler options the equilibrium uses, over duels between fighters drawn at random.

python -m benchmarks.options [DUELS]
"""

import random
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from tracker.analysis.autopilot import Autopilot
from tracker.analysis.simulation import opening, play_out
from tracker.engine.encounter import Encounter, read_encounter
from tracker.engine.game import Game
from tracker.model.fighter import Fighter
from tracker.model.questions import Choice
from tracker.model.state import State
from tracker.reading.section import Section
from tracker.systems.nightprowler import Nightprowler


class Watched(Autopilot):
    def __init__(self) -> None:
        super().__init__()
        self.offered, self.used = Counter[str](), Counter[str]()
        self.picks = self.mixed = 0

    def mix(
        self, game: Game, seen: State, fighter: Fighter, legal: Sequence[Choice]
    ) -> Mapping[str, float]:
        mix = super().mix(game, seen, fighter, legal)
        used = [option for option, share in mix.items() if share]
        self.offered.update(mix.keys())
        self.used.update(used)
        self.picks += 1
        self.mixed += len(used) > 1
        return mix


def duel(rng: random.Random, game: Nightprowler) -> Encounter:
    def fighter(name: str) -> dict[str, Any]:
        weapon = rng.choice(list(game.catalogue.weapon_tables))
        short = game.catalogue.weapon(game.catalogue.weapon_tables[weapon]).allonge == 1
        return {
            "name": name,
            "side": name,
            "weapon": weapon,
            "dual": short and rng.random() < 0.5,
            "competence": rng.randint(8, 15),
            "armour": rng.choice((0, 0, 1, 2)),
            "ecole": rng.choice(list(game.catalogue.schools)),
            **{pool: rng.randint(1, 4) for pool in ("ci", "cs", "ca", "cl")},
        }

    a, b = fighter("A"), fighter("B")
    if rng.random() < 0.3:  # some options are only for two who are armed alike
        b |= {key: a[key] for key in ("weapon", "dual")}
    return read_encounter(Section({"system": game.id, "fighter": [a, b]}))


def main(count: int) -> None:
    game, pilot = Nightprowler(Nightprowler.read_rules([])), Watched()
    for seed in range(count):
        play_out(opening(duel(random.Random(seed), game)), game, pilot, seed)
    print(f"{pilot.picks} picks, of which {pilot.mixed / pilot.picks:.1%} were drawn from a mix")
    print("| option | legal | in the mix |\n|---|--:|--:|")
    for option, technique in game.catalogue.techniques.items():
        if not technique.lost:
            print(f"| {option} | {pilot.offered[option]} | {pilot.used[option]} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 400)
