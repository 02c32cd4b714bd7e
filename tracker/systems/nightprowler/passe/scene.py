"""How the fighters stand towards one another: distance, Allonge, numbers, holds and ambushes.

None of it depends on a pick. What takes a walk through the roster is worked out once.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Any, TypeVar

from msgspec.structs import replace

from tracker.model.fighter import Data, Effect, Fighter
from tracker.model.state import State
from tracker.model.text import Term, msg
from tracker.systems.nightprowler.rules.catalogue import Catalogue, School, Weapon

T = TypeVar("T")

_NO_SCHOOL = School()
_BASTONNER = msg("Bastonner")


def in_order(a: Fighter, b: Fighter) -> tuple[Fighter, Fighter]:
    """The two share their marks, which are kept under one of them."""
    return (a, b) if a.id < b.id else (b, a)


class Scene:
    def __init__(self, state: State, catalogue: Catalogue, settings: Data) -> None:
        self.catalogue = catalogue
        self.settings = settings
        self.fighters = state.fighters
        self.fighting = state.fighting
        self.exchange = state.exchange
        self.first_passe = state.exchange == 0
        self._state, self.pairs = state, state.pairs
        self._in_the_fight = {each.id: each for each in self.fighting}
        self._known: dict[Hashable, tuple[Any, Fighter]] = {}

        self.aiming_at: dict[str, list[Fighter]] = {}
        """By id, those who target that fighter."""
        self.assailants: dict[str, list[Fighter]] = {}
        """By id, those who target that fighter in melee."""
        self._allies: dict[str, int] = {}
        """By id, how many of the same side are on that fighter's target too, if any are."""
        self.holds: dict[str, Fighter] = {}
        """The holder of each held fighter."""
        self.ambushes: dict[str, str] = {}
        """Each ambusher's target."""
        self.all_in_melee = True
        for marks in self.pairs.values():
            if "gap" in marks and marks["gap"] and "engaged" not in marks:
                self.all_in_melee = False
        for fighter in self.fighters.values():
            if "distance" in fighter.marks:
                self.all_in_melee = False
        self._note_aims()
        for gang in self.assailants.values():
            if len(gang) > 1:
                self._note_numbers(gang)
        self.holders = {holder.id for holder in self.holds.values()}
        self.ambushed = set(self.ambushes.values())

    @cached_property
    def engaged(self) -> dict[str, list[Fighter]]:
        """By id, the foes that each fighter is engaged with, if any."""
        found: dict[str, list[Fighter]] = {}
        for (a, b), marks in self.pairs.items():
            if "engaged" in marks:
                found.setdefault(a, []).append(self.fighters[b])
                found.setdefault(b, []).append(self.fighters[a])
        return found

    def _note_aims(self) -> None:
        """Every change to a fighter makes a new scene, so this loop calls as little as it can."""
        for fighter in self.fighting:
            if fighter.effects and (held := fighter.effect("held")):
                self._note_hold(fighter, held)
            target = self._in_the_fight.get(fighter.target)
            if not target or (fighter.effects and fighter.busy):
                continue
            self.aiming_at.setdefault(target.id, []).append(fighter)
            if self.all_in_melee or not self.gap(fighter, target):
                self.assailants.setdefault(target.id, []).append(fighter)
            # One who joins late springs an ambush in their own first Passe.
            marks = fighter.marks
            lying_in_wait = "fought" not in marks and (
                fighter.sheet["embuscade"] or "ambush" in marks
            )
            if lying_in_wait and fighter.tracks["ci"]:
                self.ambushes[fighter.id] = target.id

    def _note_numbers(self, gang: list[Fighter]) -> None:
        """One who arrives during a Passe counts from the next. The reveal notes who is there."""
        there = self._state.scratch.get("ci", self._in_the_fight)
        by_side: dict[str, list[str]] = {}
        for each in gang:
            if each.id in there:
                by_side.setdefault(each.side, []).append(each.id)
        for side in by_side.values():
            self._allies |= dict.fromkeys(side, len(side) - 1)

    def _note_hold(self, fighter: Fighter, held: Effect) -> None:
        # A hold that the GM gave is held by that fighter's target.
        holder = self.fighters.get(held.source) or self.target(fighter)
        if holder and holder.fighting:
            self.holds[fighter.id] = holder

    def supposing(self, changed: dict[str, Fighter]) -> "Scene":
        """The scene as it would be with these fighters changed."""
        if not changed:
            return self
        state = replace(self._state, fighters=self.fighters | changed)
        return Scene(state, self.catalogue, self.settings)

    def closing_in(self, pairs: Iterable[tuple[Fighter, Fighter]]) -> "Scene":
        """The scene as it would be with no distance left within these pairs."""
        keys = (tuple(each.id for each in in_order(*pair)) for pair in pairs)
        closed = {(a, b): self.pairs.get((a, b), {}) | {"gap": 0} for a, b in keys}
        state = replace(self._state, pairs=self.pairs | closed)
        return Scene(state, self.catalogue, self.settings)

    def once(self, work_out: Callable[["Scene", Fighter], T], fighter: Fighter) -> T:
        """`work_out(scene, fighter)`, remembered for as long as the scene lasts."""
        known = self._known.get((work_out, fighter.id))
        if known is None or known[1] is not fighter:
            known = self._known[work_out, fighter.id] = work_out(self, fighter), fighter
        result: T = known[0]
        return result

    def target(self, fighter: Fighter) -> Fighter | None:
        return self._in_the_fight.get(fighter.target)

    def between(self, a: Fighter, b: Fighter, key: str) -> Any:
        marks = self.pairs.get((a.id, b.id) if a.id < b.id else (b.id, a.id))
        return marks.get(key) if marks else None

    def tricked(self, fighter: Fighter, victim: Fighter) -> bool:
        return victim.id in fighter.marks.get("tricked", ())

    def school(self, fighter: Fighter) -> School:
        return self.catalogue.schools.get(fighter.sheet["ecole"], _NO_SCHOOL)

    # Distance and Allonge

    def gap(self, a: Fighter, b: Fighter) -> int:
        """The metres between them. At 0 they are in melee."""
        if self.all_in_melee:
            return 0
        marks = self.pairs.get((a.id, b.id) if a.id < b.id else (b.id, a.id))
        if marks and ("engaged" in marks or "gap" in marks):
            return int(marks.get("gap", 0))
        return int(max(a.marks.get("distance", 0), b.marks.get("distance", 0)))

    def weapon(self, fighter: Fighter, against: Fighter | None = None) -> Weapon:
        """The weapon in use. A bow is no use in melee, so a shooter then has fists."""
        for effect in fighter.effects:
            if effect.id in ("disarmed", "overrun"):
                return self.catalogue.fists
        weapon = self.catalogue.carried(fighter.sheet)
        if weapon.ranged and (
            fighter.id in self.engaged or (against and not self.gap(fighter, against))
        ):
            return self.catalogue.fists
        return weapon

    def skill(self, fighter: Fighter, against: Fighter | None = None) -> Term:
        """The number that a threshold starts from: Compétence, or Bastonner with bare hands."""
        if self.weapon(fighter, against).bare and self.settings["bare_hands_roll"] == "bastonner":
            return Term(fighter.sheet["bastonner"], _BASTONNER, "bare-hands")
        return Term(fighter.sheet["competence"], rule="roll")

    def dual(self, fighter: Fighter) -> bool:
        return bool(fighter.sheet["dual"]) and not self.weapon(fighter).bare

    def longer_by(self, fighter: Fighter, other: Fighter) -> int:
        """The lead in Allonge."""
        return self.weapon(fighter, other).longer_than(self.weapon(other, fighter))

    def closed(self, a: Fighter, b: Fighter) -> bool:
        return "closed" in self.pairs.get((a.id, b.id) if a.id < b.id else (b.id, a.id), ())

    def out_of_reach(self, fighter: Fighter, other: Fighter) -> bool:
        if self.longer_by(fighter, other) >= 0:
            return False
        # One who is busy with something else keeps nobody at bay.
        return not (self.closed(fighter, other) or self.gap(fighter, other) or other.busy)

    def grappling(self, a: Fighter, b: Fighter) -> bool:
        """Bare hands have closed upon a weapon."""
        return self.closed(a, b) and self.weapon(a, b).bare != self.weapon(b, a).bare

    # Several against one

    def allies_on(self, fighter: Fighter, other: Fighter) -> int:
        """How many of the same side are on the fighter's own target too."""
        return self._allies.get(fighter.id, 0) if fighter.target == other.id else 0

    def numbers(self, fighter: Fighter, other: Fighter) -> int:
        if not (allies := self.allies_on(fighter, other)):
            return 0
        return int(min(allies * self.settings["numbers_bonus"], self.settings["numbers_cap"]))

    # The first Passe

    def constrained(self, fighter: Fighter) -> bool:
        """Whether an ambush or the avantage imposes an option, before any Charge does."""
        return fighter.id in self.ambushed or self.outpaced(fighter)

    def outpaced(self, fighter: Fighter) -> bool:
        """Whether a foe has the avantage over the fighter."""
        foes = self.assailants.get(fighter.id) if self.first_passe else None
        return any(self.has_avantage(foe, fighter) for foe in foes) if foes else False

    def has_avantage(self, fighter: Fighter, target: Fighter) -> bool:
        if not self.first_passe or fighter.tracks["ci"] <= target.tracks["ci"] or fighter.busy:
            return False
        in_ambush = target.id in self.ambushes or target.id in self.ambushed
        if in_ambush and self.settings["embuscade_overrides"]:
            return False
        return fighter.side != target.side and not self.gap(fighter, target)
