"""The actions of a new save that starts as another fight stood at one moment."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from tracker.model.action import Action, ActionKind
from tracker.model.facts import Retitled, Started
from tracker.model.timeline import Moment

# An undo that is still a moment stands only for the picks that it sealed again.
_STRAIGHT: dict[ActionKind, ActionKind] = {"undo": "pick", "amend": "answer"}


def forked(moments: Iterable[Moment], retitle: Callable[[str], str]) -> list[Action]:
    """The same facts as a straight history, in which nothing was ever taken back."""
    straight = (action for moment in moments for action in _straightened(moment.action))
    return [_retitled(action, retitle) for action in straight]


def _straightened(action: Action) -> Iterator[Action]:
    kind = _STRAIGHT.get(action.kind, action.kind)
    own, later = action.parted()
    yield replace(action, kind=kind, facts=own, drops=())
    if later:
        yield replace(action, kind="command", facts=later, drops=())


def _retitled(action: Action, retitle: Callable[[str], str]) -> Action:
    facts = (
        replace(fact, title=retitle(fact.title)) if isinstance(fact, Started | Retitled) else fact
        for fact in action.facts
    )
    return replace(action, facts=tuple(facts))
