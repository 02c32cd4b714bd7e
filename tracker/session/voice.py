"""Words for one seat: in its language, and without what it may not know."""

from tracker.model.questions import Choice
from tracker.model.state import State
from tracker.model.text import Arg, Sum, Who, parts
from tracker.model.timeline import Entry
from tracker.session.views import ChoiceView, Line, Seat
from tracker.words import language, render


class Voice:
    def __init__(self, seat: Seat, lang: str | None = None) -> None:
        self.seat = seat
        self.lang = lang or language()

    def knows(self, state: State, fighter_id: str) -> bool:
        """Whether this seat may see that fighter's numbers."""
        if self.seat.gm or fighter_id == self.seat.fighter:
            return True
        fighter = state.fighters.get(fighter_id)
        return fighter is not None and fighter.player

    def say(self, state: State, text: Arg | None, *context: Arg) -> str:
        """`context` is the rest of the line, whose fighters count as named in this text too."""
        if text is None:
            return ""
        if self.seat.gm:
            return render(text, self.lang)
        all_known = all(self.knows(state, each) for each in _named(text, *context))

        def may_see(owner: str | None) -> bool:
            return all_known if owner is None else not owner or self.knows(state, owner)

        return render(text, self.lang, may_see)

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
        whole = (said.text, *said.details)
        named = _named(*whole)
        if not self.seat.gm:
            unseen = (each not in state.fighters or state.fighters[each].hidden for each in named)
            if said.private or any(unseen):
                return None
        sums = (part for text in whole for part in parts(text) if isinstance(part, Sum))
        rules = (said.rule, *(term.rule for each in sums for term in each.terms if term.value))
        return Line(
            text=self.say(state, said.text, *whole),
            kind=said.kind,
            details=tuple(self.say(state, detail, *whole) for detail in said.details),
            exchange=state.exchange + 1,
            fighters=named,
            rules=tuple(dict.fromkeys(filter(None, rules))) if self.seat.gm else (),
            private=said.private,
        )


def _named(*texts: Arg) -> tuple[str, ...]:
    return tuple({part.id: None for text in texts for part in parts(text) if isinstance(part, Who)})
