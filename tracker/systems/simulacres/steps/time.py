"""Time passing: the clock of a zone at 0 or less, and what rest gives back."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.model.facts import Affected
from tracker.model.fighter import Fighter
from tracker.model.text import msg
from tracker.systems.simulacres.durations import DAY, HOUR, PASSE, WEEK, in_words
from tracker.systems.simulacres.names import VITAL_ZONES, ZONES
from tracker.systems.simulacres.rules import health, stats
from tracker.systems.simulacres.rules.boost import MIGHT, Boost
from tracker.systems.simulacres.rules.care import care_of, delay
from tracker.systems.simulacres.sheet.formula import Formula
from tracker.systems.simulacres.sheet.model import sheet_of
from tracker.systems.simulacres.steps import energies, wounds
from tracker.systems.simulacres.steps.rolls import boosted_test, lacks_dice, passes, tell

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat

MOST_RENEWALS = 200
"""In one stretch of time. Only house rules under which no roll can fail ever reach it."""
_WILL_TO_LIVE = Formula(("corps", "desir", "humain"))


def bleed(fight: Combat, fighter_id: str, *zones: str) -> None:
    """One passe goes by for these clocks."""
    fighter = fight.fighter(fighter_id)
    clocks = care_of(fighter).clocks if fighter.status in ("active", "down") else {}
    for zone in (each for each in zones if each in clocks):
        # A script that types every die may be older than the clock, and must still run.
        if clocks[zone] <= PASSE and lacks_dice(fight, fighter, "hold-on"):
            text = msg(
                "{who} ({zone}) must test to hold on. With no dice given, the test waits.",
                who=fighter,
                zone=ZONES[zone],
            )
            fight.say(text, "ruling", rule="dying", private=True)
        else:
            fight.then("clock", fighter_id, zone, PASSE, 0)


def clock(fight: Combat, fighter_id: str, zone: str, seconds: int, renewals: int) -> None:
    """Run one zone's clock. Each time that it runs out, a test renews it or the zone is lost."""
    fighter = fight.fighter(fighter_id)
    care = care_of(fighter)
    if zone not in care.clocks or fighter.status in ("dead", "gone") or fighter.hidden:
        return
    spare = seconds - care.clocks[zone]
    if spare < 0:
        care.clocks[zone] = -spare
    elif _holds_on(fight, fighter, zone):
        care.clocks[zone] = delay(fight.game.settings, fighter, zone)
        care.tried = [each for each in care.tried if each != zone]
        text = msg(
            "{who} ({zone}) holds on[[ for {time} more]].",
            who=fighter,
            zone=ZONES[zone],
            time=in_words(care.clocks[zone], fighter_id),
        )
        fight.say(text, rule="dying")
        if spare and renewals < MOST_RENEWALS:
            fight.then("clock", fighter_id, zone, spare, renewals + 1)
    elif zone in VITAL_ZONES:
        care.clocks = {}
        fight.become(fighter, "dead", msg("{who} dies for want of care.", who=fighter))
    else:
        del care.clocks[zone]
        fight.change(fighter, zone, -fighter.tracks[zone], "rule")
        wounds.lower_maximum(fight, fight.fighter(fighter_id), zone, 0)
        text = msg("{who} loses the {limb} for good.", who=fighter, limb=ZONES[zone])
        fight.say(text, "fall", rule="dying")
    wounds.keep_care(fight, fighter, care)


def _holds_on(fight: Combat, fighter: Fighter, zone: str) -> bool:
    value = stats.formula_value(fight.game.book, sheet_of(fighter), _WILL_TO_LIVE)
    name = msg("Holding on without care ({zone})", zone=ZONES[zone])
    return passes(fight, fighter, "hold-on", name, replace(value, effort=""), rule="dying")


def wait(fight: Combat, fighter_id: str, seconds: int, active: int) -> None:
    """A stretch of time. The clocks run first, and then whoever lives recovers."""
    fighter = fight.fighter(fighter_id)
    clocks = care_of(fighter).clocks
    for zone in sorted(clocks, key=clocks.__getitem__):
        fight.then("clock", fighter_id, zone, seconds, 0)
    fight.then("recover", fighter_id, seconds, active)


def recover(fight: Combat, fighter_id: str, seconds: int, active: int) -> None:
    fighter = fight.fighter(fighter_id)
    if fighter.status == "dead":
        return
    days = pass_time(fight, fighter, seconds, active=bool(active))
    if days and "pv" in fighter.tracks and "pv" in care_of(fighter).treated:
        wounds.restore(fight, fighter, "pv", days, "recovery")
    elif days and "pv" in fighter.tracks and health.wounded(fighter):
        text = msg("{who} regains no PV until the wound is treated.", who=fighter)
        fight.say(text, rule="recovery")
    elif days:
        for zone in health.wounded(fighter):
            fight.then("mend", fighter_id, zone, days, active)


def pass_time(fight: Combat, fighter: Fighter, seconds: int, *, active: bool) -> int:
    """All that needs no dice, but for PV. Returns the whole days that wounds have had to heal."""
    _wear_off(fight, fighter, seconds)
    care = care_of(fighter)

    def units(key: str, unit: int, needed: bool) -> int:
        count, rest = divmod(care.rested.pop(key, 0) + seconds, unit)
        care.rested |= {key: rest} if rest and needed else {}
        return count

    days = units("pv", DAY, bool(health.wounded(fighter)))
    gains = {
        key: units(key, unit, fighter.tracks[key] < fighter.full[key])
        for key, unit in (("ps", HOUR), ("reserve", DAY), ("ep", WEEK))
        if key in fighter.tracks and not active
    }
    if care.therapy_gain and not active:
        gains["ep"] += seconds >= care.therapy_gain
        care.therapy_gain = max(0, care.therapy_gain - seconds)
    care.next_therapy = max(0, care.next_therapy - seconds)
    care.waited = care.waited + seconds if health.wounded(fighter) else 0
    wounds.keep_care(fight, fighter, care)
    for key, points in gains.items():
        wounds.restore(fight, fighter, key, points, "recovery")
    return days


def mend(fight: Combat, fighter_id: str, zone: str, days: int, active: int) -> None:
    """One zone over some days. Unless it is treated and rested, each day takes a Choc test."""
    fighter = fight.fighter(fighter_id)
    care = care_of(fighter)
    healed = fighter.tracks[zone] >= fighter.full[zone]
    if healed or fighter.status == "dead" or zone in care.clocks:
        return
    if zone in care.treated and not active:
        wounds.restore(fight, fighter, zone, days, "recovery")
        return
    name = msg("Choc, for a day's healing ({zone})", zone=ZONES[zone])
    roll = boosted_test(fight, fighter, "mend", name, sheet_of(fighter).choc, (), Boost(), False)
    tell(fight, fighter, name, roll, "recovery")
    if roll.passed:
        wounds.restore(fight, fighter, zone, 1, "recovery")
    elif sum(roll.faces) == 12 and zone not in care.treated:
        wounds.take(fight, fighter, {zone: 1}, "")
        wounds.fall(fight, fighter)
        wounds.note_wound(fight, fight.fighter(fighter_id), zone, fighter.tracks[zone])
    if days > 1:
        fight.then("mend", fighter_id, zone, days - 1, active)


def between_fights(fight: Combat, fighter: Fighter, hours: int) -> None:
    """The library keeps no record of care, so every wound counts as treated and rested."""
    days = pass_time(fight, fighter, hours * HOUR, active=False)
    for track in health.wounded(fighter):
        wounds.restore(fight, fighter, track, days, "recovery")


def _wear_off(fight: Combat, fighter: Fighter, seconds: int) -> None:
    energies.stop(fight, fighter)
    fight.mark(fighter, MIGHT, None)
    for effect in fighter.effects:
        if effect.left is None:
            continue
        if (left := effect.left - seconds // PASSE) > 0:
            fight.emit(Affected(fighter.id, replace(effect, left=left)))
        else:
            fight.clear(fighter, effect.id)
            name = fight.game.effect_name(effect.id)
            fight.say(msg("{who}: {effect} ends.", who=fighter, effect=name))
