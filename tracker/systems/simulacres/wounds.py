"""Damage landing, falling and fainting: by the rules, and by the GM's word."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tracker.model.fighter import Fighter
from tracker.model.text import Num, Term, joined, msg
from tracker.systems.simulacres import rules
from tracker.systems.simulacres.names import TESTS, ZONES
from tracker.systems.simulacres.plans import note, plan_of
from tracker.systems.simulacres.rolls import test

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
            _fall(fight, fight.fighter(fighter_id))


def land(fight: Combat, *attacker_ids: str) -> None:
    hurt: dict[str, list[str]] = {}
    for attacker_id in attacker_ids:
        blow = plan_of(fight.state, attacker_id).blow
        if not blow or not (target := fight.fighter(blow["target"])).fighting:
            continue
        _take(fight, target, {blow["zone"] or "pv": blow["pv"], "ps": blow["ps"]}, attacker_id)
        zones = hurt.setdefault(target.id, [])
        zones += [blow["zone"]] if blow["pv"] and blow["zone"] not in zones else []
        if not fight.game.settings["damage_at_close"]:
            note(fight, attacker_id, blow={})
    for target_id, zones in hurt.items():
        target = fight.fighter(target_id)
        for zone in zones:
            if rules.is_useless(target.tracks, zone):
                text = msg("{who} loses the use of his {limb}.", who=target, limb=ZONES[zone])
                fight.say(text, "fall", rule="fainting")
                if fight.game.settings["fainting"]:
                    fight.then("shock", target_id)
        _fall(fight, target)


def shock(fight: Combat, fighter_id: str) -> None:
    fighter = fight.fighter(fighter_id)
    # One who is down already has nothing to lose by it, so it is only made if its dice were given.
    if not (fighter.fighting or fight.ask.has_dice(fighter, "choc")):
        return
    if _passes(fight, fighter, "choc", ()) or not fighter.fighting:
        return
    fight.change(fighter, "ps", -fighter.tracks["ps"], "rule")
    fight.mark(fighter, FAINTED, True)
    fight.become(fighter, "down", msg("{who} faints.", who=fighter))


def trial(fight: Combat, fighter_id: str, name: str, modifier: int) -> None:
    """A test that the GM calls for. Passing Choc brings one who fainted round."""
    fighter = fight.fighter(fighter_id)
    passed = _passes(fight, fighter, name, [Term(modifier, msg("GM"), "test")])
    if passed and name == "choc" and has_fainted(fighter):
        points = min(fight.game.settings["ps_on_waking"], fighter.full["ps"])
        fight.change(fighter, "ps", points, "rule")
        fight.say(msg("{who} comes round.", who=fighter), rule="fainting")
        settle(fight, fight.fighter(fighter_id), "ps", 0)


def has_fainted(fighter: Fighter) -> bool:
    return fighter.status == "down" and FAINTED in fighter.marks


def settle(fight: Combat, fighter: Fighter, track: str, before: int) -> None:
    if fighter.tracks["ps"] > 0:
        fight.mark(fighter, FAINTED, None)
    if fighter.tracks[track] <= 0:
        _fall(fight, fighter)
    whole = rules.condition(fight.game.settings, fighter.tracks) == "active"
    if whole and fighter.status == "down" and fighter.tracks[track] > before:
        fight.become(fighter, "active")


def harm(fight: Combat, fighter: Fighter, amount: int) -> None:
    """Damage takes PV, from the torso if they are kept by zone. Healing gives back PV, to the
    worst zones first, and PS when no PV is missing."""
    life = [key for key in ("pv", *ZONES) if key in fighter.tracks]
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


def health(fighter: Fighter) -> tuple[int, int]:
    life = [key for key in fighter.tracks if key == "pv" or key in ZONES]
    return sum(max(0, fighter.tracks[key]) for key in life), sum(fighter.full[key] for key in life)


def _take(fight: Combat, target: Fighter, losses: dict[str, int], by: str) -> None:
    moves = []
    for track, amount in losses.items():
        if amount:
            before = Num(target.tracks[track], target.id)
            after = Num(fight.change(target, track, -amount, "damage", by), target.id)
            moves.append(joined((fight.game.tracks[track].label, before, "→", after), " "))
    if moves:
        text = msg("{who} is hurt[[: {moves}]].", who=target, moves=joined(moves))
        fight.say(text, "roll", rule="damage")


def _fall(fight: Combat, fighter: Fighter) -> None:
    status = rules.condition(fight.game.settings, fighter.tracks)
    if status == "dead" and fighter.status != "gone":
        fight.become(fighter, "dead")
    elif status == "down" and fighter.status == "active":
        dying = msg("{who} goes down, dying.", who=fighter)
        fight.become(fighter, "down", dying if rules.is_dying(fighter.tracks) else None)


def _passes(fight: Combat, fighter: Fighter, name: str, extra: Sequence[Term]) -> bool:
    terms = rules.own_terms(fight.game.settings, rules.profile(fighter), name)
    roll = test(fight, fighter, name, TESTS[name], [*terms, *extra])
    fight.say(roll.line, "info", *roll.details, rule="fainting" if name == "choc" else "test")
    return roll.margin is not None
