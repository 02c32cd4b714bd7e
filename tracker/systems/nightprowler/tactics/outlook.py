"""Finding each fighter's Situation in a scene, among those that were weighed before."""

from collections.abc import Hashable, Sized

from msgspec import Struct

from tracker.engine.tactics import Temper
from tracker.model.fighter import Fighter
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.tactics import worth
from tracker.systems.nightprowler.tactics.character import is_an_extra, is_tricky
from tracker.systems.nightprowler.tactics.matchup import Matchup, may_trick
from tracker.systems.nightprowler.tactics.prospects import Footings, Profile
from tracker.systems.nightprowler.tactics.situation import Situation
from tracker.systems.nightprowler.tactics.worth import (
    UNHURT,
    Life,
    chance_to_fell,
    life_of,
    unhurt,
    with_cs_to_spare,
)

SMALL_FIGHT = 4
"""More fighters than this are a crowd, in which each sizes up the others at a glance."""
MOST_WATCHED = 2
"""Of the other foes who are on a fighter, how many are kept in mind, by one who uses tricks
and is in no crowd. Any other minds one."""
_MOST_KNOWN = 20_000


class Seen(Struct, frozen=True):
    situation: Situation
    foes: list[Fighter]
    """One for each of its matchups."""


class Outlook:
    def __init__(self) -> None:
        self._footings = Footings()
        self._situations: dict[Hashable, Situation] = {}
        self._scene: Scene | None = None
        self._crowded = False
        self._fighters: dict[str, tuple[Profile, Life]] = {}
        self._seen: dict[tuple[str, Temper], Seen] = {}

    def of(self, scene: Scene, fighter: Fighter, target: Fighter, temper: Temper) -> Seen:
        if scene is not self._scene:
            self._scene, self._fighters, self._seen = scene, {}, {}
            self._crowded = crowded(scene.fighters)
        if (seen := self._seen.get((fighter.id, temper))) is None:
            tricky = is_tricky(fighter, temper)
            watched = MOST_WATCHED if tricky and not self._crowded else 1
            foes = _foes(scene, fighter, target, watched)
            seen = Seen(self._situation(scene, fighter, foes, temper, tricky), foes)
            self._seen[fighter.id, temper] = seen
        return seen

    def _situation(
        self, scene: Scene, fighter: Fighter, foes: list[Fighter], temper: Temper, tricky: bool
    ) -> Situation:
        read, target, footings = self._fighters, foes[0], []
        profile, life = read.get(fighter.id) or self._read(scene, fighter)
        for foe in foes:
            theirs, _ = read.get(foe.id) or self._read(scene, foe)
            footings.append(self._footings.of(scene, fighter, foe, profile, theirs, self._crowded))
        # What cannot matter is left out, so that more situations are alike.
        their_life, arms = read[target.id][1], footings[0].arms
        if not tricky and is_an_extra(fighter, temper):
            life = with_cs_to_spare(life)  # none is kept for a Dernier souffle
        safe = len(foes) == 1 and target.target != fighter.id
        if safe or (self._crowded and temper.dealt >= temper.taken):
            life = unhurt(life.spare_cs, self._crowded)
        if self._crowded and not arms.drains:
            their_life = with_cs_to_spare(their_life)
        patient = scene.exchange < worth.PATIENCE and not self._crowded
        coup_bas = (
            tricky
            and may_trick(scene, fighter, target)
            and chance_to_fell(scene.settings, arms.plain_blows[0], target) < worth.FINISHING
        )
        # All else that a Matchup reads.
        key = (
            temper,
            life,
            their_life,
            scene.first_passe,
            self._crowded,
            patient,
            tricky,
            coup_bas,
            not temper.dealt and scene.between(fighter, target, "engaged"),
            scene.allies_on(fighter, target) > 0,
            tuple(fighter.tracks.values()) if arms.after_mouvement else None,
            *footings,
        )
        if (known := self._situations.get(key)) is None:
            if len(self._situations) >= _MOST_KNOWN:
                self._situations = {}
            lives = (their_life, *[UNHURT] * (len(foes) - 1))
            matchups = [
                Matchup(scene, (fighter, foe), (life, left), footing, temper)
                for foe, left, footing in zip(foes, lives, footings, strict=True)
            ]
            known = Situation(matchups, temper, tricky, scene.first_passe, patient, coup_bas)
            self._situations[key] = known
        return known

    def _read(self, scene: Scene, fighter: Fighter) -> tuple[Profile, Life]:
        profile = self._footings.profile(scene, fighter, self._crowded)
        life = life_of(scene.settings, fighter, self._crowded)
        self._fighters[fighter.id] = profile, life
        return profile, life


def crowded(roster: Sized) -> bool:
    """The fallen count too, so that nobody's way of fighting changes as the ranks thin."""
    return len(roster) > SMALL_FIGHT


def _foes(scene: Scene, fighter: Fighter, target: Fighter, most_others: int) -> list[Fighter]:
    """The target, then others who are on the fighter and could strike in this Passe."""
    found = [target]
    for foe in scene.aiming_at.get(fighter.id, ()):
        if foe.id != fighter.target and _can_strike(scene, foe, fighter):
            found.append(foe)
            if len(found) > most_others:
                break
    return found


def _can_strike(scene: Scene, fighter: Fighter, foe: Fighter) -> bool:
    """Whether neither the Allonge nor the distance stands in the way."""
    if scene.gap(fighter, foe):
        return scene.weapon(fighter).ranged
    return not scene.out_of_reach(fighter, foe)
