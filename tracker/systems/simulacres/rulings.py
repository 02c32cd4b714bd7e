"""What follows from the GM's word: a test that he calls for, a moved track, damage and rest."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.engine.wording import gm_term
from tracker.model.fighter import Fighter
from tracker.model.text import msg
from tracker.systems.simulacres import rules
from tracker.systems.simulacres.rolls import passes
from tracker.systems.simulacres.wounds import FAINTED, fall, has_fainted

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat


def trial(fight: Combat, fighter_id: str, name: str, modifier: int) -> None:
    """A test that the GM calls for. Passing Choc brings one who fainted round."""
    fighter = fight.fighter(fighter_id)
    passed = passes(fight, fighter, name, [gm_term(modifier, "test")])
    if passed and name == "choc" and has_fainted(fighter):
        points = min(fight.game.settings["ps_on_waking"], fighter.full["ps"])
        fight.change(fighter, "ps", points, "rule")
        fight.say(msg("{who} comes round.", who=fighter), rule="fainting")
        settle(fight, fight.fighter(fighter_id), "ps", 0)


def settle(fight: Combat, fighter: Fighter, track: str, before: int) -> None:
    if fighter.tracks["ps"] > 0:
        fight.mark(fighter, FAINTED, None)
    if fighter.tracks[track] <= 0:
        fall(fight, fighter)
    whole = rules.condition(fight.game.settings, fighter.tracks) == "active"
    if whole and fighter.status == "down" and fighter.tracks[track] > before:
        fight.become(fighter, "active")


def harm(fight: Combat, fighter: Fighter, amount: int) -> None:
    """Damage takes PV, from the torso if they are kept by zone. Healing gives back PV, to the
    worst zones first, and PS when no PV is missing."""
    life = rules.life_tracks(fighter)
    if amount >= 0:
        fight.gm_adjust(fighter, "pv" if "pv" in life else "torse", -amount)
        return
    tracks, left = fighter.tracks, -amount
    hurt = [key for key in life if tracks[key] < fighter.full[key]] or ["ps"]
    hurt.sort(key=lambda key: (not rules.is_dying({key: tracks[key]}), tracks[key]))
    for key in hurt:
        if left > 0:
            fight.gm_adjust(fighter, key, left)
            left -= fighter.full[key] - tracks[key]


def rest(fight: Combat, fighter: Fighter) -> None:
    for track in ("ps", "ep"):
        if fighter.tracks[track] < fighter.full[track]:
            fight.gm_set(fighter, track, fighter.full[track])
