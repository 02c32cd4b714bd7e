"""The actions of a new save that starts as another fight stood at one moment."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from tracker.model.action import Action
from tracker.model.facts import Closed, Retitled, Started
from tracker.model.timeline import Moment


def forked(moments: Iterable[Moment], retitle: Callable[[str], str]) -> list[Action]:
    """The same facts as a straight history, in which nothing was ever taken back."""
    straight = (action for moment in moments for action in _straightened(moment.action))
    return [_retitled(action, retitle) for action in straight]


def _straightened(action: Action) -> Iterator[Action]:
    if action.kind == "undo":  # it stands only for the picks that it sealed again
        yield replace(action, kind="pick", drops=())
    elif action.kind == "amend":
        yield from _correction(replace(action, kind="answer", drops=()))
    else:
        yield action


def _correction(action: Action) -> Iterator[Action]:
    """It holds an exchange, then the commands that were given after its close. Part the two."""
    later = tuple(order for order in action.orders if not order.during)
    close = next((n + 1 for n, fact in enumerate(action.facts) if isinstance(fact, Closed)), None)
    if not later or not close or not action.facts[close:]:
        yield action
        return
    during = tuple(order for order in action.orders if order.during)
    yield replace(action, facts=action.facts[:close], orders=during)
    yield replace(action, kind="command", facts=action.facts[close:], orders=later)


def _retitled(action: Action, retitle: Callable[[str], str]) -> Action:
    facts = (
        replace(fact, title=retitle(fact.title)) if isinstance(fact, Started | Retitled) else fact
        for fact in action.facts
    )
    return replace(action, facts=tuple(facts))
