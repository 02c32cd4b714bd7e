"""The actions of a new save that starts as another fight stood at one moment."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from tracker.model.action import Action, ActionKind, new_fight_id
from tracker.model.facts import Retitled, Started
from tracker.model.text import Wording
from tracker.model.timeline import Moment

# An undo that is still a moment stands only for the picks that it sealed again.
_STRAIGHT: dict[ActionKind, ActionKind] = {"undo": "pick", "amend": "answer"}


def forked(
    moments: Iterable[Moment], wording: Wording, retitle: Callable[[str], str]
) -> list[Action]:
    """The same facts as a new fight with a straight history, in which nothing was taken back."""
    straight = (action for moment in moments for action in _straightened(moment.action))
    start, *rest = (_retitled(action, retitle) for action in straight)
    all_words = {language: dict(templates) for language, templates in wording.items()}
    return [replace(start, fight_id=new_fight_id(), wording=all_words), *rest]


def _straightened(action: Action) -> Iterator[Action]:
    kind = _STRAIGHT.get(action.kind, action.kind)
    own, later = action.parted()
    plain = Action(kind, action.label, own, time=action.time, seat=action.seat)
    yield plain
    if later:
        yield replace(plain, kind="command", facts=later)


def _retitled(action: Action, retitle: Callable[[str], str]) -> Action:
    facts = (
        replace(fact, title=retitle(fact.title)) if isinstance(fact, Started | Retitled) else fact
        for fact in action.facts
    )
    return replace(action, facts=tuple(facts))
