"""What points of Énergie do for a roll, and which of them are still running."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from tracker.model.fighter import Data, Fighter
from tracker.model.state import State
from tracker.model.text import Msg, Term, msg
from tracker.systems.simulacres.names import ENERGIES

Uses = Mapping[str, int]
"""Points by use. A use is an Énergie's id, for the usual bonus, or one of `OTHER_USES`."""

MARGIN, DAMAGE = "puissance-mr", "puissance-damage"
CRITICAL, TIES, TIME = "precision-critical", "rapidite-ties", "rapidite-time"
OTHER_USES: Mapping[str, Msg] = {
    MARGIN: msg("Puissance on the MR"),
    DAMAGE: msg("Puissance on damage"),
    CRITICAL: msg("Précision on criticals"),
    TIES: msg("Rapidité on ties"),
    TIME: msg("Rapidité on the time"),
}
USES: Mapping[str, Msg] = {**ENERGIES, **OTHER_USES}

RUNNING = "energies"
"""An effect, and the mark that holds its `action`, its `target` and its `uses`."""
MIGHT = "might"
"""A mark: the points of Puissance that add dice to damage for the rest of the fight."""


class Boost(Struct, frozen=True):
    points: tuple[tuple[str, int], ...] = ()

    def __getitem__(self, use: str) -> int:
        return sum(n for each, n in self.points if each == use)

    def plus(self, uses: Uses) -> "Boost":
        return Boost((*self.points, *uses.items()))

    def terms(self, settings: Data) -> list[Term]:
        return [
            Term(self[key] * settings["energy_bonus"], label, "energies")
            for key, label in ENERGIES.items()
            if self[key]
        ]

    def by_energy(self) -> Counter[str]:
        used = Counter[str]()
        for use, n in self.points:
            used[energy_of(use)] += n
        return used


def energy_of(use: str) -> str:
    return use.partition("-")[0]


def action_of(option: str) -> str:
    """Attacking, aiming and parrying are all the one duel."""
    return "melee" if option in ("attaque", "viser", "parade") else option


def running_uses(fighter: Fighter) -> Uses:
    held = fighter.marks.get(RUNNING)
    return held["uses"] if held and fighter.has(RUNNING) else {}


def goes_on(state: State, fighter: Fighter, action: str) -> bool:
    """Whether this is still the action for which the running Énergies were paid."""
    held = fighter.marks.get(RUNNING)
    if not held or held["action"] != action:
        return False
    if not held["target"] or held["target"] == fighter.target:
        return True
    foe = state.target_of(fighter)
    steps_in = action != "melee" or bool(foe and foe.target == fighter.id)
    return steps_in and not state.fighters[held["target"]].fighting


def running(state: State, fighter: Fighter, action: str) -> Boost:
    """What is already paid for, and counts in this action."""
    if not fighter.marks:
        return Boost()
    uses = dict(running_uses(fighter)) if goes_on(state, fighter, action) else {}
    if action in ("melee", "tir") and MIGHT in fighter.marks:
        uses[DAMAGE] = fighter.marks[MIGHT]
    return Boost(tuple(uses.items()))
