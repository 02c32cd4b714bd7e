"""Whether well-typed actions make a fight. A hand or a merge can spoil them in valid JSON."""

from collections.abc import Callable, Iterable
from typing import Any

from tracker.model import facts, limits
from tracker.model.action import Action
from tracker.model.fighter import Fighter
from tracker.model.questions import Question
from tracker.model.timeline import Timeline

# Far past what a GM may type: to refuse a save that we wrote would be to lose a fight.
_LARGEST = 100 * limits.NUMBER
_LARGEST_TOTAL = limits.SAVE_BYTES * _LARGEST
_LAST_DATE = 32_000_000_000  # as far as every system's calendar goes

Roster = dict[str, Fighter]

# What the fold itself does not trip over. Each check gets the roster after the fact's action.
_CHECKS: dict[type, Callable[[Any, Roster], bool]] = {
    facts.Started: lambda fact, roster: False,  # but for the very first fact
    facts.Entered: lambda fact, roster: (
        len(roster) <= limits.FIGHTERS and _within_limits(fact.fighter)
    ),
    facts.Edited: lambda fact, roster: _within_limits(roster[fact.fighter]),
    facts.Targeted: lambda fact, roster: not fact.target or fact.target in roster,
    facts.Tracked: lambda fact, roster: abs(fact.value) <= _LARGEST_TOTAL,
    facts.Sealed: lambda fact, roster: fact.fighter in roster,
    facts.Skipped: lambda fact, roster: fact.fighter in roster,
    facts.Switched: lambda fact, roster: fact.fighter in roster,
    facts.Revealed: lambda fact, roster: fact.picks.keys() <= roster.keys(),
    facts.Queued: lambda fact, roster: all(
        not each.fighter or each.fighter in roster for each in fact.answers
    ),
    facts.Rolled: lambda fact, roster: not fact.fighter or fact.fighter in roster,
    facts.Chose: lambda fact, roster: not fact.fighter or fact.fighter in roster,
    facts.Paused: lambda fact, roster: bool(fact.agenda) and _can_be_asked(fact.question, roster),
    facts.Hit: lambda fact, roster: fact.attacker in roster and fact.target in roster,
}


def fold_sound(actions: Iterable[Action], timeline: Timeline | None = None) -> Timeline:
    """The timeline of all the actions that come before the first unsound one."""
    timeline = timeline or Timeline()
    for action in actions:
        number = len(timeline.actions)
        try:
            if _in_place(action, number, len(timeline.moments)):
                timeline.apply(action)
                happened = action.all_facts() if number else action.facts[1:]
                if _holds(happened, timeline.state.fighters):
                    continue
        except (LookupError, ValueError, TypeError, AttributeError):
            pass
        return Timeline(timeline.actions[:number])
    return timeline


def _in_place(action: Action, number: int, moment_count: int) -> bool:
    if not all(0 <= each.time <= _LAST_DATE for each in (action, *action.replayed)):
        return False
    if (action.keeps or action.replayed) and not 0 < action.keeps < moment_count:
        return False
    if number == 0:
        return action.kind == "start" and type(action.facts[0]) is facts.Started
    if action.drops and not 0 < min(action.drops) <= max(action.drops) < number:
        return False
    return action.kind != "start"


def _holds(happened: Iterable[facts.Fact], roster: Roster) -> bool:
    for fact in happened:
        if (check := _CHECKS.get(type(fact))) and not check(fact, roster):
            return False
    return True


def _within_limits(fighter: Fighter) -> bool:
    return (
        # A name at the limit may have been given a number.
        max(len(fighter.name), len(fighter.side)) <= 2 * limits.NAME_LENGTH
        and fighter.tracks.keys() == fighter.full.keys()
        and all(abs(number) <= _LARGEST for number in fighter.full.values())
        and all(abs(number) <= _LARGEST_TOTAL for number in fighter.tracks.values())
    )


def _can_be_asked(question: Question, roster: Roster) -> bool:
    if question.kind == "offers":
        return all(choice.fighter in roster for choice in question.choices)
    if question.fighter and question.fighter not in roster:
        return False
    if question.kind == "choice":
        return any(choice.id == question.default for choice in question.choices)
    if question.kind == "die":
        return len(question.faces) < question.count <= _LARGEST and question.high >= 1
    return question.low <= question.high
