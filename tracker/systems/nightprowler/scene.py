"""How the fighters stand towards one another: distance, Allonge, numbers, holds and ambushes.

None of it depends on a pick. What takes a walk through the roster is worked out once.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from tracker.model.fighter import Data, Fighter
from tracker.model.questions import Choice
from tracker.model.state import State
from tracker.systems.nightprowler.catalogue import Catalogue, School, Weapon

_NO_SCHOOL = School()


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
        self.target = state.target_of
        self.options: dict[str, Sequence[Choice]] = {}
        """By fighter, as options.py has worked them out."""
        self._pairs = state.pairs

    def shows(self, state: State) -> bool:
        same = state.fighters is self.fighters and state.pairs is self._pairs
        return same and state.exchange == self.exchange

    def between(self, a: Fighter, b: Fighter, key: str) -> Any:
        marks = self._pairs.get((a.id, b.id) if a.id < b.id else (b.id, a.id))
        return marks.get(key) if marks else None

    def tricked(self, fighter: Fighter, victim: Fighter) -> bool:
        return victim.id in fighter.marks.get("tricked", ())

    def school(self, fighter: Fighter) -> School:
        return self.catalogue.schools.get(fighter.sheet["ecole"], _NO_SCHOOL)

    # Distance and Allonge

    def gap(self, a: Fighter, b: Fighter) -> int:
        """The metres between them. At 0 they are in melee."""
        marks = self._pairs.get((a.id, b.id) if a.id < b.id else (b.id, a.id))
        if marks and ("engaged" in marks or "gap" in marks):
            return int(marks.get("gap", 0))
        return int(max(a.marks.get("distance", 0), b.marks.get("distance", 0)))

    @cached_property
    def engaged(self) -> dict[str, list[Fighter]]:
        """By id, those that he is engaged with, if any."""
        found: dict[str, list[Fighter]] = {}
        for (a, b), marks in self._pairs.items():
            if "engaged" in marks:
                found.setdefault(a, []).append(self.fighters[b])
                found.setdefault(b, []).append(self.fighters[a])
        return found

    def weapon(self, fighter: Fighter, against: Fighter | None = None) -> Weapon:
        """What he fights with. A bow is no use once a foe is upon him."""
        if fighter.effects and (fighter.has("disarmed") or fighter.has("overrun")):
            return self.catalogue.fists
        weapon = Weapon(**fighter.sheet["weapon"])
        if weapon.ranged and (
            fighter.id in self.engaged or (against and not self.gap(fighter, against))
        ):
            return self.catalogue.fists
        return weapon

    def dual(self, fighter: Fighter) -> bool:
        return bool(fighter.sheet["dual"]) and not self.weapon(fighter).bare

    def longer_by(self, fighter: Fighter, other: Fighter) -> int:
        """His Allonge less the other's. Against bare hands, a weapon counts as 1 at least."""
        his, theirs = self.weapon(fighter, other), self.weapon(other, fighter)
        if his.bare == theirs.bare:
            return his.allonge - theirs.allonge
        if his.bare:
            return his.allonge - max(1, theirs.allonge)
        return max(1, his.allonge) - theirs.allonge

    def closed(self, a: Fighter, b: Fighter) -> bool:
        return bool(self.between(a, b, "closed"))

    def out_of_reach(self, fighter: Fighter, other: Fighter) -> bool:
        if self.gap(fighter, other) or self.closed(fighter, other):
            return False
        return self.longer_by(fighter, other) < 0

    def grappling(self, a: Fighter, b: Fighter) -> bool:
        """Bare hands have closed upon a weapon."""
        return self.closed(a, b) and self.weapon(a, b).bare != self.weapon(b, a).bare

    # Several against one

    @cached_property
    def aiming_at(self) -> dict[str, list[Fighter]]:
        """By id, those who target him."""
        found: dict[str, list[Fighter]] = {}
        for fighter in self.fighting:
            if self.target(fighter):
                found.setdefault(fighter.target, []).append(fighter)
        return found

    @cached_property
    def assailants(self) -> dict[str, list[Fighter]]:
        """By id, those who target him in melee."""
        return {
            key: [each for each in foes if not self.gap(each, self.fighters[key])]
            for key, foes in self.aiming_at.items()
        }

    @cached_property
    def _gangs(self) -> Counter[tuple[str, str]]:
        return Counter((key, each.side) for key, foes in self.assailants.items() for each in foes)

    def allies_on(self, fighter: Fighter, other: Fighter) -> int:
        """How many of his side are on his own target with him."""
        if fighter.target != other.id or len(self.fighting) < 3 or self.gap(fighter, other):
            return 0
        return max(0, self._gangs[other.id, fighter.side] - 1)

    def numbers(self, fighter: Fighter, other: Fighter) -> int:
        bonus = self.allies_on(fighter, other) * self.settings["numbers_bonus"]
        return int(min(bonus, self.settings["numbers_cap"]))

    # Holds

    @cached_property
    def holds(self) -> dict[str, Fighter]:
        """The holder of each held fighter. A hold that the GM gave is his target's."""
        found = {}
        for fighter in self.fighting:
            if fighter.effects and (held := fighter.effect("held")):
                holder = self.fighters.get(held.source) or self.target(fighter)
                if holder and holder.fighting:
                    found[fighter.id] = holder
        return found

    @cached_property
    def holders(self) -> set[str]:
        return {holder.id for holder in self.holds.values()}

    # The first Passe

    @cached_property
    def ambushes(self) -> dict[str, str]:
        """Each ambusher's target. One who joins late springs his in his own first Passe."""
        return {
            each.id: each.target
            for each in self.fighting
            if each.sheet["embuscade"]
            and not each.marks.get("fought")
            and each.tracks["ci"]
            and self.target(each)
        }

    @cached_property
    def ambushed(self) -> set[str]:
        return set(self.ambushes.values())

    def constrained(self, fighter: Fighter) -> bool:
        """Whether an ambush or the avantage holds him to an option, before any Charge does."""
        return fighter.id in self.ambushed or self.outpaced(fighter)

    def outpaced(self, fighter: Fighter) -> bool:
        """Whether a foe has the avantage over him."""
        foes = self.assailants.get(fighter.id, ()) if self.first_passe else ()
        return any(self.has_avantage(foe, fighter) for foe in foes)

    def has_avantage(self, fighter: Fighter, target: Fighter) -> bool:
        if not self.first_passe or fighter.tracks["ci"] <= target.tracks["ci"]:
            return False
        in_ambush = target.id in self.ambushes or target.id in self.ambushed
        if in_ambush and self.settings["embuscade_overrides"]:
            return False
        return fighter.side != target.side and not self.gap(fighter, target)
