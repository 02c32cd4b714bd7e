"""Nightprowler as the engine sees it. Each method hands over to the module with that job."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from msgspec.structs import replace

from tracker.engine.display import Card
from tracker.engine.fight import Fight
from tracker.engine.lasting import HOURS_A_DAY
from tracker.engine.rulebook import Rule
from tracker.engine.trials import Trials
from tracker.model.facts import Affected
from tracker.model.fighter import Data, Fighter
from tracker.model.questions import Choice
from tracker.model.state import State
from tracker.model.text import Arg, Msg, msg
from tracker.reading.fields import Field
from tracker.reading.section import Section
from tracker.systems.nightprowler.commands.skill_tests import SkillTests
from tracker.systems.nightprowler.commands.table import COMMANDS
from tracker.systems.nightprowler.passe.hooks import HOOKS
from tracker.systems.nightprowler.passe.options import options
from tracker.systems.nightprowler.passe.referee import Referee
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.rules.fighter_keys import fighter_fields, read_sheet, unfit_pair
from tracker.systems.nightprowler.rules.files import built_in, read_tables
from tracker.systems.nightprowler.rules.presets import BRISK
from tracker.systems.nightprowler.rules.sheet import (
    TRACKS,
    VITALS,
    broken,
)
from tracker.systems.nightprowler.steps import STEPS, ties
from tracker.systems.nightprowler.steps.opening import begin
from tracker.systems.nightprowler.steps.results import Duel

if TYPE_CHECKING:
    from tracker.engine.explainer import Explainer
    from tracker.engine.odds import Odds
    from tracker.engine.tactics import Tactics

_AGREEING = {
    "disarmed": msg("{who|disarmed|disarmed}"),
    "entangled": msg("{who|entangled|entangled}"),
    "hindered": msg("{who|hindered|hindered}"),
    "in a hold": msg("{who|in a hold|in a hold}"),
}
"""By the name of an effect, not by its id, since a GM's rules may give it another name."""


class Nightprowler(Referee):
    id = "nightprowler"
    title = "Nightprowler"
    exchange_name = msg("Passe")
    initiative_title = msg("Initiative & Cercles")
    tracks = TRACKS
    has_turns = False
    presets = (BRISK,)
    steps = STEPS
    commands = COMMANDS

    # Reading files

    @classmethod
    def read_rules(cls, layers: Sequence[Section]) -> Data:
        rules, hooks = super().read_rules(layers), {key: e.ignores for key, e in HOOKS.items()}
        return rules | read_tables(layers, rules["settings"], hooks)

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
            return self.effect_on(fighter, "held")
        return msg("holding") if fighter.id in scene.holders else None

    def begin(self, fight: Duel) -> None:
        begin(fight)

    def entered(self, fight: Fight[Self], fighter: Fighter) -> None:
        super().entered(fight, fighter)
        ties.take_position(fight, fight.fighter(fighter.id))
        _check_pair(fight, fighter)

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

    def rest(self, fight: Fight[Self], fighter: Fighter) -> None:
        super().rest(fight, fighter)
        fight.mark(fighter, "free-passes", None)

    def trials(self) -> Trials:
        return SkillTests(self)

    def ambush(
        self, fight: Fight[Self], ambushers: Sequence[Fighter], surprised: Sequence[Fighter]
    ) -> None:
        """As `embuscade = true` on each ambusher's sheet, for this fight only."""
        for fighter in ambushers:
            fight.mark(fighter, "ambush", True)
            if not fighter.tracks["ci"]:
                text = msg("{who} has no CI to pay for the ambush.", who=fighter)
                fight.say(text, rule="embuscade", private=not fighter.player)

    def edited(self, fight: Duel, fighter: Fighter, keys: Sequence[str]) -> None:
        if "weapon" in keys:
            fight.clear(fighter, "disarmed")
            fight.mark(fighter, "weapon-broken", None)
            fight.clear(fighter, "overrun")
        if "weapon" in keys or "dual" in keys:
            _check_pair(fight, fight.fighter(fighter.id))
        # A shooter who draws a sword keeps the same distance.
        new_shooter = "weapon" in keys and fighter.sheet["weapon"]["ranged"]
        if "distance" in keys or (new_shooter and not fighter.marks.get("distance")):
            ties.take_position(fight, fight.fighter(fighter.id))
            ties.recount_tenailles(fight)

    def affected(self, fight: Duel, fighter: Fighter, effect_id: str) -> None:
        """With no timer from the GM, an effect lasts as long as the GM's rule file says."""
        effect, passes = (
            fight.fighter(fighter.id).effect(effect_id),
            self.catalogue.lasts(effect_id),
        )
        ours = built_in()["effect"].get(effect_id, {}).get("duration")
        if effect and effect.left is None and passes and passes != ours:
            fight.emit(Affected(fighter.id, replace(effect, left=passes)))

    def retargeted(self, fight: Duel) -> None:
        ties.recount_tenailles(fight)

    def left(self, fight: Duel, fighter: Fighter) -> None:
        ties.cut_loose(fight, fighter)

    # Between two fights

    def recover(self, fight: Fight[Self], fighter: Fighter, hours: int) -> None:
        """A night's rest gives all Fatigue back, and a day is time enough to bind a wound."""
        super().recover(fight, fighter, hours)
        if hours >= self.settings["fatigue_rest_hours"]:
            fight.gm_adjust(fighter, "fatigue", fighter.full["fatigue"])
        if hours >= HOURS_A_DAY:
            fight.clear(fighter, "bleeding")

    def lasting_keys(self) -> Collection[str]:
        return ("crasse",)

    def lasting_effects(self, fighter: Fighter) -> Collection[str]:
        return ("disarmed",) if fighter.marks.get("weapon-broken") else ()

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

    def effect_on(self, who: Arg | Fighter, effect_id: str) -> Msg:
        agreeing = _AGREEING.get(self.effect_name(effect_id).text)
        return msg(agreeing.text, who=who) if agreeing else super().effect_on(who, effect_id)

    def rulebook(self) -> Mapping[str, Rule]:
        from tracker.systems.nightprowler.display.own_rules import with_own_rules

        return with_own_rules(super().rulebook(), self)

    def odds(self, state: State, a: Fighter, b: Fighter) -> Mapping[tuple[str, str], Odds]:
        from tracker.systems.nightprowler.odds.pairs import odds_of_pairs

        return odds_of_pairs(Scene(state, self.catalogue, self.settings), a, b)

    def tactics(self) -> Tactics:
        from tracker.systems.nightprowler.tactics.autopilot import NightprowlerTactics

        return NightprowlerTactics(self)


def _check_pair(fight: Duel, fighter: Fighter) -> None:
    if why := unfit_pair(fighter.sheet):
        fight.say(msg("Warning, {key}: {why}.", key=fighter, why=why), "ruling", private=True)
