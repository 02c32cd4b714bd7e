"""Words for one seat: in its language, and without what it may not know."""

from collections.abc import Iterable
from typing import Self

from tracker.i18n import language, render
from tracker.i18n.render import MaySee
from tracker.model.fighter import Fighter
from tracker.model.questions import Choice
from tracker.model.state import State
from tracker.model.text import Arg, Sum, Who, Wording, parts
from tracker.model.timeline import LogEntry, Timeline
from tracker.session.aliases import Aliases
from tracker.session.views import ChoiceView, Line, Seat


class Voice:
    def __init__(self, seat: Seat, lang: str | None = None, wording: Wording | None = None) -> None:
        """`wording` is the timeline's, for a question that was saved with its words."""
        self.seat = seat
        self.lang = lang or language()
        self._wording = wording
        self._timeline: Timeline | None = None
        self._last_aliases: tuple[object, object, Aliases] = (None, None, Aliases())

    def follow(self, timeline: Timeline) -> Self:
        """Use today's aliases for the past too. Any players' voice that tells the past must."""
        self._timeline = timeline
        return self

    def name(self, state: State, fighter: Fighter) -> str:
        """What this seat calls a fighter."""
        return self._aliases(state).name(fighter)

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
        return render(self._masked(state, text), self.lang, may_see, self._wording)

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

    def line(self, entry: LogEntry) -> Line | None:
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
        text, *details = (
            render(self._masked(state, each), self.lang, may_see, entry.wording)
            for each in (said.text, *said.details)
        )
        return Line(
            text=text,
            kind=said.kind,
            details=tuple(details),
            exchange=state.exchange + 1,
            fighters=named,
            rules=tuple(dict.fromkeys(filter(None, rules))),
            private=said.private,
        )

    def _masked(self, state: State, text: Arg) -> Arg:
        aliases = self._aliases(state)
        return aliases.mask(text) if aliases else text

    def _aliases(self, state: State) -> Aliases:
        then, now = state.fighters, (self._timeline.state if self._timeline else state).fighters
        last_then, last_now, aliases = self._last_aliases
        if not self.seat.gm and (then is not last_then or now is not last_now):
            aliases = Aliases(now, then)
            self._last_aliases = then, now, aliases
        return aliases

    def _eyes(self, state: State, named: tuple[str, ...]) -> MaySee:
        """A number with no stated owner shows only if the seat knows everyone who is named."""
        all_known = all(self.knows(state, each) for each in named)
        return lambda owner: all_known if owner is None else not owner or self.knows(state, owner)


def _named(pieces: Iterable[Arg]) -> tuple[str, ...]:
    return tuple({piece.id: None for piece in pieces if isinstance(piece, Who)})


def _in_sight(state: State, fighter_id: str) -> bool:
    return fighter_id in state.fighters and not state.fighters[fighter_id].hidden
