"""What follows from the GM's word: a moved track, damage, healing and rest."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.engine.wording import gm_term
from tracker.model.fighter import Fighter
from tracker.model.text import msg
from tracker.systems.simulacres.rules import health, stats
from tracker.systems.simulacres.steps import wounds
from tracker.systems.simulacres.steps.rolls import passes

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat


def trial(fight: Combat, fighter_id: str, stat: str, modifier: int) -> None:
    """A ready test that nobody opposes."""
    fighter = fight.fighter(fighter_id)
    name, value = stats.named_value(fight.game.book, fighter, stat)
    rule = "fainting" if stat == "choc" else "test"
    passed = passes(fight, fighter, stat, name, value, [gm_term(modifier, "test")], rule=rule)
    after_test(fight, fighter, stat, passed)


def after_test(fight: Combat, fighter: Fighter, stat: str | int, passed: bool) -> None:
    """Passing Choc brings one who fainted round."""
    fighter = fight.fighter(fighter.id)
    if passed and stat == "choc" and health.has_fainted(fighter):
        points = min(fight.game.settings["ps_on_waking"], fighter.full["ps"])
        fight.change(fighter, "ps", points, "rule")
        fight.say(msg("{who} comes round.", who=fighter), rule="fainting")
        wounds.rise(fight, fighter)


def settle(fight: Combat, fighter: Fighter, track: str, before: int) -> None:
    if fighter.tracks["ps"] > 0:
        fight.mark(fighter, health.FAINTED, None)
    if fighter.tracks[track] <= 0:
        wounds.fall(fight, fighter)
    wounds.note_wound(fight, fight.fighter(fighter.id), track, before)
    if fighter.tracks[track] > before:
        wounds.rise(fight, fighter)


def harm(fight: Combat, fighter: Fighter, amount: int) -> None:
    """Damage takes PV, from the torso if they are kept by zone. Healing gives back PV, to the
    worst zones first, and PS when no PV is missing."""
    if amount >= 0:
        fight.gm_adjust(fighter, "pv" if "pv" in fighter.tracks else "torse", -amount)
        return
    left = -amount
    for key in health.wounded(fighter) or ["ps"]:
        if left > 0:
            fight.gm_adjust(fighter, key, left)
            left -= fighter.full[key] - fighter.tracks[key]


def rest(fight: Combat, fighter: Fighter) -> None:
    for track in ("ps", "ep", "reserve"):
        if fighter.tracks.get(track, 0) < fighter.full.get(track, 0):
            fight.gm_set(fighter, track, fighter.full[track])
