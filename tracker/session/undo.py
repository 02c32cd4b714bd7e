"""What one undo takes back. The save records the outcome, so this policy is free to change."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from tracker.engine.game import Game
from tracker.model import facts
from tracker.model.action import Action
from tracker.model.errors import BadInput
from tracker.model.text import Msg, msg
from tracker.model.timeline import Moment, Timeline
from tracker.session.early_picks import before_early_picks, leaves_picks_standing


def undo_action(timeline: Timeline) -> Action:
    moments = timeline.moments
    if len(moments) < 2:
        raise BadInput(msg("there is nothing to undo"))
    index = before_early_picks(moments)
    head = moments[index]
    if index < len(moments) - 1 and leaves_picks_standing(head) and not head.corrected:
        return Action("undo", head.action.label, (), (head.number,))
    start = index if head.replaced or head.corrected else _opening(moments, index)
    opening = moments[start]
    sealed: tuple[facts.Fact, ...] = ()
    if head.holds(facts.Closed) and opening.holds(facts.Revealed) and not opening.replaced:
        # A closed exchange goes back as a whole, and leaves every pick sealed.
        before = takewhile(lambda fact: type(fact) is not facts.Revealed, opening.action.facts)
        sealed = tuple(fact for fact in before if type(fact) is facts.Sealed)
    return Action("undo", opening.action.label, sealed, _numbers_from(moments, start))


def _opening(moments: Sequence[Moment], index: int) -> int:
    """The index of the moment that began what this one ends: an exchange, or a GM's command.

    It never goes back into a correction, which only an undo of its own takes back.
    """
    if moments[index].holds(facts.Closed):
        start = last_reveal(moments)
    else:
        start = index
        finished = not _waits_on_a_command(moments[index])
        while finished and _waits_on_a_command(moments[start - 1]) and not _is_gms(moments[start]):
            start -= 1
    corrections = (each for each in range(index - 1, start - 1, -1) if moments[each].corrected)
    return next(corrections, start - 1) + 1


def _waits_on_a_command(moment: Moment) -> bool:
    pause = moment.state.pause
    return pause is not None and pause.agenda[0].instruction is not None


def _is_gms(moment: Moment) -> bool:
    return moment.holds(facts.Ordered)


def last_reveal(moments: Sequence[Moment]) -> int:
    """The index of the moment that holds it, or 0 if nothing has been revealed."""
    indexes = range(len(moments) - 1, 0, -1)
    return next((index for index in indexes if moments[index].holds(facts.Revealed)), 0)


def describe(moments: Sequence[Moment], game: Game) -> Msg:
    """What an undo from the last of these moments takes back, or what a redo to it restores."""
    index = before_early_picks(moments)
    head = moments[index]
    opening = head if head.replaced or head.corrected else moments[_opening(moments, index)]
    if opening.replaced or not (head.holds(facts.Closed) and opening.holds(facts.Revealed)):
        return opening.action.label
    return msg("{name} {n}", name=game.exchange_name, n=head.state.exchange)


def _numbers_from(moments: Sequence[Moment], start: int) -> tuple[int, ...]:
    dropped = list(moments[start:])
    head = moments[before_early_picks(moments)]
    asked = head.action.kind == "run" or head.holds(facts.Closed)
    rolled = head.holds(facts.Ordered) and head.holds(facts.Rolled)
    if (asked or rolled) and not dropped[0].replaced:
        dropped += _answers_used_up(moments, start)
    return tuple(sorted(moment.number for moment in dropped))


def _answers_used_up(moments: Sequence[Moment], start: int) -> Iterator[Moment]:
    """The actions before `start` whose only work was to leave answers that no longer wait."""
    still_waiting = set(moments[-1].state.waiting)
    for index in range(start - 1, 0, -1):
        moment = moments[index]
        if moment.corrected or not moment.state.waiting:
            return
        if moment.holds(facts.Revealed) or moment.holds(facts.Closed):
            return
        if moment.action.kind == "ahead" and all(
            type(fact) is facts.Said
            or (type(fact) is facts.Queued and still_waiting.isdisjoint(fact.answers))
            for fact in moment.action.facts
        ):
            yield moment
