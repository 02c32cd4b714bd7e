"""Finding each fighter's Situation in a scene, among those that were weighed before."""

from collections.abc import Hashable
from typing import NamedTuple

from tracker.engine.tactics import Temper
from tracker.model.fighter import Fighter
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.tactics import worth
from tracker.systems.nightprowler.tactics.character import is_tricky
from tracker.systems.nightprowler.tactics.matchup import Matchup, may_trick
from tracker.systems.nightprowler.tactics.prospects import Footings
from tracker.systems.nightprowler.tactics.situation import Situation
from tracker.systems.nightprowler.tactics.worth import UNHURT, Life, life_of

MOST_WATCHED = 2
"""Of the other foes who are on a fighter, how many are kept in mind. The rank and file mind one."""
_MOST_KNOWN = 20_000


class Seen(NamedTuple):
    situation: Situation
    foes: list[Fighter]
    """One for each of its matchups."""


class Outlook:
    def __init__(self) -> None:
        self._footings = Footings()
        self._situations: dict[Hashable, Situation] = {}
        self._scene: Scene | None = None
        self._fighters: dict[str, tuple[Hashable, Life]] = {}
        self._seen: dict[tuple[str, Temper], Seen] = {}

    def of(self, scene: Scene, fighter: Fighter, target: Fighter, temper: Temper) -> Seen:
        if scene is not self._scene:
            self._scene, self._fighters, self._seen = scene, {}, {}
        if (seen := self._seen.get((fighter.id, temper))) is None:
            tricky = is_tricky(fighter, temper)
            foes = [target, *_threats(scene, fighter, MOST_WATCHED if tricky else 1)]
            seen = Seen(self._situation(scene, fighter, foes, temper, tricky), foes)
            self._seen[fighter.id, temper] = seen
        return seen

    def _situation(
        self, scene: Scene, fighter: Fighter, foes: list[Fighter], temper: Temper, tricky: bool
    ) -> Situation:
        (profile, life), target = self._read(scene, fighter), foes[0]
        pairs = []
        for foe in foes:
            their_profile, their_life = self._read(scene, foe)
            footing = self._footings.of(scene, fighter, foe, (profile, their_profile))
            pairs.append((footing, their_life if foe is target else UNHURT))
        # What cannot matter is left out, so that more situations are alike.
        if len(foes) == 1 and target.target != fighter.id:
            life = Life(UNHURT.sante, UNHURT.fatigue, life.spare_cs)
        # All else that a Matchup reads.
        key = (
            *(temper, life, tricky, tricky and may_trick(scene, fighter, target)),
            scene.exchange and 1 + (scene.exchange < worth.PATIENCE),
            not temper.dealt and scene.between(fighter, target, "engaged"),
            scene.allies_on(fighter, target) > 0,
            tuple(fighter.tracks.values()) if pairs[0][0].arms.after_mouvement else None,
            *pairs,
        )
        if (known := self._situations.get(key)) is None:
            if len(self._situations) >= _MOST_KNOWN:
                self._situations = {}
            matchups = [
                Matchup(scene, (fighter, foe), (life, their_life), footing, temper)
                for foe, (footing, their_life) in zip(foes, pairs, strict=True)
            ]
            known = self._situations[key] = Situation(matchups, temper, tricky, scene.exchange)
        return known

    def _read(self, scene: Scene, fighter: Fighter) -> tuple[Hashable, Life]:
        if (known := self._fighters.get(fighter.id)) is None:
            known = self._footings.profile(scene, fighter), life_of(scene.settings, fighter)
            self._fighters[fighter.id] = known
        return known


def _threats(scene: Scene, fighter: Fighter, most: int) -> list[Fighter]:
    """Those besides the target who are on the fighter, and could strike in this Passe."""
    found = []
    for foe in scene.aiming_at.get(fighter.id, ()):
        if foe.id != fighter.target and _can_strike(scene, foe, fighter):
            found.append(foe)
            if len(found) == most:
                break
    return found


def _can_strike(scene: Scene, fighter: Fighter, foe: Fighter) -> bool:
    """Whether neither the Allonge nor the distance stands in the way."""
    if scene.gap(fighter, foe):
        return scene.weapon(fighter).ranged
    return not scene.out_of_reach(fighter, foe)
