"""SimulacreS for the autopilot. Worths are in foes felled, and docs/analysis.md lists them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.engine.tactics import NEVER, Payoffs, Tactics, Temper
from tracker.model.fighter import Fighter
from tracker.model.questions import Choice, Question
from tracker.model.state import State
from tracker.model.text import msg
from tracker.systems.simulacres.durations import in_passes
from tracker.systems.simulacres.names import ENERGIES, VITAL_ZONES
from tracker.systems.simulacres.rules import armour, combat, damage, magic
from tracker.systems.simulacres.rules.profile import WIELDS, profile
from tracker.systems.simulacres.sheet.model import sheet_of
from tracker.systems.simulacres.steps.offers import ATTACK
from tracker.systems.simulacres.steps.plans import plan_of
from tracker.systems.simulacres.tactics.harm import Prospect
from tracker.systems.simulacres.tactics.odds import prospects
from tracker.systems.simulacres.tactics.spell_odds import of_spell

if TYPE_CHECKING:
    from tracker.systems.simulacres import Simulacres

UNAIMED = 0.6
"""With localised wounds, the worth of PV that may land on a limb."""
EP_KEPT = 2
"""Énergies are paid in EP, which blows seldom take, until only these are left."""
AIMS_FROM = 12
"""The value from which a shot can spare the malus for aiming."""


class SimulacresTactics(Tactics):
    odds_note = msg("Damage is in PV. PS, and the modifiers for numbers, are left out.")
    game: Simulacres

    def payoffs(
        self, state: State, fighter: Fighter, legal: Sequence[Choice], temper: Temper
    ) -> Payoffs | None:
        if not (foe := state.target_of(fighter)):
            return None
        grid = prospects(self.game.book, state, fighter, foe)
        own_ways, their_ways = self._suited(fighter), self._suited(foe)
        if not _can_harm(fighter, foe) and self._best_spell(fighter, foe)[1]:
            own_ways = {"sort"}  # a parry would be safer, and would never end the fight
        replies = [each for each in dict.fromkeys(b for _, b in grid) if each in their_ways]
        taken = temper.taken * (foe.target == fighter.id)

        def gain(own: str, reply: str) -> float:
            if own not in own_ways or (own, reply) not in grid:
                return NEVER
            done, borne = grid[own, reply]
            dealt = self._harm(done, own, foe)
            if own == "sort":
                dealt = self._best_spell(fighter, foe)[0] * float(1 - borne.hurts)
            return temper.dealt * dealt - taken * self._harm(borne, reply, fighter)

        return [[gain(own.id, reply) for reply in replies] for own in legal]

    def answer(
        self, state: State, fighter: Fighter, question: Question, temper: Temper
    ) -> Choice | None:
        if not (foe := state.target_of(fighter)):
            return None
        offered = {each.id: each for each in reversed(question.choices)}
        option = state.options.get(fighter.id, "")
        match question.id:
            case "zone":
                return offered.get(self._weakest_zone(option, foe))
            case "spell":
                return offered.get(self._best_spell(fighter, foe)[1])
            case "energies" if option == "sort":
                return _payment(fighter, question.choices)
            case "energies":
                better = self._better_attack(state, fighter, foe, question.choices)
                return better or self._spend(state, fighter, foe, offered, temper)
        return None

    def appeal(self, state: State, fighter: Fighter, foe: Fighter, temper: Temper) -> float:
        futile = not _can_harm(fighter, foe) and not self._best_spell(fighter, foe)[1]
        return super().appeal(state, fighter, foe, temper) + NEVER * futile

    def _weakest_zone(self, option: str, foe: Fighter) -> str:
        settings, target = self.game.settings, profile(foe)
        covered = damage.shielded(settings, option, target)
        zones = [zone for zone in VITAL_ZONES if zone not in covered and zone in foe.tracks]
        # Three points off a damage total are worth about one PV.
        effort = {
            z: 3 * foe.tracks[z] + armour.absorption(settings, target.armour, z) for z in zones
        }
        return min(effort, key=effort.__getitem__, default="")

    def _spend(
        self,
        state: State,
        fighter: Fighter,
        foe: Fighter,
        offered: dict[str, Choice],
        temper: Temper,
    ) -> Choice | None:
        settings = self.game.settings
        if "viser" in offered:
            terms = combat.combat_terms(settings, profile(fighter), "tir", profile(foe))
            if fighter.modifier + sum(term.value for term in terms) >= AIMS_FROM:
                return offered["viser"]
        points = [each for key, each in offered.items() if key.removesuffix("-in-all") in ENERGIES]
        points.sort(key=lambda each: list(ENERGIES).index(each.id.removesuffix("-in-all")))
        owed = (sum(plan_of(state, fighter.id).energies.values()) + 1) * settings["energy_cost"]
        if not points or (
            fighter.full["ep"] and fighter.tracks["ep"] - owed < max(1, EP_KEPT * temper.thrift)
        ):
            return None
        whole = offered.get("ep")
        return whole if whole and not whole.amount else points[0]

    def _better_attack(
        self, state: State, fighter: Fighter, foe: Fighter, choices: Sequence[Choice]
    ) -> Choice | None:
        if not (others := [each for each in choices if each.id == ATTACK]):
            return None
        pair = state.options[fighter.id], state.options.get(foe.id, "attendre")

        def worth(choice: Choice | None) -> float:
            marks = fighter.marks | ({WIELDS: (choice.amount or 1) - 1} if choice else {})
            cell = prospects(self.game.book, state, replace(fighter, marks=marks), foe).get(pair)
            return self._harm(cell[0], pair[0], foe) if cell else 0

        return max([None, *others], key=worth)

    def _best_spell(self, fighter: Fighter, foe: Fighter) -> tuple[float, str]:
        """The most harm for each passe of casting, among those that leave the caster standing."""
        book, best = self.game.book, (0.0, "")
        spare = max(fighter.tracks["ps"], fighter.tracks["ep"]) - 1
        for key, spell in magic.known_spells(book, fighter).items():
            price = spell.level - magic.most_from_focus(fighter, spell)
            left = fighter.tracks["ep"] - 1 if spell.psionic else spare
            if magic.refusal(book, fighter, spell) or (fighter.full["ep"] and price > left):
                continue
            worth = self._harm(of_spell(book, fighter, key, foe), "sort", foe)
            best = max(best, (worth / in_passes(spell.time), key))
        return best if best[0] else (NEVER, "")

    def _harm(self, prospect: Prospect, option: str, target: Fighter) -> float:
        """The share that it takes of the PV, the PS and the EP that the target has left."""
        if not prospect.hits:
            return 0
        tracks, pv = target.tracks, float(prospect.pv)
        aimed = option == "viser" and damage.chooses_zone(self.game.settings)
        if "pv" not in tracks and not aimed:
            pv *= UNAIMED
        life = min(tracks[each] for each in ("pv", *VITAL_ZONES) if each in tracks)
        life += min(0, target.health_per_close)
        shares = pv / max(1, life) + float(prospect.ps) / max(1, tracks["ps"])
        return min(float(prospect.hits), shares + float(prospect.ep) / max(1, tracks["ep"]))

    def _suited(self, fighter: Fighter) -> set[str]:
        """The rules would let a fighter throw a sword each passe, or fence with arrows."""
        ranged = {each.ranged for each in sheet_of(fighter).attacks}
        ways = {"parade", "attendre", "sort", *(["tir"] if True in ranged else [])}
        return ways | set(combat.ATTACKS if False in ranged else ())


def _can_harm(fighter: Fighter, foe: Fighter) -> bool:
    """Whether the foe minds any of this fighter's weapons."""
    if not sheet_of(foe).immune:
        return True
    return not all(damage.is_ignored(each, profile(foe)) for each in sheet_of(fighter).attacks)


def _payment(fighter: Fighter, choices: Sequence[Choice]) -> Choice | None:
    """A focus pays what it can, and the fuller of PS and EP pays the rest."""
    focus = next((each for each in choices if each.id == "focus"), None)
    in_ep = next((each for each in choices if each.id == "ep" and not each.amount), None)
    return focus or (in_ep if fighter.tracks["ep"] >= fighter.tracks["ps"] else None)
