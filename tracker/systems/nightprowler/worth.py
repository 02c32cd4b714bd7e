"""What the autopilot takes things to be worth. docs/analysis.md lists these numbers.

A duel is a race to fell the other, and the unit is the logarithm of one's lead in it. So 0.1 is
worth a tenth of the life that a fighter has left, or a tenth of the pace at which he takes it.
"""

from collections import defaultdict

from msgspec import Struct

from tracker.model.fighter import Fighter
from tracker.systems.nightprowler.catalogue import Cost
from tracker.systems.nightprowler.forecast import Forecast, mean
from tracker.systems.nightprowler.scene import Scene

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
MOST_TILT = 3.0
"""The most that being behind or ahead changes what a life weighs."""
CERCLES = {"ci": 0.02, "cs": 0.05, "ca": 0.03, "cl": 0.015}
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
REACH = 0.2
"""Keeping a foe out of reach: the few free blows until he closes in again."""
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
    totals: dict[str, float] = dict.fromkeys(Prospect.__struct_fields__[:-1], 0)
    effects: dict[tuple[str, int], float] = defaultdict(float)
    for pair, exact in forecast.items():
        deeds, chance = pair[index], float(exact)
        for key in ("won", "moved", "drained", "second"):
            totals[key] += chance * getattr(deeds, key)
        totals["hits"] += chance * bool(deeds.blows)
        for blow in deeds.blows:
            for track in blow.tracks:
                totals[track] += chance * float(mean(blow))
        for each in deeds.effects:
            effects[each.effect, each.duration] += -chance if each.on_self else chance
    return Prospect(**totals, effects=tuple((*key, chance) for key, chance in effects.items()))


class Stakes:
    """What one fighter stands to lose."""

    def __init__(self, scene: Scene, fighter: Fighter) -> None:
        self._scene, self._fighter = scene, fighter
        self.weight = 1.0
        """Of his life against his foe's."""
        settings, tracks = scene.settings, fighter.tracks
        unused = fighter.marks.get("breaths", 0) < settings["dernier_souffle_uses"]
        self._spare_cs = tracks["cs"] - settings["dernier_souffle_cost"] if unused else -1
        spare = SPARE_LIFE + LAST_BREATH * (self._spare_cs >= 0)
        self._sante = 1 / (tracks["sante"] + spare)
        self._fatigue = FATIGUE / (tracks["fatigue"] + spare)
        if fighter.has("dernier-souffle"):
            self._sante = self._fatigue = FELLING

    def damage(self, by: Prospect) -> float:
        # He falls by one track or the other, so only the faster way counts.
        share = max(by.sante * self._sante, by.fatigue * self._fatigue)
        return self.weight * min(share, by.hits * FELLING)

    def harm(self, by: Prospect) -> float:
        worth = self.damage(by) + by.drained * CERCLES["ca"]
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
            worth += self.weight * LAST_BREATH * max(self._sante, self._fatigue)
        return worth

    def shaken_off(self) -> float:
        """The effects that a won Mouvement would rid him of."""
        known = self._scene.catalogue.effects
        ended = (e for e in self._fighter.effects if e.id in known and known[e.id].until_mouvement)
        return sum(self.effect(each.id, each.left or 0) for each in ended)
