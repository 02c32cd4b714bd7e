"""The close of an exchange, in any game: effects bite and wear off, and the GM's timers run."""

from typing import Any

from tracker.engine.fight import Fight
from tracker.engine.harm import harm, keep_place, with_changes
from tracker.engine.targets import steer
from tracker.model import facts
from tracker.model.fighter import Effect, Fighter, Timer
from tracker.model.text import Num, joined, msg


def close(fight: Fight[Any]) -> None:
    ended: dict[str, list[Fighter]] = {}
    for fighter in fight.state.fighters.values():
        if not fighter.hidden and (fighter.effects or fighter.modifiers):
            for effect in fighter.effects:
                if effect.each and fighter.status in ("active", "down"):
                    _bite(fight, fight.fighter(fighter.id), effect)
            for effect_id in _tick(fight, fight.fighter(fighter.id)):
                ended.setdefault(effect_id, []).append(fighter)
    for effect_id, group in ended.items():
        name = fight.game.effect_name(effect_id)
        fight.say(msg("{who}: {effect} ends.", who=joined(group), effect=name), rule=effect_id)
    if fight.state.timers:
        _count_down(fight)
    fight.emit(facts.Closed())
    steer(fight)


def _bite(fight: Fight[Any], fighter: Fighter, effect: Effect) -> None:
    tell = keep_place(fight)
    harm(fight, fighter, -effect.each, effect.source)
    if fight.fighter(fighter.id).tracks == fighter.tracks:
        return
    name, who = fight.game.effect_name(effect.id), with_changes(fight, fighter)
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
