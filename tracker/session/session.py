"""The session: it turns a command into an action, saves it, and only then applies it."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.command import Command
from tracker.engine.encounter import Encounter, start
from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.engine.pilot import Pilot
from tracker.engine.registry import game_of
from tracker.i18n import language
from tracker.i18n.wording import new_wording
from tracker.model import facts
from tracker.model.action import Action, ActionKind, new_fight_id
from tracker.model.errors import BadInput, SaveFailed
from tracker.model.names import clean
from tracker.model.secrecy import seen_by
from tracker.model.state import State
from tracker.model.text import Msg, msg
from tracker.model.timeline import Timeline
from tracker.session import undo
from tracker.session.commands import commands_for
from tracker.session.commands.arrivals import Bestiary
from tracker.session.corrections import Corrections, DraftCorrection
from tracker.session.corrections.format1 import give_postponed
from tracker.session.log import Log
from tracker.session.perform import carry_on, label, perform
from tracker.session.rules import rule_views
from tracker.session.script import parse
from tracker.session.stunts import from_play
from tracker.session.stunts.book import StuntBook
from tracker.session.stunts.files import Collection, Version
from tracker.session.viewer import Viewer
from tracker.session.views import GM, QuestionView, RuleView, Seat, SheetView, View
from tracker.session.voice import Voice

F = TypeVar("F", bound=Fight[Game])


class Journal(Protocol):
    def append(self, action: Action) -> None:
        """Return once the whole action is on disk. Raise SaveFailed if none of it is."""


class Services(Struct, frozen=True):
    """What a session borrows from the rest of the product."""

    pilot: Pilot | None = None
    bestiary: Bestiary = lambda game, name: None
    known_names: Callable[[str], Iterable[str]] = lambda system: ()
    """The fighters that the library has for a game."""
    remember: Callable[[str, tuple[str, ...], Any], None] = lambda system, path, value: None
    """Keeps one of the GM's rulings for later fights."""
    stunts: Callable[[Game], Collection] = lambda game: Collection()
    keep_stunt: Callable[[Game, Version], None] = lambda game, stunt: None


def opening(encounter: Encounter, seed: int | None = None) -> Action:
    """The first action of a new fight."""
    fight = start(encounter, int.from_bytes(os.urandom(6)) if seed is None else seed, roll=True)
    first = Action("start", msg("the start"), tuple(fight.facts), time=int(time.time()))
    return replace(first, fight_id=new_fight_id(), wording=new_wording(first, {}))


class Session:
    def __init__(
        self,
        actions: Iterable[Action] | Timeline,
        journal: Journal | None = None,
        services: Services | None = None,
        *,
        live: bool = False,
        may_roll: bool = True,
        seed: int | None = None,
    ) -> None:
        """`journal` already holds `actions`. `live` lets commands stop and ask, and `seed`
        stands in for the one that the fight started with."""
        self.timeline = actions if isinstance(actions, Timeline) else Timeline(actions)
        self.journal = journal
        self.listeners: list[Callable[[], None]] = []
        """Called after each action."""
        self.acting_seat = ""
        """While a player's tap is being played, that player's fighter. Actions record it."""
        self._services = services or Services()
        self._live = live
        self._may_roll = may_roll
        self._seed = seed
        self._game = game_of(self.timeline.state)
        self._viewers: dict[tuple[Seat, str], Viewer] = {}

    @property
    def game(self) -> Game:
        self._game = self._game.under(self.timeline.state.rules)
        return self._game

    @property
    def fight_id(self) -> str:
        return self.timeline.fight_id

    @cached_property
    def stunts(self) -> StuntBook:
        return StuntBook(self.game, self._services.stunts)

    @cached_property
    def commands(self) -> dict[str, Command]:
        return commands_for(
            self.game, self.stunts, self._services.bestiary, self._services.known_names
        )

    # Views out

    def view(self, seat: Seat = GM, lang: str | None = None) -> View:
        return self._viewer(seat, lang).view(self.timeline.state, self.game)

    def question(self, seat: Seat = GM, lang: str | None = None) -> QuestionView | None:
        return self._viewer(seat, lang).question(self.timeline.state, self.game)

    def sheet(self, fighter_id: str, seat: Seat = GM, lang: str | None = None) -> SheetView:
        return self._viewer(seat, lang).sheet(self.timeline.state, self.game, fighter_id)

    def log(self, seat: Seat = GM, lang: str | None = None) -> Log:
        return Log(self.timeline, Voice(seat, lang))

    def rules(self, lang: str | None = None) -> dict[str, RuleView]:
        return rule_views(self.game, lang)

    def seen(self) -> State:
        """The state with every pick masked, for analysis."""
        return seen_by(self.timeline.state, None)

    # Commands in

    def execute(self, line: str) -> Msg | None:
        """Run one line of script. If it raises, nothing has changed. Undo, redo and fix reply."""
        state = self.timeline.state
        call = parse(line, self.commands, state, comments=not self._live)
        if call is None:
            return None
        name, kind = call.command.name, call.command.kind
        if name in ("undo", "redo"):
            return self.undo() if name == "undo" else self.redo()
        if name == "keep" and call.command.alone:
            return self.keep(*call.args, forced=call.forced)
        if name == "fix":
            return Corrections(self, "force" if call.forced else "script").of_call(call).take()
        fight = self.begin(live=self._live)
        perform(fight, call)
        if kind != "pick":
            carry_on(fight)
        self.commit(fight, kind, label(call))
        return None

    def keep(self, name: str, line: str = "", *, forced: bool = False) -> Msg:
        """Write a stunt to the library: this line, or else the GM's last test or effect."""
        line = line or from_play.last_improvised(self.timeline.moments, self.commands)
        stunt = from_play.checked(self.stunts, self.commands, name, line, forced=forced)
        self._services.keep_stunt(self.game, stunt)
        return msg('Kept as "{name}": {line}', name=stunt.name, line=line)

    def draft_of(self, line: str) -> DraftCorrection | None:
        """The draft of a line that is a `fix`, for the app to complete and show, or None."""
        call = parse(line, self.commands, self.timeline.state, comments=not self._live)
        return Corrections(self).of_call(call) if call and call.command.name == "fix" else None

    def undo(self) -> Msg:
        action = undo.undo_action(self.timeline)
        what = undo.describe(self.timeline.moments, self.game)
        self.record(action)
        return msg("Undone: {what}", what=what)

    def redo(self) -> Msg:
        if not self.timeline.undone:
            raise BadInput(msg("there is nothing to redo"))
        self.record(Action("redo", msg("redo")))
        return msg("Redone: {what}", what=undo.describe(self.timeline.moments, self.game))

    # For the modules of this package that make actions

    def begin(self, state: State | None = None, *, live: bool = True) -> Fight[Game]:
        return self.begin_as(Fight[Game], state or self.timeline.state, live=live)

    def begin_as(self, kind: type[F], state: State, *, live: bool = True) -> F:
        game, pilot = self.game.under(state.rules), self._services.pilot
        return kind(
            state,
            game,
            live=live,
            may_roll=self._may_roll,
            pilot=pilot,
            seed=self._seed,
            commands=self.commands,
        )

    def commit(self, fight: Fight[Game], kind: ActionKind, name: Msg) -> None:
        if not fight.facts:
            return
        if fight.state.postponed and not fight.state.revealed:
            give_postponed(fight)
        self.record(Action(kind, name, tuple(fight.facts)))
        self.remember(fact for fact in fight.facts if isinstance(fact, facts.Ruled))

    def record(self, action: Action) -> None:
        wording = new_wording(action, self.timeline.wording)
        action = replace(action, time=int(time.time()), seat=self.acting_seat, wording=wording)
        if self.journal:
            self.journal.append(action)
        self.timeline.apply(action)
        for listener in tuple(self.listeners):
            listener()

    def remember(self, rulings: Iterable[facts.Ruled]) -> None:
        """Pass on to the library the rulings of an action that is already on disk."""
        for ruling in rulings:
            try:
                self._services.remember(self.timeline.state.system, ruling.path, ruling.value)
            except BadInput as error:  # a library that cannot be written must not stop the fight
                file = clean(error.place.file) if error.place else ""
                text = msg("{who}: {what}", who=file, what=error.cause) if file else error.cause
                with suppress(SaveFailed):
                    warning = facts.Said(text, "ruling", private=True)
                    self.record(Action("command", msg("the library's warning"), (warning,)))

    def _viewer(self, seat: Seat, lang: str | None) -> Viewer:
        key = (seat, lang or language())
        if key not in self._viewers:
            self._viewers[key] = Viewer(*key, self.timeline.wording)
        return self._viewers[key]
