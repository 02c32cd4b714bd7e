"""What follows from the GM's word: a moved track, damage and healing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.model.fighter import Fighter
from tracker.systems.solomon_kane import rules
from tracker.systems.solomon_kane.wounds import sink

if TYPE_CHECKING:
    from tracker.systems.solomon_kane import Combat


def settle(fight: Combat, fighter: Fighter, track: str, before: int) -> None:
    if track not in ("endurance", "resistance"):
        return
    left = fighter.tracks[track]
    if left > 0:
        # A failed test can fell a fighter above 0, so any healing is enough to stand again.
        if fighter.status == "down" and left >= before:
            fight.become(fighter, "active")
    elif track == "resistance" and fighter.status != "gone":
        sink(fight, fighter)
    elif fighter.status == "active":
        fight.become(fighter, "down")


def harm(fight: Combat, fighter: Fighter, amount: int) -> None:
    """That many wounds with no test, or that many healed."""
    if rules.is_ship(fighter):
        fight.gm_adjust(fighter, "resistance", -amount)
    elif amount:
        fight.change(fighter, "blessures", min(amount, fighter.tracks["endurance"]), "gm")
        fight.gm_adjust(fighter, "endurance", -amount)
        drops = rules.drops_untested(fight.game.settings, rules.profile(fighter))
        if amount > 0 and drops and fighter.status == "active":
            fight.become(fighter, "down")
