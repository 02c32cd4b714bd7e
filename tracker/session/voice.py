"""Words for one seat: in its language, and without what it may not know."""

from collections.abc import Iterable

from tracker.i18n import language, render
from tracker.i18n.render import MaySee
from tracker.model.questions import Choice
from tracker.model.state import State
from tracker.model.text import Arg, Sum, Who, Wording, parts
from tracker.model.timeline import Entry
from tracker.session.views import ChoiceView, Line, Seat


class Voice:
    def __init__(self, seat: Seat, lang: str | None = None, wording: Wording | None = None) -> None:
        """`wording` is the timeline's, for a question that was saved with its words."""
        self.seat = seat
        self.lang = lang or language()
        self._wording = wording

    def knows(self, state: State, fighter_id: str) -> bool:
        """Whether this seat may see that fighter's numbers."""
        if self.seat.gm or fighter_id == self.seat.fighter:
            return True
        fighter = state.fighters.get(fighter_id)
        return fighter is not None and fighter.player

    def say(self, state: State, text: Arg | None) -> str:
        if text is None:
            return ""
        may_see = None if self.seat.gm else self._eyes(state, _named(parts(text)))
        return render(text, self.lang, may_see, self._wording)

    def choice(self, state: State, choice: Choice, key: str) -> ChoiceView:
        return ChoiceView(
            key=key,
            number=choice.number,
            label=self.say(state, choice.label),
            cost=self.say(state, choice.cost),
            refusal=self.say(state, choice.refusal),
            rule=choice.rule,
            fighter=choice.fighter,
            reaction=choice.verb == "react",
        )

    def line(self, entry: Entry) -> Line | None:
        """None for a line that is not for this seat."""
        said, state = entry.said, entry.state
        whole = [part for text in (said.text, *said.details) for part in parts(text)]
        named = _named(whole)
        if self.seat.gm:
            terms = (term for part in whole if isinstance(part, Sum) for term in part.terms)
            may_see, rules = None, (said.rule, *(term.rule for term in terms if term.value))
        elif said.private or not all(_in_sight(state, each) for each in named):
            return None
        else:
            may_see, rules = self._eyes(state, named), ("",)
        return Line(
            text=render(said.text, self.lang, may_see, entry.wording),
            kind=said.kind,
            details=tuple(render(each, self.lang, may_see, entry.wording) for each in said.details),
            exchange=state.exchange + 1,
            fighters=named,
            rules=tuple(dict.fromkeys(filter(None, rules))),
            private=said.private,
        )

    def _eyes(self, state: State, named: tuple[str, ...]) -> MaySee:
        """A number with no stated owner shows only if the seat knows everyone who is named."""
        all_known = all(self.knows(state, each) for each in named)
        return lambda owner: all_known if owner is None else not owner or self.knows(state, owner)


def _named(pieces: Iterable[Arg]) -> tuple[str, ...]:
    return tuple({piece.id: None for piece in pieces if isinstance(piece, Who)})


def _in_sight(state: State, fighter_id: str) -> bool:
    return fighter_id in state.fighters and not state.fighters[fighter_id].hidden
