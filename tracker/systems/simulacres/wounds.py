"""What a blow does once it lands: lost points, falling and fainting."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.model.fighter import Fighter
from tracker.model.text import joined, msg
from tracker.systems.simulacres import rules
from tracker.systems.simulacres.names import ZONES
from tracker.systems.simulacres.plans import note, plan_of
from tracker.systems.simulacres.rolls import passes

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat

FAINTED = "fainted"
"""A mark: a failed Choc test took his PS, and he may try it again."""


def close(fight: Combat) -> None:
    """Every blow lands. One who spent his last point on Énergies has acted, and falls now."""
    state = fight.state
    acted = [each for each in state.fighters if each in state.scratch]
    land(fight, *acted)
    for fighter_id in acted:
        if plan_of(state, fighter_id).energies:
            fall(fight, fight.fighter(fighter_id))


def land(fight: Combat, *attacker_ids: str) -> None:
    before, struck = fight.state.fighters, dict[str, list[str]]()
    for attacker_id in attacker_ids:
        blow = plan_of(fight.state, attacker_id).blow
        if not blow or not (target := fight.fighter(blow["target"])).fighting:
            continue
        zone = blow["zone"] or "pv"
        _take(fight, target, {zone: blow["pv"], "ps": blow["ps"]}, attacker_id)
        struck.setdefault(target.id, []).append(zone)
        if not fight.game.settings["damage_at_close"]:
            note(fight, attacker_id, blow={})
    for target_id, zones in struck.items():
        target, had = fight.fighter(target_id), before[target_id].tracks
        for zone in dict.fromkeys(zones):
            if rules.is_useless(target.tracks, zone) and not rules.is_useless(had, zone):
                text = msg("{who} loses the use of his {limb}.", who=target, limb=ZONES[zone])
                fight.say(text, "fall", rule="fainting")
            if rules.calls_for_choc(fight.game.settings, zone, had[zone], target.tracks[zone]):
                fight.then("shock", target_id)
        fall(fight, target)


def shock(fight: Combat, fighter_id: str) -> None:
    fighter = fight.fighter(fighter_id)
    # One who is down already has nothing to lose by it, so it is only made if its dice were given.
    if not (fighter.fighting or fight.ask.has_dice(fighter, "choc")):
        return
    if passes(fight, fighter, "choc", ()) or not fighter.fighting:
        return
    fight.change(fighter, "ps", -fighter.tracks["ps"], "rule")
    fight.mark(fighter, FAINTED, True)
    fight.become(fighter, "down", msg("{who} faints.", who=fighter))


def has_fainted(fighter: Fighter) -> bool:
    return fighter.status == "down" and FAINTED in fighter.marks


def health(fighter: Fighter) -> tuple[int, int]:
    life = rules.life_tracks(fighter)
    return sum(max(0, fighter.tracks[key]) for key in life), sum(fighter.full[key] for key in life)


def fall(fight: Combat, fighter: Fighter) -> None:
    status = rules.condition(fight.game.settings, fighter.tracks)
    if status == "dead" and fighter.status != "gone":
        fight.become(fighter, "dead")
    elif status == "down" and fighter.status == "active":
        dying = msg("{who} goes down, dying.", who=fighter)
        fight.become(fighter, "down", dying if rules.is_dying(fighter.tracks) else None)


def _take(fight: Combat, target: Fighter, losses: dict[str, int], by: str) -> None:
    moves = [fight.lose(target, track, n, "damage", by) for track, n in losses.items() if n]
    if moves:
        text = msg("{who} is hurt[[: {moves}]].", who=target, moves=joined(moves))
        fight.say(text, "roll", rule="damage")
