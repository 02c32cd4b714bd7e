"""What the autopilot takes things to be worth. docs/analysis.md lists these numbers.

A duel is a race to fell the other, and the unit is the logarithm of one's lead in it. So 0.1 is
worth a tenth of the life that a fighter has left, or a tenth of the pace at which he takes it.
"""

from collections import defaultdict
from math import fsum

from msgspec import Struct

from tracker.model.fighter import Data, Fighter
from tracker.systems.nightprowler.odds.forecast import Forecast, mean
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.rules.catalogue import Cost
from tracker.systems.nightprowler.steps.closing import ENDURANCE_PASSES

SPARE_LIFE = 2
"""Added to the boxes that are left, since the last blow wastes about that many."""
LAST_BREATH = 3
"""The boxes that a Dernier souffle is worth, and so the CS that would pay for it."""
FATIGUE = 0.7
"""Against Santé, whose loss also brings a malus."""
FELLING = 1.5
"""The most that any hit is worth."""
BOLDNESS = 1.15
"""Damage dealt over damage taken, so that two who could wait for ever do not."""
PATIENCE = 20
"""The Passes for which he keeps up a stand-off, where whoever attacks first should lose."""
MOST_TILT = 3.0
"""The most that being behind or ahead changes what a life weighs."""
CERCLES = {"ci": 0.015, "cs": 0.05, "ca": 0.03, "cl": 0.008}
MALUS = 0.15
"""For each point, to the end of the fight."""
BLEEDING = 0.5
"""For each box a Passe, to the end of the fight."""
PASSES_TO_GO = 10
"""A timed effect is worth its share of these."""
EFFECTS = {"disarmed": 1.2, "held": 0.8, "tenailles": 0.15}
"""Those that the rules know by id. The others are worth what their numbers come to."""
CLOSING = 1.0
"""Coming within reach, to one who can win in no other way."""
REACH = 2
"""Keeping a foe out of reach spares this many Passes of his blows, until he closes in again."""
ESCAPE = 0.3
"""Disengaging, to one who has lost his nerve."""


class Prospect(Struct, frozen=True):
    """What one fighter can expect to do to the other: a forecast, boiled down to floats."""

    won: float
    moved: float
    drained: float
    second: float
    hits: float
    sante: float
    fatigue: float
    effects: tuple[tuple[str, int, float], ...]
    """Each with its duration and chance. On himself, the chance is negative."""


def prospect(forecast: Forecast, index: int) -> Prospect:
    """`fsum` gives the same in any order, so it is no matter which fight asked first."""
    branches = [(pair[index], float(chance)) for pair, chance in forecast.items()]
    blows = [(blow, chance) for deeds, chance in branches for blow in deeds.blows]
    effects = defaultdict[tuple[str, int], list[float]](list)
    for deeds, chance in branches:
        for each in deeds.effects:
            effects[each.effect, each.duration].append(-chance if each.on_self else chance)
    return Prospect(
        won=fsum(chance for deeds, chance in branches if deeds.won),
        moved=fsum(chance for deeds, chance in branches if deeds.moved),
        drained=fsum(chance for deeds, chance in branches if deeds.drained),
        second=fsum(chance for deeds, chance in branches if deeds.second),
        hits=fsum(chance for deeds, chance in branches if deeds.blows),
        sante=fsum(chance * float(mean(b)) for b, chance in blows if "sante" in b.tracks),
        fatigue=fsum(chance * float(mean(b)) for b, chance in blows if "fatigue" in b.tracks),
        effects=tuple((*key, fsum(chances)) for key, chances in sorted(effects.items())),
    )


class Stakes:
    """What one fighter stands to lose."""

    def __init__(self, scene: Scene, fighter: Fighter) -> None:
        self._scene, self._fighter = scene, fighter
        self._spare_cs = spare_cs(scene.settings, fighter)
        spare = SPARE_LIFE + LAST_BREATH * (self._spare_cs >= 0)
        self._sante = 1 / (fighter.tracks["sante"] + spare)
        self._fatigue = FATIGUE / (fighter.tracks["fatigue"] + spare)
        self._felling = FELLING
        if fighter.effects and fighter.has("dernier-souffle"):
            self._sante = self._fatigue = FELLING

    def weigh(self, factor: float) -> None:
        """Make his life count for more, or for less, beside effects and Cercles."""
        self._sante *= factor
        self._fatigue *= factor
        self._felling *= factor

    def harm(self, by: Prospect) -> float:
        worth = by.drained * CERCLES["ca"]
        if by.hits:  # he falls by one track or the other, so only the faster way counts
            damage = max(by.sante * self._sante, by.fatigue * self._fatigue)
            worth += min(damage, by.hits * self._felling)
        for effect_id, duration, chance in by.effects:
            if chance < 0 or not self._fighter.has(effect_id):
                worth += chance * self.effect(effect_id, duration)
        return worth

    def effect(self, effect_id: str, duration: int = 0) -> float:
        """Negative for one that helps him."""
        known = self._scene.catalogue.effects[effect_id]
        lasting = EFFECTS.get(effect_id, 0) + BLEEDING * max(known.sante, FATIGUE * known.fatigue)
        lasting -= MALUS * (known.modifier + known.attack_modifier)
        return lasting * min(1, (duration or known.duration or PASSES_TO_GO) / PASSES_TO_GO)

    def price(self, cost: Cost) -> float:
        boxes = {"sante": self._sante, "fatigue": self._fatigue}
        worth = sum(amount * (CERCLES.get(key) or boxes[key]) for key, amount in cost.items())
        if 0 <= self._spare_cs < cost.get("cs", 0):
            worth += LAST_BREATH * max(self._sante, self._fatigue)
        return worth

    def shaken_off(self) -> float:
        """The effects that a won Mouvement would rid him of."""
        known = self._scene.catalogue.effects
        ended = (e for e in self._fighter.effects if e.id in known and known[e.id].until_mouvement)
        return sum(self.effect(each.id) for each in ended)


def spare_cs(settings: Data, fighter: Fighter) -> int:
    """What he can spend and still have a Dernier souffle, once Endurance has had its due.
    -1 if he will have none."""
    if fighter.marks.get("breaths", 0) >= settings["dernier_souffle_uses"]:
        return -1
    to_go = min(PASSES_TO_GO, fighter.tracks["sante"] // 2 + 1)
    tires = fighter.marks.get("fought", 0) % ENDURANCE_PASSES + to_go >= ENDURANCE_PASSES
    owed: int = settings["dernier_souffle_cost"] + tires * settings["endurance_cost"]
    return max(-1, fighter.tracks["cs"] - owed)
