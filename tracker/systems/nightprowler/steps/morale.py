"""The beaten on autopilot offer to flee or surrender. Only the GM can accept."""

from collections import Counter

from tracker.engine.departures import leave
from tracker.model.fighter import Fate, Fighter
from tracker.model.questions import Choice
from tracker.model.text import msg
from tracker.systems.nightprowler.rules.sheet import VITALS
from tracker.systems.nightprowler.steps.results import Duel

NERVE = {"coward": 1 / 2, "cautious": 1 / 3, "balanced": 1 / 4}
"""By temperament, the share of health at which a fighter has had enough. A brute never has."""

_OFFERS = {
    "surrendered": msg("{who} is beaten, and offers to surrender."),
    "fled": msg("{who} is beaten, and looks for a way to flee."),
}
_ANSWERS: dict[Fate, Choice] = {
    "surrendered": Choice("surrender", msg("Accept the surrender"), rule="morale"),
    "fled": Choice("flee", msg("Allow the escape"), rule="morale"),
}
_FIGHT_ON = Choice("fight-on", msg("The fight goes on"), rule="morale")


def check_morale(fight: Duel) -> None:
    """Each fighter offers once in a fight."""
    for fighter in _beaten(fight):
        engaged = fighter.id in fight.game.scene(fight.state).engaged
        runs = not fighter.has("held") and (fighter.autopilot == "coward" or not engaged)
        fate = "fled" if runs else "surrendered"
        fight.mark(fighter, "yielded", True)
        fight.say(msg(_OFFERS[fate].text, who=fighter), rule="morale")
        fight.then("yield", fighter.id, fate)


def hear_yielding(fight: Duel, fighter_id: str, offered: str) -> None:
    fighter = fight.fighter(fighter_id)
    if not fighter.fighting or fight.state.over:
        return
    fates = sorted(_ANSWERS, key=lambda each: each != offered)
    choices = [*(_ANSWERS[each] for each in fates), _FIGHT_ON]
    prompt = msg(_OFFERS[offered].text, who=fighter)
    chosen = fight.ask.choose(
        fighter, "yield", prompt, choices, _FIGHT_ON.id, for_gm=True, rule="morale"
    )
    for fate in fates:
        if _ANSWERS[fate].id == chosen.id:
            leave(fight, [fighter], fate)


def _beaten(fight: Duel) -> list[Fighter]:
    """Those whose side is losing, and who are badly hurt, helpless, or the last of many."""
    state = fight.state
    strength, standing, fallen = Counter[str](), Counter[str](), Counter[str]()
    for each in state.fighters.values():
        if each.fighting:
            strength[each.side] += round(100 * _health(each))
            standing[each.side] += 1
        elif not each.hidden and each.fate != "removed":
            fallen[each.side] += 1

    def has_had_enough(fighter: Fighter) -> bool:
        side, nerve = fighter.side, NERVE[fighter.autopilot]
        if 2 * strength[side] >= strength.total():
            return False
        routed = fallen[side] >= 2 * standing[side] and standing.total() >= 3 * standing[side]
        helpless = fighter.has("disarmed") or fighter.has("held")
        return routed or _health(fighter) <= nerve * (2 if helpless else 1)

    npcs = (each for each in state.fighting if each.autopilot in NERVE and not each.player)
    return [each for each in npcs if not each.marks.get("yielded") and has_had_enough(each)]


def _health(fighter: Fighter) -> float:
    return min(fighter.tracks[each] / max(1, fighter.full[each]) for each in VITALS)
