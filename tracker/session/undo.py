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
    if index < len(moments) - 1 and leaves_picks_standing(head):
        return Action("undo", head.action.label, (), (head.number,))
    if not head.holds(facts.Closed) or head.replaced:
        return Action("undo", head.action.label, (), _numbers_from(moments, index))
    # A closed exchange goes back as a whole, and leaves every pick sealed.
    start = last_reveal(moments)
    opening = moments[start]
    before = takewhile(lambda fact: type(fact) is not facts.Revealed, opening.action.facts)
    sealed = () if opening.replaced else tuple(f for f in before if type(f) is facts.Sealed)
    return Action("undo", opening.action.label, sealed, _numbers_from(moments, start))


def last_reveal(moments: Sequence[Moment]) -> int:
    """The index of the moment that holds it, or 0 if nothing has been revealed."""
    indexes = range(len(moments) - 1, 0, -1)
    return next((index for index in indexes if moments[index].holds(facts.Revealed)), 0)


def describe(moments: Sequence[Moment], game: Game) -> Msg:
    """What an undo from the last of these moments takes back, or what a redo to it restores."""
    head = moments[before_early_picks(moments)]
    if not head.holds(facts.Closed):
        return head.action.label
    opening = moments[last_reveal(moments)]
    if opening.replaced:
        return opening.action.label
    return msg("{name} {n}", name=game.exchange_name, n=head.state.exchange)


def _numbers_from(moments: Sequence[Moment], start: int) -> tuple[int, ...]:
    dropped = list(moments[start:])
    head = moments[before_early_picks(moments)]
    asked = head.action.kind == "run" or head.holds(facts.Closed)
    if asked and not dropped[0].replaced:
        dropped += _answers_used_up(moments, start)
    return tuple(sorted(moment.number for moment in dropped))


def _answers_used_up(moments: Sequence[Moment], start: int) -> Iterator[Moment]:
    """The actions before `start` whose only work was to leave answers that no longer wait."""
    still_waiting = set(moments[-1].state.waiting)
    for index in range(start - 1, 0, -1):
        moment = moments[index]
        if not moment.state.waiting or moment.holds(facts.Revealed) or moment.holds(facts.Closed):
            return
        if moment.action.kind == "ahead" and all(
            type(fact) is facts.Said
            or (type(fact) is facts.Queued and still_waiting.isdisjoint(fact.answers))
            for fact in moment.action.facts
        ):
            yield moment
