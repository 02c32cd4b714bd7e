"""SimulacreS for the autopilot. Worths are in foes felled, and docs/analysis.md lists them."""

from collections.abc import Sequence

from tracker.engine.tactics import NEVER, Payoffs, Tactics, Temper
from tracker.model.fighter import Fighter
from tracker.model.questions import Choice, Question
from tracker.model.state import State
from tracker.model.text import Sum, msg
from tracker.systems.simulacres import rules
from tracker.systems.simulacres.names import ENERGIES, VITAL_ZONES
from tracker.systems.simulacres.odds import Prospect, prospects
from tracker.systems.simulacres.plans import plan_of

UNAIMED = 0.6
"""With localised wounds, the worth of PV that may land on a limb."""
EP_KEPT = 2
"""He pays for Énergies in EP, which no blow takes, until only these are left."""
AIMS_FROM = 12
"""The value from which a shot can spare the malus for aiming."""


class SimulacresTactics(Tactics):
    odds_note = msg("Damage is in PV. PS, and the modifiers for numbers, are left out.")

    def payoffs(
        self, state: State, fighter: Fighter, legal: Sequence[Choice], temper: Temper
    ) -> Payoffs | None:
        if not (foe := state.target_of(fighter)):
            return None
        grid = prospects(self.game.settings, state, fighter, foe)
        replies = [each for each in dict.fromkeys(b for _, b in grid) if _suits(foe, each)]
        taken = temper.taken * (foe.target == fighter.id)

        def gain(own: str, reply: str) -> float:
            done, borne = grid[own, reply]
            worths = self._harm(done, own, foe), self._harm(borne, reply, fighter)
            return temper.dealt * worths[0] - taken * worths[1]

        return [
            [gain(own.id, reply) if _suits(fighter, own.id) else NEVER for reply in replies]
            for own in legal
        ]

    def answer(
        self, state: State, fighter: Fighter, question: Question, temper: Temper
    ) -> Choice | None:
        if not (foe := state.target_of(fighter)):
            return None
        offered = {each.id: each for each in reversed(question.choices)}
        settings, option = self.game.settings, state.options.get(fighter.id, "")
        if question.id == "zone":
            covered = rules.shielded(settings, option, rules.profile(foe))
            zones = [zone for zone in VITAL_ZONES if zone not in covered and zone in foe.tracks]
            return offered[min(zones, key=foe.tracks.__getitem__)] if zones else None
        if "viser" in offered:
            terms = rules.combat_terms(settings, rules.profile(fighter), option, rules.profile(foe))
            if Sum(tuple(terms)).total >= AIMS_FROM:
                return offered["viser"]
        points = sum(plan_of(state, fighter.id).energies.values()) + 1
        left = fighter.tracks["ep"] - points * settings["energy_cost"]
        if left < max(1, EP_KEPT * temper.thrift):
            return None
        return next((offered[each] for each in ("ep", *ENERGIES) if each in offered), None)

    def _harm(self, prospect: Prospect, option: str, target: Fighter) -> float:
        """The share that it takes of the PV and of the PS that he has left."""
        if not prospect.hits:
            return 0
        tracks, pv = target.tracks, float(prospect.pv)
        if "pv" not in tracks and not (
            option == "viser" and rules.chooses_zone(self.game.settings)
        ):
            pv *= UNAIMED
        life = min(tracks[each] for each in ("pv", *VITAL_ZONES) if each in tracks)
        shares = pv / max(1, life) + float(prospect.ps) / max(1, tracks["ps"])
        return min(float(prospect.hits), shares)


def _suits(fighter: Fighter, option: str) -> bool:
    """The rules would let him throw his sword each passe, or fence with arrows."""
    ranged = fighter.sheet["weapon"]["ranged"]
    return bool(ranged if option == "tir" else not (ranged and option in rules.ATTACKS))
