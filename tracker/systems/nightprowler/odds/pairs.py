"""The exact odds of each pair of options between two fighters."""

from fractions import Fraction
from itertools import product

from tracker.engine.odds import Odds
from tracker.model.fighter import Fighter
from tracker.systems.nightprowler.odds.forecast import Forecast, Trial
from tracker.systems.nightprowler.odds.staging import staged
from tracker.systems.nightprowler.passe.contests import Passe
from tracker.systems.nightprowler.passe.options import options
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.rules.catalogue import Technique


def odds_of_pairs(scene: Scene, a: Fighter, b: Fighter) -> dict[tuple[str, str], Odds]:
    """Empty if one of the two picks nothing."""
    if {a.id, b.id} & {*scene.holds, *scene.holders} or a.busy or b.busy:
        return {}
    legal = ([e.id for e in options(scene, each) if not e.refusal] for each in (a, b))
    techniques, grid = scene.catalogue.techniques, {}
    for first, other in product(*legal):
        picks, notes = staged(scene, (a, b), (first, other))
        forecast = Trial(scene, (a.id, b.id), picks, notes).play()
        passe = Passe(scene, picks, notes)
        advances = passe.free_advance(a, b) > 0, passe.free_advance(b, a) > 0
        grid[first, other] = _summary(forecast, (techniques[first], techniques[other]), advances)
    return grid


def _summary(
    forecast: Forecast, picked: tuple[Technique, Technique], advances: tuple[bool, bool]
) -> Odds:
    """`advances` says who covers ground with no roll, so that the Mouvement cannot fail."""
    hits, damage, worked = ([Fraction(), Fraction()] for _ in range(3))
    for pair, chance in forecast.items():
        for index, deeds in enumerate(pair):
            hits[index] += chance * deeds.hit
            damage[index] += chance * deeds.mean_damage
            worked[index] += chance * (deeds.worked or advances[index])
    works = (p if each.harmless else None for p, each in zip(worked, picked, strict=True))
    return Odds(hits[0], hits[1], damage[0], damage[1], *works)
