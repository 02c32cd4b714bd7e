"""What a game tells the engine. docs/adding-a-game.md walks through it."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Self, final

from tracker.engine.command import Command
from tracker.engine.display import Card, Track
from tracker.engine.explainer import Explainer
from tracker.engine.fight import Fight
from tracker.engine.foreign import Foreign
from tracker.engine.lasting import HEALING_PER_DAY, HOURS_A_DAY
from tracker.engine.odds import Odds
from tracker.engine.presets import Preset, chosen_preset
from tracker.engine.rulebook import Rule, read_rulebook
from tracker.engine.settings import Settings
from tracker.engine.tactics import Tactics
from tracker.engine.trials import Trials
from tracker.engine.wording import gm_term
from tracker.model.errors import BadInput
from tracker.model.facts import Affected
from tracker.model.fighter import Data, Effect, Fighter
from tracker.model.questions import Choice
from tracker.model.state import State
from tracker.model.text import Arg, Msg, Term, msg, verbatim
from tracker.reading.fields import Field
from tracker.reading.section import Section

SHARED_EFFECTS: Mapping[str, Msg] = {"busy": msg("busy"), "surprised": msg("surprised")}
"""The effects that the shared commands give, in any game."""
_AGREEING_EFFECTS = {"busy": msg("{who|busy|busy}"), "surprised": msg("{who|surprised|surprised}")}


class Game(ABC):
    """One game, under one fight's rules. It keeps no state: a fight is only ever its facts."""

    id: ClassVar[str]
    title: ClassVar[str]
    exchange_name: ClassVar[Msg] = msg("Round")
    initiative_title: ClassVar[Msg] = msg("Initiative")
    secret_picks: ClassVar[bool] = True
    has_turns: ClassVar[bool] = True
    """Whether fighters act one after another, so that the GM can set their order by hand."""
    tracks: ClassVar[Mapping[str, Track]]
    setting_fields: ClassVar[Sequence[Field]] = ()
    presets: ClassVar[Sequence[Preset]] = ()
    steps: ClassVar[Mapping[str, Callable[..., None]]]
    """By id. Each is called with the Fight and the arguments that it was planned with."""
    commands: ClassVar[Sequence[Command]] = ()
    """The game's own. One with the name of a shared command replaces it."""
    agreeing_effects: ClassVar[Mapping[str, Msg]] = {}
    """The names of effects that agree with their bearer, such as `{who|sonné|sonnée}`."""
    sheet_effects: ClassVar[Mapping[str, str]] = {}
    """Switches of a sheet that start the effect of the same id, and the setting that times each."""

    def __init__(self, rules: Data) -> None:
        self.rules = rules
        # A save from before a setting existed gets its default.
        defaults = {field.key: field.default for field in self.setting_fields}
        self.settings = Settings(defaults | rules.get("settings", {}))

    def under(self, rules: Data) -> Self:
        """The same game under these rules: a ruling, or its undo, changes them in mid-fight."""
        return self if rules is self.rules else type(self)(rules)

    @classmethod
    def folder(cls) -> Path:
        """Where its `rulebook.toml`, `locale/`, `examples/` and `bestiary/` are."""
        return Path(sys.modules[cls.__module__].__file__ or "").parent

    @classmethod
    def recommended_preset(cls) -> Preset | None:
        return next((each for each in cls.presets if each.recommended), None)

    @property
    def preset(self) -> Preset | None:
        """The preset that this fight started under."""
        return next((each for each in self.presets if each.id == self.rules.get("preset")), None)

    # Reading files

    @classmethod
    def read_rules(cls, layers: Sequence[Section]) -> Data:
        """All that a save needs to play the same anywhere.

        `layers` are the top tables of the GM's rule files, then of the encounter; later ones
        win. The caller finishes them.
        """
        settings = {field.key: field.default for field in cls.setting_fields}
        sections = [layer.child("rules") for layer in layers]
        # A game may have a setting of its own by that name.
        preset = None if "preset" in settings else chosen_preset(cls.presets, sections)
        settings |= preset.settings if preset else {}
        for section in sections:
            values = section.read(cls.setting_fields)
            settings |= {key: value for key, value in values.items() if key in section}
            section.finish()
        return {"settings": settings} | ({"preset": preset.id} if preset else {})

    @abstractmethod
    def fields(self) -> Sequence[Field]:
        """The game's keys in a `[[fighter]]`."""

    @abstractmethod
    def read_fighter(self, section: Section) -> tuple[Data, dict[str, int]]:
        """A fighter's sheet and full tracks. Faults go to the section, and are never raised."""

    @classmethod
    def read_foreign(cls, text: str, file: str) -> Foreign | None:
        """For `passe import`: the fighters in another tool's file, or None if it is not one that
        this game knows. Raises BadInput for one that it knows and cannot read."""
        return None

    # Playing

    @abstractmethod
    def options(self, state: State, fighter: Fighter) -> Sequence[Choice]:
        """Every option of a fighter, with a refusal on those not allowed now. One must be legal."""

    def sits_out(self, state: State, fighter: Fighter) -> Msg | None:
        """Why the rules give this fighter no pick in this exchange, if so."""
        return None

    @final
    def why_no_pick(self, state: State, fighter: Fighter) -> Msg | None:
        """As `sits_out`, and it also knows who is busy. The engine and the views ask this one."""
        if fighter.busy:
            return self.effect_on(fighter, next(each.id for each in fighter.effects if each.busy))
        return self.sits_out(state, fighter)

    def default_pick(self, state: State, fighter: Fighter) -> str | None:
        """The legal option that a fighter takes without being asked, if any. A pick replaces it."""
        return None

    @abstractmethod
    def begin(self, fight: Fight[Self]) -> None:
        """The picks are revealed, in `state.options`: plan the steps. The engine then closes."""

    def entered(self, fight: Fight[Self], fighter: Fighter) -> None:
        """A fighter has just joined the fight, perhaps already hurt."""
        self._switch_effects(fight, fighter, self.sheet_effects)
        for track, value in fighter.tracks.items():
            if value != fighter.full[track]:
                self.settle(fight, fight.fighter(fighter.id), track, fighter.full[track])

    # The GM's word

    def settle(self, fight: Fight[Self], fighter: Fighter, track: str, before: int) -> None:
        """The GM has moved a track: let the fighter fall, or stand again."""
        if not self.tracks[track].vital:
            return
        whole = all(left > 0 for each, left in fighter.tracks.items() if self.tracks[each].vital)
        if fighter.status == "active" and fighter.tracks[track] <= 0:
            fight.become(fighter, "down")
        elif fighter.status == "down" and fighter.tracks[track] > before and whole:
            fight.become(fighter, "active")

    def harm(self, fight: Fight[Self], fighter: Fighter, amount: int) -> None:
        """The GM's quick damage, or healing for a negative amount."""
        fight.gm_adjust(fighter, self.main_track(fighter), -amount)

    def through_armour(self, state: State, fighter: Fighter, amount: int) -> int:
        """What is left of the GM's damage once armour has counted. The default takes off the
        number under the key `armour`, if the sheet has one."""
        armour = fighter.sheet.get("armour")
        return max(0, amount - armour) if isinstance(armour, int) else amount

    def trials(self) -> Trials:
        """How the `test` command rolls in this game. The default is a d20 at or under a stat."""
        return Trials(self)

    def ambush(
        self, fight: Fight[Self], ambushers: Sequence[Fighter], surprised: Sequence[Fighter]
    ) -> None:
        """The GM has called an ambush. By default the surprised lose the first exchange."""
        for fighter in surprised:
            fight.emit(Affected(fighter.id, Effect("surprised", 1, busy=True)))

    def modifier_terms(self, fighter: Fighter, rule: str = "") -> list[Term]:
        """`fighter.modifier` term by term: each effect under its name, each modifier as "GM"."""
        named = [Term(e.mod, self.effect_name(e.id), rule) for e in fighter.effects if e.mod]
        return named + [gm_term(each.value, rule) for each in fighter.modifiers]

    def rest(self, fight: Fight[Self], fighter: Fighter) -> None:
        """Refill a fighter's pools. Wounds stay."""
        for track, full in fighter.full.items():
            kind = self.tracks[track]
            if not kind.vital and not kind.counts_up and fighter.tracks[track] < full:
                fight.gm_set(fighter, track, full)

    def edited(self, fight: Fight[Self], fighter: Fighter, keys: Sequence[str]) -> None:
        """The GM has changed these keys of a fighter's sheet."""
        self._switch_effects(fight, fighter, [key for key in keys if key in self.sheet_effects])

    def affected(self, fight: Fight[Self], fighter: Fighter, effect_id: str) -> None:
        """The GM has given this effect to a fighter."""
        return

    def left(self, fight: Fight[Self], fighter: Fighter) -> None:
        """A fighter has fallen, gone or hidden: end any hold or other tie with the rest."""
        return

    def retargeted(self, fight: Fight[Self]) -> None:
        """Someone has a new target, by the GM's word, the autopilot's or a change of side."""
        return

    def _switch_effects(self, fight: Fight[Self], fighter: Fighter, keys: Iterable[str]) -> None:
        for key in keys:
            exchanges = self.settings[self.sheet_effects[key]]
            if fighter.sheet.get(key) and exchanges:
                fight.affect(fighter, key, exchanges)
            else:
                fight.clear(fighter, key)

    # Between two fights

    def recover(self, fight: Fight[Self], fighter: Fighter, hours: int) -> None:
        """Let a fighter heal for some hours of rest, alone in a fight made for the purpose.

        By default the pools refill, and each full day heals the setting `healing_per_day`.
        """
        self.rest(fight, fighter)
        per_day = self.settings.get(HEALING_PER_DAY.key, HEALING_PER_DAY.default)
        if healed := per_day * (hours // HOURS_A_DAY):
            self.harm(fight, fight.fighter(fighter.id), -healed)

    def lasting_keys(self) -> Collection[str]:
        """The keys of a sheet whose changes in a fight carry over without the GM's tick."""
        return ()

    def lasting_effects(self, fighter: Fighter) -> Collection[str]:
        """The fighter's effects that carry over without the GM's tick, such as a broken weapon."""
        return ()

    # Showing

    @abstractmethod
    def cards(self, state: State) -> Mapping[str, Card]:
        """A card for each fighter, by id. The state holds no sealed pick."""

    def explainer(self) -> Explainer[Any]:
        """What options do, who stands where and what dice came to. The default shows targets."""
        return Explainer(self)

    def health(self, fighter: Fighter) -> tuple[int, int]:
        """The health that is left and its maximum, for charts and for health in words."""
        track = self.main_track(fighter)
        return fighter.tracks[track], fighter.full[track]

    def main_track(self, fighter: Fighter) -> str:
        """The first of the game's vital tracks that this fighter has."""
        return next(
            key for key, track in self.tracks.items() if track.vital and key in fighter.full
        )

    @abstractmethod
    def option_name(self, option_id: str) -> Msg:
        """For any option that a fighter can end up with."""

    def effects(self) -> Mapping[str, Msg]:
        """The names of the effects that the rules know. An effect's rule has the same id."""
        return {}

    def effect_name(self, effect_id: str) -> Msg:
        known = self.effects().get(effect_id) or SHARED_EFFECTS.get(effect_id)
        return known or verbatim(effect_id)

    def effect_on(self, who: Arg | Fighter, effect_id: str) -> Msg:
        """An effect's name, in agreement with the fighter or the fighters who have it."""
        name, agreeing = self.effect_name(effect_id), self.agreeing_effects.get(effect_id)
        if not agreeing and name == SHARED_EFFECTS.get(effect_id):
            agreeing = _AGREEING_EFFECTS[effect_id]
        return msg(agreeing.text, who=who) if agreeing else name

    def rulebook(self) -> Mapping[str, Rule]:
        file = self.folder() / "rulebook.toml"
        return read_rulebook(file) if file.is_file() else {}

    # Analysis

    def tactics(self) -> Tactics:
        """How the autopilot weighs this game. The default plays by `odds`, or blindly without."""
        return Tactics(self)

    def odds(self, state: State, a: Fighter, b: Fighter) -> Mapping[tuple[str, str], Odds]:
        """By the ids of each pair of legal options. In `state`, the two target each other."""
        raise BadInput(msg("{game} has no odds", game=self.title))
