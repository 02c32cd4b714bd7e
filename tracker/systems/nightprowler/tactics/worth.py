"""What the autopilot takes things to be worth. docs/analysis.md lists these numbers.

A duel is a race to land enough blows. So the unit is one plain blow, and anything else is worth
the blows that it saves or brings. What lasts is worth more the longer the fight has to go.
"""

from bisect import bisect_left
from functools import cache, lru_cache

from msgspec import Struct

from tracker.engine.tactics import after_effects
from tracker.model.fighter import Data, Fighter
from tracker.systems.nightprowler.odds.damage import roughly
from tracker.systems.nightprowler.passe.wins import Blow
from tracker.systems.nightprowler.rules.catalogue import Cost
from tracker.systems.nightprowler.steps.closing import ENDURANCE_PASSES

CERCLES = {"ci": 0.02, "cs": 0.03, "ca": 0.02, "cl": 0.01}
LAST_BREATH = 0.8
"""A Dernier souffle, and so the last CS that could pay for one. It is nearly one more blow."""
OTHER_TRACK = 1.25
"""A track that a fighter's plain blows do not mark takes this many times as long to empty."""
MALUS = 0.07
"""One point of malus, for one Passe."""
ON_ATTACKS_ONLY = 0.7
"""The share of that which counts when the victim can wait it out on the defensive."""
DISARMED = 0.8
"""The share of a foe's blows that a lost weapon spares."""
TENAILLES = 0.1
"""For each Passe in which a foe can be flanked."""
HELPLESS = 0.3
"""Each Passe for which a foe is held, while an ally is on that foe."""
REACH = 1.5
"""Keeping a foe out of reach spares this many Passes of that foe's blows."""
IDLING = 0.5
"""What is lost by guarding while out of reach, since no fight is ever won so."""
VARIETY = 0.15
"""An option that is within this of the best pick is used now and then."""
TASTES = {"attack": 3, "defensive": 0.9, "move": 0}
"""How readily, by kind. A Technique is a pleasure to see, and much guarding drags a fight out."""
HABIT = 2
"""A foe who has picked one option this many times running is expected to pick it again."""
FINISHING = 0.75
"""No Coup bas is played on a foe whom a plain blow would fell this often."""
WITHIN_A_BLOW = 0.5
"""No attack that deals no damage is tried on a foe whom a plain blow would fell this often."""
SPENT = 0.15
"""With this share of health or less, a foe is finished off, and not guarded against."""
FELLED_FOE = 5
"""About what the engine counts as 1."""
ESCAPE = 1.5
"""Disengaging, to one who has lost all nerve."""
BOLDNESS = 1.15
"""Damage dealt over damage taken, so that two who could wait for ever do not."""
PATIENCE = 3
"""The Passes for which a stand-off is kept up, where whoever attacks first should lose."""
MOST_TILT = 4.0
"""The most that being behind or ahead changes what a blow taken weighs."""
LONGEST = 10
"""The most Passes that are looked ahead."""

_BOXES = (0, 1, 2, 4, 6, 9, 13, 18, *(round(24 * 1.3**n) for n in range(24)))
_BOXES_AT_A_GLANCE = (0, 3, 7, 12, *(round(18 * 1.5**n) for n in range(17)))


class Life(Struct, frozen=True, cache_hash=True, gc=False):
    """What a fighter has left. Boxes are rounded up, so that like cases are weighed only once."""

    sante: int
    fatigue: int
    spare_cs: int
    """What can be spent and still leave a Dernier souffle, up to 3. -1 if there will be none."""


UNHURT = Life(18, 18, -1)
_LAST_BREATH = Life(1, 1, -1)


def life_of(settings: Data, fighter: Fighter, at_a_glance: bool = False) -> Life:
    marks, spare = fighter.marks, -1
    if fighter.effects and fighter.has("dernier-souffle"):
        return _LAST_BREATH
    if marks.get("breaths", 0) < settings["dernier_souffle_uses"]:
        tires = marks.get("fought", 0) % ENDURANCE_PASSES >= ENDURANCE_PASSES - 3
        owed = settings["dernier_souffle_cost"] + tires * settings["endurance_cost"]
        spare = max(-1, min(3, fighter.tracks["cs"] - owed))
    sante, fatigue = _boxes_left(settings, fighter)
    if not at_a_glance:
        return _rounded(sante, fatigue, spare, False)
    least_blow = 1 + settings["hit_bonus"]  # below that, a box more or less is no matter
    return _rounded(max(sante, least_blow), max(fatigue, least_blow), spare, True)


@cache
def unhurt(spare_cs: int, at_a_glance: bool) -> Life:
    """For one whose own boxes do not count. A glance only tells the last two CS apart."""
    return _life(
        UNHURT.sante, UNHURT.fatigue, 3 if at_a_glance and spare_cs not in (0, 1) else spare_cs
    )


@cache
def with_cs_to_spare(life: Life) -> Life:
    """For one whose CS do not count."""
    return life if life == _LAST_BREATH else _life(life.sante, life.fatigue, 3)


def chance_to_fell(settings: Data, plain: Blow, victim: Fighter) -> float:
    """That this blow empties one of the victim's tracks, whose boxes are not rounded here."""
    boxes = (1, 1) if victim.has("dernier-souffle") else _boxes_left(settings, victim)
    return _fells(plain, *boxes)


@lru_cache(maxsize=1024)
def _fells(plain: Blow, sante: int, fatigue: int) -> float:
    return round(stakes(plain, Life(sante, fatigue, -1)).fells(plain), 6)


def _boxes_left(settings: Data, fighter: Fighter) -> tuple[int, int]:
    """The Santé and the Fatigue that must be taken to fell this fighter."""
    tracks = fighter.tracks
    sante = tracks["sante"] if settings["down_at_no_sante"] else _BOXES[-1]
    if fighter.effects and settings["down_at_no_sante"]:
        sante = max(1, after_effects(fighter, sante, fighter.full["sante"]))
    return sante, tracks["fatigue"]


@lru_cache(maxsize=4096)
def _rounded(sante: int, fatigue: int, spare_cs: int, at_a_glance: bool) -> Life:
    steps = _BOXES_AT_A_GLANCE if at_a_glance else _BOXES
    places = (bisect_left(steps, each, hi=len(steps) - 1) for each in (sante, fatigue))
    return _life(*(steps[each] for each in places), spare_cs)


_life = lru_cache(maxsize=4096)(Life)
"""One object for equal lives, which a dictionary then finds without comparing them."""


class Stakes(dict[Blow, float]):
    """What each blow is worth against one victim, counted in the `plain` blows of one attacker."""

    def __init__(self, plain: Blow, life: Life) -> None:
        self._plain, self._life = plain, life
        self.size = max(0.5, sum(amount * chance for amount, chance in roughly(plain)))
        """The boxes that a plain blow takes."""
        self._to_empty = self._blows_to_fell(life.sante, life.fatigue)
        self.to_fell = self._to_empty + LAST_BREATH * (life.spare_cs >= 0)
        """How many plain blows the victim can still take."""
        self.drained = self.price({"cs": 1})
        """Losing 1 CA or 1 CS, whichever hurts more."""

    def __missing__(self, blow: Blow) -> float:
        """Damage beyond what fells is worth nothing, and a blow that fells is worth a whole one."""
        self[blow] = worth = self._to_empty - sum(
            chance * self._blows_to_fell(*self._after(blow, amount))
            for amount, chance in roughly(blow)
        )
        return worth

    def fells(self, blow: Blow) -> float:
        """The chance that it empties a track."""
        return sum(p for amount, p in roughly(blow) if min(self._after(blow, amount)) <= 0)

    def price(self, cost: Cost, cs_owed: int = 0) -> float:
        """What paying this costs the victim, on top of the CS that are already promised."""
        worth = LAST_BREATH * (0 <= self._life.spare_cs - cs_owed < cost.get("cs", 0))
        for track, amount in cost.items():
            worth += amount * (CERCLES.get(track) or 1 / self.size)
        return worth

    def _after(self, blow: Blow, amount: float) -> tuple[float, float]:
        life, tracks = self._life, blow.tracks
        return life.sante - amount * ("sante" in tracks), life.fatigue - amount * (
            "fatigue" in tracks
        )

    def _blows_to_fell(self, sante: float, fatigue: float) -> float:
        if sante <= 0 or fatigue <= 0:
            return 0
        return min(
            max(1, left / self.size + 0.5) * (1 if track in self._plain.tracks else OTHER_TRACK)
            for track, left in (("sante", sante), ("fatigue", fatigue))
        )


stakes = lru_cache(maxsize=4096)(Stakes)
