"""A fight while one action changes it. Rules read `state` and call the verbs, which emit facts.

Nothing here is saved. If the action fails, the Fight is dropped and nothing has happened.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from hashlib import blake2b
from typing import Any, Generic, Protocol, Self, TypeVar
from weakref import proxy

from tracker.engine.asking import Asker
from tracker.engine.command import Command
from tracker.engine.display import Track
from tracker.engine.pilot import Pilot
from tracker.model import facts
from tracker.model.errors import Refused
from tracker.model.evolve import evolve
from tracker.model.fighter import Data, Effect, Fate, Fighter, Status
from tracker.model.questions import Step
from tracker.model.state import State
from tracker.model.text import Joined, Msg, Num, joined, msg


class _Game(Protocol):
    """What the verbs of a Fight need of its Game."""

    @property
    def tracks(self) -> Mapping[str, Track]: ...
    def under(self, rules: Data) -> Self: ...
    def settle(self, fight: Any, fighter: Fighter, track: str, before: int) -> None: ...
    def left(self, fight: Any, fighter: Fighter) -> None: ...


G = TypeVar("G", bound=_Game, covariant=True)

_BECOMES: Mapping[Status, str] = {
    "active": msg("{who} is back in the fight.").text,
    "down": msg("{who} goes down.").text,
    "dead": msg("{who} is dead.").text,
    "gone": msg("{who} leaves the fight.").text,
}
_LINE_KINDS: Mapping[Status, facts.LineKind] = {"active": "arrival", "gone": "departure"}


class Fight(Generic[G]):
    def __init__(
        self,
        state: State,
        game: G,
        *,
        live: bool = False,
        may_roll: bool = True,
        pilot: Pilot | None = None,
        seed: int | None = None,
        logged: bool = True,
        commands: Mapping[str, Command] | None = None,
    ) -> None:
        self.state = state
        self.game = game
        self.live = live
        """Someone is there to ask. A script takes defaults instead."""
        self.may_roll = may_roll
        self.pilot = pilot
        self._seed = seed
        self.logged = logged
        """Nobody reads a simulated fight, so a line that takes work to word may be left out."""
        self.commands = commands or {}
        """By name, for a command that gives another, or that goes on after a question."""
        self.forced = False
        self.resuming = False
        """A command is going on after a person's answer."""
        self.so_far: Msg | None = None
        """What the command under way has come to, to show with any question that it then asks."""
        self.answers_due: set[str] = set()
        """Whose rolls have been played, so that their answers cannot go on waiting. It holds
        `EVERYONE` once a game's own step or command has run."""
        self._author: str | None = None
        self.facts: list[facts.Fact] = []
        self.planned: list[Step] = []
        # A weak link, so that a Fight and its facts are freed as soon as it is dropped.
        self.ask = Asker(proxy(self))

    def emit(self, fact: facts.Fact) -> None:
        self.state = evolve(self.state, fact)
        self.facts.append(fact)

    def checkpoint(self) -> Callable[[], None]:
        """Return a function that takes back all that is emitted and planned from now on."""
        state, game, planned, count = self.state, self.game, self.planned[:], len(self.facts)

        def roll_back() -> None:
            self.state, self.game, self.planned = state, game, planned
            del self.facts[count:]

        return roll_back

    def fighter(self, fighter_id: str) -> Fighter:
        """The fighter as things stand. One that was read before calling a verb is out of date."""
        return self.state.fighters[fighter_id]

    def then(self, step: str, *args: str | int) -> None:
        """Plan a step. Those that a step plans run next, in order, before the rest."""
        self.planned.append(Step(step, args))

    def refuse(self, reason: Msg) -> None:
        """Stop a command that the rules do not allow, unless the GM is forcing it."""
        if not self.forced:
            raise Refused(reason)

    def draw(self, *key: str | int) -> float:
        """A random number in [0, 1) that is the same after an undo, so that undo is no reroll."""
        state = self.state
        seed = state.seed if self._seed is None else self._seed
        text = f"{seed}/{state.rerolls}/{state.exchange}"
        for part in key:
            text += f"/{part}"
        return (int.from_bytes(blake2b(text.encode(), digest_size=8).digest()) >> 11) * 2.0**-53

    def say(
        self,
        text: Msg,
        kind: facts.LineKind = "info",
        *details: Msg,
        rule: str = "",
        private: bool = False,
    ) -> None:
        self.facts.append(facts.Said(text, kind, details, rule, private))

    def change(
        self, fighter: Fighter, track: str, amount: int, cause: facts.Cause, by: str = ""
    ) -> int:
        """Move a track, no lower than its floor, and return where it stands."""
        before = self.state.fighters[fighter.id].tracks[track]
        floor = self.game.tracks[track].floor
        value = before + amount if floor is None else max(floor, before + amount)
        if value != before:
            self.emit(facts.Tracked(fighter.id, track, value, value - before, cause, by))
        return value

    def lose(
        self, fighter: Fighter, track: str, amount: int, cause: facts.Cause, by: str = ""
    ) -> Joined:
        """Take from a track, and return the words for it: `Endurance 9 → 8`."""
        before = Num(self.fighter(fighter.id).tracks[track], fighter.id)
        after = Num(self.change(fighter, track, -amount, cause, by), fighter.id)
        return joined((self.game.tracks[track].label, before, "→", after), " ")

    def spend(self, fighter: Fighter, cost: Mapping[str, int]) -> None:
        for track, amount in cost.items():
            self.change(fighter, track, -amount, "spend")

    def gm_set(self, fighter: Fighter, track: str, value: int) -> None:
        before = self.fighter(fighter.id).tracks[track]
        after = self.change(fighter, track, value - before, "gm", self._author or "")
        text = msg(
            "GM: {who}, {track}[[ {before} → {after}]].",
            who=fighter,
            track=self.game.tracks[track].label,
            before=Num(before, fighter.id),
            after=Num(after, fighter.id),
        )
        if self._author is None:
            self.say(text, "ruling")
        self.game.settle(self, self.fighter(fighter.id), track, before)

    @contextmanager
    def silent_rulings(self, by: str = "") -> Iterator[None]:
        """Inside this, `gm_set` writes no line, since the caller will, and it credits `by`."""
        self._author = by
        try:
            yield
        finally:
            self._author = None

    def gm_adjust(self, fighter: Fighter, track: str, amount: int) -> None:
        fighter = self.fighter(fighter.id)
        value = fighter.tracks[track] + amount
        if self.game.tracks[track].vital and not self.forced:
            value = min(value, max(fighter.tracks[track], fighter.full[track]))
        self.gm_set(fighter, track, value)

    def become(
        self, fighter: Fighter, status: Status, text: Msg | None = None, fate: Fate | None = None
    ) -> None:
        if self.fighter(fighter.id).status == status:
            return
        self.say(text or msg(_BECOMES[status], who=fighter), _LINE_KINDS.get(status, "fall"))
        self.set_status(fighter, status, fate)

    def set_status(self, fighter: Fighter, status: Status, fate: Fate | None = None) -> None:
        """As `become`, with no line in the log."""
        self.emit(facts.Became(fighter.id, status, fate))
        if status != "active":
            if fighter.id in self.state.picks:
                self.emit(facts.Sealed(fighter.id))
            self.game.left(self, self.fighter(fighter.id))

    def affect(
        self, fighter: Fighter, effect: str, exchanges: int | None = None, source: str = ""
    ) -> None:
        """Start an effect by a rule. Its timer does not tick in the exchange that starts it."""
        started = Effect(effect, exchanges, source, fresh=self.state.revealed)
        self.emit(facts.Affected(fighter.id, started))

    def clear(self, fighter: Fighter, effect: str) -> None:
        if self.fighter(fighter.id).has(effect):
            self.emit(facts.Cleared(fighter.id, effect))

    def hit(self, attacker: Fighter, target: Fighter) -> None:
        """Count a landed hit for the summary."""
        self.facts.append(facts.Hit(attacker.id, target.id))

    def mark(self, fighter: Fighter, key: str, value: Any) -> None:
        """Remember a JSON value in `fighter.marks`, or forget it with None."""
        if self.state.fighters[fighter.id].marks.get(key) != value:
            self.emit(facts.Marked(fighter.id, key, value))

    def mark_pair(self, fighter: Fighter, other: Fighter, key: str, value: Any) -> None:
        """Remember a JSON value for `state.pair`, or forget it with None."""
        if self.state.pair(fighter.id, other.id, key) != value:
            self.emit(facts.Marked(fighter.id, key, value, other.id))

    def rewrite(self, fighter: Fighter, changes: Data) -> None:
        """Change keys of a sheet that are kept as they are written, and that move no track."""
        fighter = self.fighter(fighter.id)
        sheet, written = fighter.sheet | changes, fighter.written | changes
        self.emit(facts.Edited(fighter.id, sheet=sheet, written=written))

    def jot(self, key: str, value: Any) -> None:
        """Remember a JSON value in `state.scratch` until the exchange closes."""
        self.emit(facts.Jotted(key, value))

    def switch(self, fighter: Fighter, option: str) -> None:
        self.emit(facts.Switched(fighter.id, option))

    def remember(self, path: tuple[str, ...], value: Any) -> None:
        """Make a ruling part of this fight's rules, and of the GM's library for later fights.

        `path` and `value` must read as they would in a rule file.
        """
        self.emit(facts.Ruled(path, value))
        self.game = self.game.under(self.state.rules)
