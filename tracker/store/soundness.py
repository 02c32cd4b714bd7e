"""Whether well-typed actions make a fight. A hand or a merge can spoil them in valid JSON."""

from collections.abc import Iterable

from tracker.model import facts, limits
from tracker.model.action import Action
from tracker.model.fighter import Fighter
from tracker.model.questions import Question
from tracker.model.state import State
from tracker.model.timeline import Timeline

# Totals can pass what a GM may type. This only keeps a number small enough to draw.
_LARGEST = 100 * limits.NUMBER
_LAST_DATE = 32_000_000_000  # as far as every system's calendar goes
_CHECKED = {facts.Started, facts.Entered, facts.Edited, facts.Tracked, facts.Sealed}
_CHECKED |= {facts.Revealed, facts.Queued, facts.Paused, facts.Hit, facts.Rolled, facts.Chose}
_CHECKED |= {facts.Targeted, facts.Switched, facts.Skipped}


def fold_sound(actions: Iterable[Action]) -> Timeline:
    """The timeline of all the actions that come before the first unsound one."""
    timeline = Timeline()
    for action in actions:
        number = len(timeline.actions)
        try:
            if _in_place(action, number):
                timeline.apply(action)
                if _holds(action, timeline.state):
                    continue
        except (LookupError, ValueError, TypeError, AttributeError):
            pass
        return Timeline(timeline.actions[:number])
    return timeline


def _in_place(action: Action, number: int) -> bool:
    if not 0 <= action.time <= _LAST_DATE:
        return False
    if number == 0:
        return action.kind == "start" and type(action.facts[0]) is facts.Started
    if action.drops and not 0 < min(action.drops) <= max(action.drops) < number:
        return False
    return action.kind != "start"


def _holds(action: Action, state: State) -> bool:
    """What the fold itself does not trip over. `state` is the one after the action."""
    fighters = state.fighters
    for fact in action.facts:
        if type(fact) not in _CHECKED:
            continue
        if isinstance(fact, facts.Sealed | facts.Switched | facts.Skipped):
            sound = fact.fighter in fighters
        elif isinstance(fact, facts.Rolled | facts.Chose):
            sound = not fact.fighter or fact.fighter in fighters
        elif isinstance(fact, facts.Tracked):
            sound = fact.track in fighters[fact.fighter].full and abs(fact.value) <= _LARGEST
        elif isinstance(fact, facts.Paused):
            sound = bool(fact.agenda) and _can_be_asked(fact.question, state)
        elif isinstance(fact, facts.Queued):
            sound = all(answer.fighter in fighters for answer in fact.answers)
        elif isinstance(fact, facts.Revealed):
            sound = fact.picks.keys() <= fighters.keys()
        elif isinstance(fact, facts.Hit):
            sound = fact.attacker in fighters and fact.target in fighters
        elif isinstance(fact, facts.Targeted):
            sound = not fact.target or fact.target in fighters
        elif isinstance(fact, facts.Entered):
            sound = len(fighters) <= limits.FIGHTERS and _within_limits(fact.fighter)
        elif isinstance(fact, facts.Edited):
            sound = _within_limits(fighters[fact.fighter])
        else:
            sound = action.kind == "start" and fact is action.facts[0]
        if not sound:
            return False
    return True


def _within_limits(fighter: Fighter) -> bool:
    numbers = (*fighter.tracks.values(), *fighter.full.values())
    return (
        # A name at the limit may have been given a number.
        max(len(fighter.name), len(fighter.side)) <= 2 * limits.NAME_LENGTH
        and fighter.tracks.keys() == fighter.full.keys()
        and all(abs(number) <= _LARGEST for number in numbers)
    )


def _can_be_asked(question: Question, state: State) -> bool:
    if question.kind == "offers":
        return all(choice.fighter in state.fighters for choice in question.choices)
    if question.fighter and question.fighter not in state.fighters:
        return False
    if question.kind == "choice":
        return any(choice.id == question.default for choice in question.choices)
    if question.kind == "die":
        return len(question.faces) < question.count <= _LARGEST and question.high >= 1
    return question.low <= question.high
