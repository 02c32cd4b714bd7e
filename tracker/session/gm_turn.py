"""What is left for the GM to answer, when the players who are online answer for themselves."""

from collections.abc import Collection, Hashable

from msgspec import Struct
from msgspec.structs import replace

from tracker.session.play import Play
from tracker.session.session import Session
from tracker.session.views import QuestionView, View


class GmTurn(Struct, frozen=True):
    question: QuestionView | None
    """What the GM's digits answer. None if nothing is asked, or only of players who are online."""
    awaited: tuple[str, ...]
    """The ids of the online players who hold the fight up."""
    token: Hashable
    """It stays equal for as long as the GM's keys mean the same thing."""


def gm_turn(session: Session, view: View, online: Collection[str]) -> GmTurn:
    """`view` is the GM's. To take over from a player, leave that fighter out of `online`."""
    pause = session.timeline.state.pause
    is_ruling = pause is not None and pause.question.for_gm
    awaited = () if is_ruling else tuple(each for each in view.waiting_for if each in online)
    question = _without(session, view, awaited) if awaited else view.question
    return GmTurn(question, awaited, _token(session, view, question))


def _without(session: Session, view: View, awaited: tuple[str, ...]) -> QuestionView | None:
    others = [each for each in view.waiting_for if each not in awaited]
    if not others or view.question is None:
        return None
    if view.question.kind == "pick":
        return Play(session).options(others[0])
    offers = tuple(each for each in view.question.choices if each.fighter in others)
    return replace(view.question, choices=offers)


def _token(session: Session, view: View, question: QuestionView | None) -> Hashable:
    state = session.timeline.state
    moment = (session.timeline.jumps, view.exchange, view.phase)
    if question is None:
        return moment
    return (
        *moment,
        state.pause.question.id if state.pause else "",
        question.kind,
        question.fighter,
        # The same question may be put to one fighter twice running, as for two wounds.
        state.turns_taken.get(question.fighter, 0),
        tuple((choice.fighter, choice.key) for choice in question.choices),
    )
