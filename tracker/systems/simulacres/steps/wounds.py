"""What damage does once it lands: lost points, falling, fainting, and the start of a clock."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import msgspec

from tracker.model.facts import Edited
from tracker.model.fighter import Fighter
from tracker.model.names import find_id
from tracker.model.text import joined, msg
from tracker.reading.section import Section
from tracker.systems.simulacres.durations import in_words
from tracker.systems.simulacres.names import POINTS, ZONES
from tracker.systems.simulacres.rules import health
from tracker.systems.simulacres.rules.care import CARE, Care, care_of, delay
from tracker.systems.simulacres.rules.health import FAINTED
from tracker.systems.simulacres.rules.magic import CASTING
from tracker.systems.simulacres.sheet.armour import by_zone
from tracker.systems.simulacres.sheet.model import as_data, sheet_of
from tracker.systems.simulacres.steps.plans import note, plan_of
from tracker.systems.simulacres.steps.rolls import passes

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat


def close(fight: Combat) -> None:
    """Every blow lands. One who spent a last point on Énergies has acted, and falls now."""
    state = fight.state
    # A wound of this passe starts its clock with the next.
    bleeding = {e.id: list(care_of(e).clocks) for e in state.fighters.values() if CARE in e.marks}
    acted = [each for each in state.fighters if each in state.scratch]
    land(fight, *acted)
    for fighter_id in acted:
        plan = plan_of(state, fighter_id)
        if plan.energies or plan.boost or plan.spell:
            fall(fight, fight.fighter(fighter_id))
    for fighter_id, zones in bleeding.items():
        if zones:
            fight.then("bleed", fighter_id, *zones)


def land(fight: Combat, *attacker_ids: str) -> None:
    before, struck = fight.state.fighters, dict[str, list[str]]()
    venoms = []
    for attacker_id in attacker_ids:
        blow = plan_of(fight.state, attacker_id).blow
        if not blow or not (target := fight.fighter(blow["target"])).fighting:
            continue
        lost = {key: n for key, n in blow.items() if key in POINTS or key in ZONES}
        if blow["zone"]:
            lost = {blow["zone"]: lost.pop("pv"), **lost}
        take(fight, target, lost, attacker_id)
        struck.setdefault(target.id, []).extend(lost)
        if "venom" in blow:
            venoms.append((target.id, msgspec.json.encode(blow["venom"]).decode(), attacker_id))
        if not fight.game.settings["damage_at_close"]:
            note(fight, attacker_id, blow={})
    for target_id, tracks in struck.items():
        suffer(fight, before[target_id], tracks)
    for venom in venoms:
        fight.then("poison", *venom)


def hurt(fight: Combat, target: Fighter, lost: Mapping[str, int], by: str = "") -> None:
    """Damage that lands at once, with all that follows from it."""
    target = fight.fighter(target.id)
    take(fight, target, lost, by)
    suffer(fight, target, lost)


def take(fight: Combat, target: Fighter, lost: Mapping[str, int], by: str) -> None:
    left = fight.fighter(target.id).tracks
    moving = [key for key, n in lost.items() if n and (key in ZONES or left[key] > 0)]
    moves = [fight.lose(target, key, lost[key], "damage", by) for key in moving]
    if moves:
        text = msg("{who} is hurt[[: {moves}]].", who=target, moves=joined(moves))
        fight.say(text, "roll", rule="damage")


def suffer(fight: Combat, was: Fighter, tracks: Iterable[str]) -> None:
    """What follows from the losses that these tracks have taken since the fighter `was` so."""
    target, had = fight.fighter(was.id), was.tracks
    moved = [key for key in dict.fromkeys(tracks) if target.tracks.get(key, 0) < had.get(key, 0)]
    for zone in moved:
        if health.is_useless(target.tracks, zone) and not health.is_useless(had, zone):
            text = msg("{who} can no longer use the {limb}.", who=target, limb=ZONES[zone])
            fight.say(text, "fall", rule="fainting")
        maimed = health.calls_for_choc(fight.game.settings, zone, had[zone], target.tracks[zone])
        if maimed and target.full["ps"]:
            fight.then("shock", target.id)
    fall(fight, target)
    for key in moved:
        note_wound(fight, fight.fighter(target.id), key, had[key])


def note_wound(fight: Combat, fighter: Fighter, track: str, before: int) -> None:
    """A track has moved. A new wound needs new care, and a zone at 0 or less needs it in time."""
    left, settings = fighter.tracks[track], fight.game.settings
    if left < before and CASTING in fighter.marks:
        fight.mark(fighter, CASTING, fighter.marks[CASTING] | {"disturbed": True})
    if track not in ("pv", *ZONES) or not (left <= 0 or CARE in fighter.marks):
        return
    care = care_of(fighter)
    if left < before or left >= fighter.full[track]:
        care.tried = [each for each in care.tried if each != track]
        care.treated = [each for each in care.treated if each != track]
    if left < before:
        care.waited = 0
    bleeds = settings["dying_clock"] and fighter.full["ps"] and fighter.status != "dead"
    bleeds = bleeds and not health.is_lost(fighter, track)
    if left > 0:
        care.clocks.pop(track, None)
    elif bleeds and left < before and track in ZONES and track not in care.clocks:
        care.clocks[track] = delay(settings, fighter, track)
        text = msg(
            "{who} ({zone}) needs care[[ within {time}]].",
            who=fighter,
            zone=ZONES[track],
            time=in_words(care.clocks[track], fighter.id),
        )
        fight.say(text, rule="dying")
    keep_care(fight, fighter, care)


def keep_care(fight: Combat, fighter: Fighter, care: Care) -> None:
    fight.mark(fighter, CARE, as_data(care) or None)


def lower_maximum(fight: Combat, fighter: Fighter, zone: str, most: int) -> None:
    """It is written on the sheet, so that it lasts beyond this fight."""
    key = find_id("zone_pv", fighter.written) or "zone_pv"
    zones = by_zone(Section(fighter.written), "zone_pv", int) | {zone: most}
    fight.emit(
        Edited(fighter.id, full=fighter.full | {zone: most}, written=fighter.written | {key: zones})
    )


def shock(fight: Combat, fighter_id: str) -> None:
    fighter = fight.fighter(fighter_id)
    # One who is down already has nothing to lose by it, so it is only made if its dice were given.
    if not (fighter.fighting or fight.ask.has_dice(fighter, "choc")):
        return
    name, value = msg("Choc, for a useless limb"), sheet_of(fighter).choc
    if passes(fight, fighter, "choc", name, value, rule="fainting") or not fighter.fighting:
        return
    fight.change(fighter, "ps", -fighter.tracks["ps"], "rule")
    fight.mark(fighter, FAINTED, True)
    fight.become(fighter, "down", msg("{who} faints.", who=fighter))


def fall(fight: Combat, fighter: Fighter) -> None:
    fighter = fight.fighter(fighter.id)
    tracks = health.vitals(fighter)
    status = health.condition(fight.game.settings, tracks)
    if status == "dead" and fighter.status != "gone":
        fight.become(fighter, "dead")
    elif status == "down" and fighter.status == "active":
        text = None
        if health.is_dying(tracks):
            text = msg("{who} goes down, dying.", who=fighter)
        elif tracks.get("ep", 1) <= 0:
            text = msg("{who} goes down with no EP left: mad, or in shock.", who=fighter)
        fight.become(fighter, "down", text)


def fall_if_spent(fight: Combat, fighter_id: str) -> None:
    fall(fight, fight.fighter(fighter_id))


def rise(fight: Combat, fighter: Fighter) -> None:
    """One who is down stands again, if no track says otherwise."""
    fighter = fight.fighter(fighter.id)
    if fighter.tracks["ps"] > 0:
        fight.mark(fighter, FAINTED, None)
    whole = health.condition(fight.game.settings, health.vitals(fighter)) == "active"
    if whole and fighter.status == "down":
        fight.become(fighter, "active")


def restore(fight: Combat, fighter: Fighter, track: str, points: int, rule: str) -> None:
    """Give back points by a rule, up to the track's maximum."""
    fighter = fight.fighter(fighter.id)
    before = fighter.tracks[track]
    if (gain := min(points, fighter.full[track] - before)) > 0:
        move = fight.lose(fighter, track, -gain, "rule")
        fight.say(msg("{who} recovers[[: {moves}]].", who=fighter, moves=move), rule=rule)
        note_wound(fight, fight.fighter(fighter.id), track, before)
        rise(fight, fighter)
