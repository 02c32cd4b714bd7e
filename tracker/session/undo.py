"""What one undo takes back. The save records the outcome, so this policy is free to change."""

from collections.abc import Sequence
from itertools import takewhile

from tracker.engine.game import Game
from tracker.model import facts
from tracker.model.action import Action
from tracker.model.errors import BadInput
from tracker.model.text import Msg, msg
from tracker.model.timeline import Moment, Timeline


def undo_action(timeline: Timeline) -> Action:
    moments = timeline.moments
    if len(moments) < 2:
        raise BadInput(msg("there is nothing to undo"))
    head = moments[-1]
    if not head.holds(facts.Closed) or head.replaced:
        return Action("undo", head.action.label, (), _numbers_from(moments, len(moments) - 1))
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


def describe(head: Moment, game: Game) -> Msg:
    """What an undo from this moment takes back, or what a redo to it restores."""
    if head.holds(facts.Closed) and not head.replaced:
        return msg("{name} {n}", name=game.exchange_name, n=head.state.exchange)
    return head.action.label


def answers_given_ahead(moments: Sequence[Moment], start: int) -> list[Moment]:
    """The actions before `start` whose only work was to leave the answers that wait there."""
    found = []
    index = start - 1
    while index > 0 and moments[index].state.waiting:
        if all(type(fact) is facts.Queued for fact in moments[index].action.facts):
            found.append(moments[index])
        index -= 1
    return found


def _numbers_from(moments: Sequence[Moment], start: int) -> tuple[int, ...]:
    dropped = list(moments[start:])
    consumed = moments[-1].action.kind == "run" or moments[-1].holds(facts.Closed)
    if consumed and not dropped[0].replaced:
        dropped += answers_given_ahead(moments, start)
    return tuple(sorted(moment.number for moment in dropped))
