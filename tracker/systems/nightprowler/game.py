"""Nightprowler as the engine sees it. Each method hands over to the module with that job."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from tracker.engine.display import Card
from tracker.engine.game import Game
from tracker.engine.rulebook import Rule
from tracker.model.fighter import Data, Fighter
from tracker.model.questions import Choice
from tracker.model.state import State
from tracker.model.text import Msg, msg
from tracker.reading.fields import Field
from tracker.reading.section import Section
from tracker.systems.nightprowler.commands.table import COMMANDS
from tracker.systems.nightprowler.passe.comparison import Reading
from tracker.systems.nightprowler.passe.contests import Passe
from tracker.systems.nightprowler.passe.options import options
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.rules.catalogue import Catalogue
from tracker.systems.nightprowler.rules.files import read_tables
from tracker.systems.nightprowler.rules.presets import BRISK
from tracker.systems.nightprowler.rules.settings import SETTINGS
from tracker.systems.nightprowler.rules.sheet import (
    TRACKS,
    VITALS,
    broken,
    fighter_fields,
    read_sheet,
)
from tracker.systems.nightprowler.steps import STEPS, ties
from tracker.systems.nightprowler.steps.opening import begin
from tracker.systems.nightprowler.steps.results import Duel

if TYPE_CHECKING:
    from tracker.engine.explainer import Explainer
    from tracker.engine.odds import Odds
    from tracker.engine.tactics import Tactics
    from tracker.systems.nightprowler.odds.forecaster import Forecaster


class Nightprowler(Game):
    id = "nightprowler"
    title = "Nightprowler"
    exchange_name = msg("Passe")
    initiative_title = msg("Initiative & Cercles")
    tracks = TRACKS
    setting_fields = SETTINGS
    presets = (BRISK,)
    steps = STEPS
    commands = COMMANDS

    def __init__(self, rules: Data) -> None:
        super().__init__(rules)
        self.catalogue = Catalogue(rules, self.settings)
        self.reading = Reading.of(self.settings)
        self._last_scene: Scene | None = None
        self._last_passe: Passe | None = None

    def scene(self, state: State) -> Scene:
        """The engine asks about each fighter in turn, so the last scene is kept."""
        scene = self._last_scene
        if scene is None or not scene.shows(state):
            scene = self._last_scene = Scene(state, self.catalogue, self.settings)
        return scene

    def passe(self, state: State) -> Passe:
        passe, scene = self._last_passe, self.scene(state)
        if passe is None or not passe.shows(scene, state.options, state.scratch):
            passe = self._last_passe = Passe(scene, state.options, state.scratch)
        return passe

    # Reading files

    @classmethod
    def read_rules(cls, layers: Sequence[Section]) -> Data:
        return super().read_rules(layers) | read_tables(layers)

    @cached_property
    def _fields(self) -> tuple[Field, ...]:
        return fighter_fields(self.catalogue)

    def fields(self) -> Sequence[Field]:
        return self._fields

    def read_fighter(self, section: Section) -> tuple[Data, dict[str, int]]:
        return read_sheet(section, self._fields, self.catalogue, self.rules)

    # Playing

    def options(self, state: State, fighter: Fighter) -> Sequence[Choice]:
        return options(self.scene(state), fighter)

    def sits_out(self, state: State, fighter: Fighter) -> Msg | None:
        scene = self.scene(state)
        if fighter.id in scene.holds:
            return msg("in a hold")
        return msg("holding") if fighter.id in scene.holders else None

    def begin(self, fight: Duel) -> None:
        begin(fight)

    def entered(self, fight: Duel, fighter: Fighter) -> None:
        super().entered(fight, fighter)
        ties.take_position(fight, fight.fighter(fighter.id))

    # The GM's word

    def settle(self, fight: Duel, fighter: Fighter, track: str, before: int) -> None:
        if track not in VITALS:
            return
        now = fighter.tracks[track]
        if not broken(self.settings, fighter):
            fight.clear(fighter, "dernier-souffle")
            if fighter.status == "down" and now > before:
                fight.become(fighter, "active")
        elif fighter.status == "active" and (now < before or now == 0):
            fight.become(fighter, "down")

    def rest(self, fight: Duel, fighter: Fighter) -> None:
        super().rest(fight, fighter)
        fight.mark(fighter, "free-passes", None)

    def edited(self, fight: Duel, fighter: Fighter, keys: Sequence[str]) -> None:
        if "weapon" in keys:
            fight.clear(fighter, "disarmed")
            fight.clear(fighter, "overrun")
        # A shooter who draws his sword stays where he is.
        new_shooter = "weapon" in keys and fighter.sheet["weapon"]["ranged"]
        if "distance" in keys or (new_shooter and not fighter.marks.get("distance")):
            ties.take_position(fight, fight.fighter(fighter.id))
            ties.recount_tenailles(fight)

    def retargeted(self, fight: Duel) -> None:
        ties.recount_tenailles(fight)

    def left(self, fight: Duel, fighter: Fighter) -> None:
        ties.cut_loose(fight, fighter)

    # Showing, and analysis. A script needs none of these modules.

    def cards(self, state: State) -> Mapping[str, Card]:
        from tracker.systems.nightprowler.display.cards import cards

        return cards(self.passe(state), state.revealed)

    def explainer(self) -> Explainer[Any]:
        from tracker.systems.nightprowler.display.explainer import NightprowlerExplainer

        return NightprowlerExplainer(self)

    def option_name(self, option_id: str) -> Msg:
        techniques = self.catalogue.techniques
        return techniques.get(option_id, techniques["offensive"]).name

    def effects(self) -> Mapping[str, Msg]:
        # Sorted, as menus number them and an editor may have reordered a save's keys.
        effects = self.catalogue.effects
        return {key: effects[key].name for key in sorted(effects)}

    def rulebook(self) -> Mapping[str, Rule]:
        from tracker.systems.nightprowler.display.own_rules import with_own_rules

        return with_own_rules(super().rulebook(), self.rules, self.catalogue)

    def odds(self, state: State, a: Fighter, b: Fighter) -> Mapping[tuple[str, str], Odds]:
        return self.forecaster.odds(state, a, b)

    @cached_property
    def forecaster(self) -> Forecaster:
        from tracker.systems.nightprowler.odds.forecaster import Forecaster

        return Forecaster(self.catalogue, self.settings)

    def tactics(self) -> Tactics:
        from tracker.systems.nightprowler.tactics.autopilot import NightprowlerTactics

        return NightprowlerTactics(self)
