"""Solomon Kane for the autopilot. Worths are in foes felled, and docs/analysis.md lists them."""

from collections.abc import Sequence
from fractions import Fraction

from tracker.engine.odds import Odds
from tracker.engine.tactics import NEVER, Payoffs, Tactics, Temper
from tracker.model.fighter import Fighter
from tracker.model.questions import Choice, Question
from tracker.model.state import State
from tracker.model.text import msg
from tracker.systems.solomon_kane.options import can_harm
from tracker.systems.solomon_kane.rules import is_ship

WOUND = 3.0
"""Divided by the Endurance that is left, and 1 at most."""
HINDRANCES = {"saisie": ("entrave", 0.2), "assommer": ("sonne", 0.1)}
"""The effect that an option is for, and its worth."""
BREAKING_FREE = 0.1
BOARDING = 0.25
"""For each point of Combativité that a ship has over the one that it grapples."""
_PISTOLS_NEEDED = {"tir": 1, "deux-pistolets": 2}


class SolomonKaneTactics(Tactics):
    odds_note = msg("Damage is in wounds. The quicker strikes first.")

    def payoffs(
        self, state: State, fighter: Fighter, legal: Sequence[Choice], temper: Temper
    ) -> Payoffs | None:
        if not (foe := state.target_of(fighter)):
            return None
        odds = self.odds(state, fighter, foe)
        replies = [each for each in dict.fromkeys(b for _, b in odds) if _armed(state, foe, each)]
        taken = temper.taken * (foe.target == fighter.id)
        dealt = temper.dealt or 0.01  # there is no guard to hide behind, so even a coward strikes
        worths = self._wound(foe), self._wound(fighter)

        def gain(own: str, reply: str, cell: Odds) -> float:
            done = worths[0] * float(cell.a_damage) + _hindrance(own, foe, cell.a_hits)
            borne = worths[1] * float(cell.b_damage) + _hindrance(reply, fighter, cell.b_hits)
            freed = BREAKING_FREE * (own == "attendre" and fighter.has("entrave"))
            done += _boarding(own, fighter, foe, cell.a_hits)
            return dealt * done + taken * (freed - borne)

        return [
            [gain(own.id, reply, odds[own.id, reply]) for reply in replies]
            if _armed(state, fighter, own.id)
            else [NEVER] * len(replies)
            for own in legal
        ]

    def answer(
        self, state: State, fighter: Fighter, question: Question, temper: Temper
    ) -> Choice | None:
        """Whether a Fortune bears on an action is for a person to say, so none is claimed."""
        wanted = ("destin", "se-degager") if question.kind == "choice" else ()
        return next((each for each in question.choices if each.id in wanted), None)

    def appeal(self, state: State, fighter: Fighter, foe: Fighter, temper: Temper) -> float:
        if not can_harm(self.game.settings, fighter, foe):
            return NEVER
        alike = is_ship(fighter) == is_ship(foe)
        return super().appeal(state, fighter, foe, temper) + 2 * alike

    def _wound(self, fighter: Fighter) -> float:
        if fighter.sheet["kind"] == "second-couteau":
            return 1
        return min(1, WOUND / max(1, self.health_at_close(fighter)))


def _armed(state: State, fighter: Fighter, option: str) -> bool:
    """The rules let anyone shoot, and a shot has no defence. The autopilot fires only the pistols
    on the sheet, and only as the first action, since nobody reloads in a melee."""
    needed = _PISTOLS_NEEDED.get(option, 0)
    loaded = 0 if fighter.id in state.last_options else fighter.sheet.get("pistols", 0)
    return bool(needed <= loaded)


def _boarding(option: str, ship: Fighter, foe: Fighter, grapples: Fraction) -> float:
    if option != "abordage":
        return 0
    return BOARDING * (ship.tracks["combativite"] - foe.tracks["combativite"]) * float(grapples)


def _hindrance(option: str, target: Fighter, lands: Fraction) -> float:
    if option not in HINDRANCES:
        return 0
    effect, worth = HINDRANCES[option]
    return 0 if target.has(effect) else worth * float(lands)
