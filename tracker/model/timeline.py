"""The actions of a save, folded into the moments that still count.

Undo deletes nothing: it is one more action, which names those that it takes back. Each moment
keeps its state, and states share all that did not change, so any move through time costs the
same in a long fight as in a short one.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from msgspec import Struct

from tracker.model.action import Action
from tracker.model.deferred import Deferred
from tracker.model.evolve import evolve, fold
from tracker.model.facts import Said
from tracker.model.state import State
from tracker.model.text import Wording, add_wording

SNAPSHOT_EVERY = 100


class LogEntry(Struct, frozen=True):
    """A line of the log, and the fight as it stood when the line was said."""

    said: Said
    state: State
    wording: Wording = {}
    """The translations that the fight has kept."""


class Moment(Struct, frozen=True):
    number: int
    action: Action
    state: State
    """Just after the action."""
    entries: Sequence[LogEntry]
    log_length: int
    replaced: Cut | None = None
    """On the first moment of a correction: what it took the place of."""
    corrected: bool = False
    """It is part of a correction. All the moments of one correction have the same number."""

    def holds(self, kind: type) -> bool:
        return any(type(fact) is kind for fact in self.action.facts)


def state_at_close(moments: Sequence[Moment], index: int) -> State:
    """The state of a moment, without the postponed orders that its action went on to give."""
    own, later = moments[index].action.parted()
    return fold(moments[index - 1].state, own) if later else moments[index].state


class Cut(Struct, frozen=True):
    """The end of the timeline, from `index` on, as it was before it was taken back."""

    index: int
    moments: Sequence[Moment]


class Snapshot(Struct, frozen=True):
    """A timeline just before one of its actions: enough to fold the rest without the past."""

    action_count: int
    moment_count: int
    log_length: int
    jumps: int
    state: State
    fight_id: str
    wording: Wording


class Timeline:
    def __init__(self, actions: Iterable[Action] = (), wording: Wording | None = None) -> None:
        self.actions: list[Action] | Deferred[Action] = []
        self.moments: list[Moment] | Deferred[Moment] = []
        self.log: list[LogEntry] | Deferred[LogEntry] = []
        self.state = State()
        self.fight_id = ""
        """The same in every copy of the save. A fork has another."""
        self.wording: Wording = {} if wording is None else wording
        """The translation of each sentence as it was when the fight first used it."""
        self.undone: list[Cut] = []
        self.jumps = 0
        """How many actions have moved through time."""
        self._snapshots = deque[Snapshot](maxlen=2)
        for action in actions:
            self.apply(action)

    @classmethod
    def resumed(cls, snapshot: Snapshot, earlier: Callable[[], Iterable[Action]]) -> Timeline:
        """Apply the later actions to it. The earlier ones are read if it ever goes back to them."""
        timeline = cls((), snapshot.wording)
        past = cache(lambda: cls(earlier(), snapshot.wording))
        timeline.actions = Deferred(snapshot.action_count, lambda: past().actions)
        timeline.moments = Deferred(snapshot.moment_count, lambda: past().moments)
        timeline.log = Deferred(snapshot.log_length, lambda: past().log)
        timeline.state, timeline.jumps = snapshot.state, snapshot.jumps
        timeline.fight_id = snapshot.fight_id
        return timeline

    @property
    def snapshot(self) -> Snapshot | None:
        """Not the very latest, so that the screen and a few undos need nothing from before it."""
        return self._snapshots[0] if self._snapshots else None

    def apply(self, action: Action) -> None:
        number = len(self.actions)
        self.jumps += action.kind in ("undo", "redo", "amend")
        self.fight_id = self.fight_id or action.fight_id
        add_wording(self.wording, action.wording)
        if action.kind == "redo":
            self._restore(self.undone.pop())
        elif action.kind == "undo":
            cut = self._take_back(action.drops)
            self.undone.append(cut)
            if replaced := cut.moments[0].replaced:
                self._restore(replaced)
            if action.facts:
                self._push(number, action)
        else:
            self.undone.clear()
            if action.keeps:
                self._correct(number, action)
            elif action.drops:
                self._push(number, action, self._take_back(action.drops))
            else:
                self._take_snapshot(number)
                self._push(number, action)
        self.actions.append(action)

    def _correct(self, number: int, correction: Action) -> None:
        replaced: Cut | None = Cut(correction.keeps, self.moments[correction.keeps :])
        self._truncate(correction.keeps)
        for action in (*correction.replayed, correction):
            self._push(number, action, replaced, corrected=True)
            replaced = None

    def _push(
        self, number: int, action: Action, replaced: Cut | None = None, corrected: bool = False
    ) -> None:
        state, entries = self.state, []
        for fact in action.facts:
            if type(fact) is Said:
                entries.append(LogEntry(fact, state, self.wording))
            else:
                state = evolve(state, fact)
        self.state = state
        self.log.extend(entries)
        said = entries or ()
        self.moments.append(Moment(number, action, state, said, len(self.log), replaced, corrected))

    def _take_back(self, numbers: Sequence[int]) -> Cut:
        index, earliest = len(self.moments), min(numbers)
        while index > 1 and self.moments[index - 1].number >= earliest:
            index -= 1
        cut = Cut(index, self.moments[index:])
        self._truncate(index)
        for moment in cut.moments:
            if moment.number not in numbers:
                self._push(moment.number, moment.action, moment.replaced, moment.corrected)
        return cut

    def _restore(self, cut: Cut) -> None:
        self._truncate(cut.index)
        self.moments.extend(cut.moments)
        for moment in cut.moments:
            self.log.extend(moment.entries)
        self.state = self.moments[-1].state

    def _truncate(self, index: int) -> None:
        del self.moments[index:]
        del self.log[self.moments[-1].log_length :]
        self.state = self.moments[-1].state

    def _take_snapshot(self, number: int) -> None:
        if not self._snapshots or number >= self._snapshots[-1].action_count + SNAPSHOT_EVERY:
            counts = number, len(self.moments), len(self.log)
            now = Snapshot(*counts, self.jumps, self.state, self.fight_id, self.wording)
            self._snapshots.append(now)
