"""The close of an exchange, in any game: effects hurt or heal and wear off, and timers run."""

from collections.abc import Callable
from typing import Any

from tracker.engine.fight import Fight
from tracker.engine.harm import harm, reserve_line, with_changes
from tracker.engine.targets import steer
from tracker.model import facts
from tracker.model.fighter import Effect, Fighter, Timer
from tracker.model.text import Num, joined, msg

Hurt = Callable[[Any, Fighter, int, str], object]
"""Given the Fight, a fighter, an amount of damage, and the id of whoever caused it."""
_HARM_DONE = "effects/harm-done"


def close(fight: Fight[Any]) -> None:
    harm_done = fight.state.scratch.get(_HARM_DONE)
    ended: dict[str, list[Fighter]] = {}
    for effect, group in _moving_health(fight).items():
        if effect.each > 0 or not harm_done:
            _move_health(fight, group, effect, harm)
    for fighter in fight.state.fighters.values():
        if not fighter.hidden and (fighter.effects or fighter.modifiers):
            for effect_id in _tick(fight, fighter):
                ended.setdefault(effect_id, []).append(fighter)
    for effect_id, group in ended.items():
        name = fight.game.effect_name(effect_id)
        fight.say(msg("{who}: {effect} ends.", who=joined(group), effect=name), rule=effect_id)
    if fight.state.timers:
        _count_down(fight)
    fight.emit(facts.Closed())
    steer(fight)


def harm_early(fight: Fight[Any], hurt: Hurt) -> None:
    """For a game whose own steps decide who falls: deal the effects' damage now, in its own way.

    The close of this exchange then leaves that damage out.
    """
    if harmful := [(e, group) for e, group in _moving_health(fight).items() if e.each < 0]:
        fight.jot(_HARM_DONE, True)
        for effect, group in harmful:
            _move_health(fight, group, effect, hurt)


def _moving_health(fight: Fight[Any]) -> dict[Effect, list[Fighter]]:
    """Each effect that moves health at this close, less its timer, with those who have it."""
    found: dict[Effect, list[Fighter]] = {}
    for fighter in fight.state.fighters.values():
        for effect in fighter.effects:
            if effect.each and not fighter.hidden and fighter.status in ("active", "down"):
                alike = Effect(effect.id, source=effect.source, each=effect.each)
                found.setdefault(alike, []).append(fighter)
    return found


def _move_health(fight: Fight[Any], group: list[Fighter], effect: Effect, hurt: Hurt) -> None:
    tell, moved = reserve_line(fight), []
    for before in [fight.fighter(each.id) for each in group]:
        hurt(fight, fight.fighter(before.id), -effect.each, effect.source)
        if fight.fighter(before.id).tracks != before.tracks:
            moved.append(with_changes(fight, before))
    if not moved:
        return
    name, who = fight.game.effect_name(effect.id), joined(moved)
    if effect.each < 0:
        text = msg("{effect}: {n} damage to {who}.", effect=name, n=Num(-effect.each), who=who)
    else:
        text = msg("{effect}: {n} healed on {who}.", effect=name, n=Num(effect.each), who=who)
    tell(facts.Said(text, "hit" if effect.each < 0 else "info"))


def _tick(fight: Fight[Any], fighter: Fighter) -> list[str]:
    """Returns the ids of the effects that have run out."""
    if not (fighter.modifiers or any(e.fresh or e.left is not None for e in fighter.effects)):
        return []
    fight.emit(facts.Ticked(fighter.id))
    still = {effect.id for effect in fight.fighter(fighter.id).effects}
    return [effect.id for effect in fighter.effects if effect.id not in still]


def _count_down(fight: Fight[Any]) -> None:
    timers = [Timer(each.text, each.left - 1) for each in fight.state.timers]
    fight.emit(facts.Timed(tuple(each for each in timers if each.left > 0)))
    for timer in timers:
        if timer.left <= 0:
            fight.say(msg("Time is up: {text}", text=timer.text), "ruling", private=True)
