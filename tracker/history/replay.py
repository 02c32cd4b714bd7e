"""Moving through a saved fight. Each moment keeps its state, so a step folds nothing."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property

from tracker.history.excerpt import Excerpt
from tracker.history.fork import forked
from tracker.history.health import Curve, curves
from tracker.model.action import Action
from tracker.model.errors import BadInput
from tracker.model.names import clean
from tracker.model.text import msg
from tracker.session.corrections import DraftCorrection
from tracker.session.session import Session
from tracker.session.viewer import Viewer
from tracker.session.views import GM, View


class Replay:
    """The fight as the GM saw it, without what he took back. It starts at the first moment."""

    def __init__(self, session: Session, lang: str | None = None) -> None:
        self._timeline = session.timeline
        self._moments = self._timeline.moments
        self._viewer = Viewer(GM, lang, self._timeline.wording)
        self._game = session.game
        self.last = len(self._moments) - 1
        self.position = 0
        self.found: int | None = None
        """The number of the line that a search stopped at, until the next move."""
        self.following = ""
        """The id of the fighter whom the log and the steps are narrowed to, if any."""
        self.log = Excerpt(self._timeline.log, self._viewer.voice)
        self.go(0)

    # Looking

    @property
    def actions(self) -> Sequence[Action]:
        return self._timeline.actions

    @cached_property
    def exchanges(self) -> int:
        """The number of the last exchange that was reached."""
        view = self._view_at(self.last)
        return max(1, view.exchange + (view.phase != "halted"))

    @property
    def last_revealed(self) -> int:
        """The number of the latest exchange that had begun at this moment."""
        state = self._moments[self.position].state
        return state.exchange + state.revealed

    @property
    def followed_name(self) -> str:
        return self._timeline.state.fighters[self.following].name if self.following else ""

    def view(self) -> View:
        return self._view_at(self.position)

    @cached_property
    def health(self) -> dict[str, Curve]:
        """Over the whole fight, by fighter id."""
        return curves(self._moments, self._game, list(self._timeline.state.fighters))

    @property
    def health_point(self) -> int:
        """Where the replay stands on those curves."""
        if self.position == self.last and self.health:
            return len(next(iter(self.health.values())).points) - 1
        return self._moments[self.position].state.exchange

    def health_left(self) -> dict[str, int]:
        """At this very moment, which may lie between two points."""
        fighters = self._moments[self.position].state.fighters
        return {key: self._game.health(fighter)[0] for key, fighter in fighters.items()}

    def fork(self) -> list[Action]:
        """The actions of a new fight that goes on from here."""
        mark = self._viewer.voice.say(self._timeline.state, msg("(what if)"))
        so_far = self._moments[: self.position + 1]
        wording = self._timeline.wording
        return forked(so_far, wording, lambda title: f"{title.removesuffix(mark).rstrip()} {mark}")

    # Moving

    def go(self, position: int) -> None:
        self.position, self.found = max(0, min(position, self.last)), None
        self.log.end = self._moments[self.position].log_length

    def forward(self) -> bool:
        """To the next moment that shows a change. False, and no move, if there is none."""
        position = self._next_about_him() if self.following else self._next_change()
        if position is not None:
            self.go(position)
        return position is not None

    def back(self) -> bool:
        """To where `forward` would have come from. False at the start."""
        before = self.position
        if self.following:
            self.go(self._previous_about_him())
        else:
            self.go(self._first_alike(max(0, self._first_alike(before) - 1)))
        return self.position != before

    def to_exchange(self, number: int) -> None:
        """To its opening, before anyone has picked."""
        last = self.exchanges
        if not 1 <= number <= last:
            text = msg("there is no exchange {n}: choose from 1 to {last}", n=number, last=last)
            raise BadInput(text)
        self.after_exchange(number - 1)

    def after_exchange(self, number: int) -> None:
        """To its close. For 0 that is the start, and for one that never closed, the end."""
        self.go(bisect_left(self._moments, number, key=lambda moment: moment.state.exchange))

    def next_exchange(self) -> None:
        self.after_exchange(self._moments[self.position].state.exchange + 1)

    def previous_exchange(self) -> None:
        """To the opening of this exchange, or from there to that of the one before."""
        self.after_exchange(self._moments[max(0, self.position - 1)].state.exchange)

    def search(self, words: str, *, backwards: bool = False) -> None:
        """To the next line that holds the words, whatever their case and accents."""
        start = self.log.end if self.found is None else self.found + (not backwards)
        found = self.log.find(words, start, backwards=backwards)
        if found is None:
            raise BadInput(msg('no line holds "{words}"', words=clean(words)))
        self.go(self._saying(found))
        self.found = found

    def follow(self, fighter_id: str) -> None:
        """Keep only the lines that name him, and step between those. "" shows all again."""
        self.following = fighter_id
        self.log = Excerpt(self._timeline.log, self._viewer.voice, fighter_id)
        self.go(self.position)

    def _next_change(self) -> int | None:
        later = range(self.position + 1, self.last + 1)
        return next(filter(self._shows_a_change, later), None)

    def _first_alike(self, position: int) -> int:
        return next(filter(self._shows_a_change, range(position, 0, -1)), 0)

    def _shows_a_change(self, position: int) -> bool:
        if self._moments[position].entries:
            return True
        return self._view_at(position - 1) != self._view_at(position)

    def _next_about_him(self) -> int | None:
        said = bisect_left(self.log.his, self.log.end)
        return self._saying(self.log.his[said]) if said < len(self.log.his) else None

    def _previous_about_him(self) -> int:
        said_before = self._moments[max(0, self.position - 1)].log_length
        earlier = bisect_left(self.log.his, said_before)
        return self._saying(self.log.his[earlier - 1]) if earlier else 0

    def _saying(self, line_number: int) -> int:
        return bisect_right(self._moments, line_number, key=lambda moment: moment.log_length)

    def _view_at(self, position: int) -> View:
        state = self._moments[position].state
        self._game = self._game.under(state.rules)
        return self._viewer.view(state, self._game)


def fork_corrected(session: Session, draft: DraftCorrection) -> list[Action]:
    """The actions of a new fight that holds the correction. `session` is left as it is."""
    corrected = Session(session.timeline.actions)
    corrected.record(draft.action())
    replay = Replay(corrected)
    replay.go(replay.last)
    return replay.fork()
