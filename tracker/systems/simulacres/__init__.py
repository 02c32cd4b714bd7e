"""SimulacreS, with the Règles de Campagne.

Simulacres™ is a registered trademark of Pierre Rosenthal, who holds the copyright.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from tracker.engine.display import Card, Track
from tracker.engine.fight import Fight
from tracker.engine.foreign import Foreign
from tracker.engine.game import Game
from tracker.engine.settings import Settings
from tracker.model import limits
from tracker.model.facts import Affected
from tracker.model.fighter import Data, Effect, Fighter
from tracker.model.questions import Choice
from tracker.model.state import State
from tracker.model.text import Msg, msg
from tracker.reading.fields import Field
from tracker.reading.section import Section
from tracker.systems.simulacres.commands import COMMANDS
from tracker.systems.simulacres.display.cards import cards
from tracker.systems.simulacres.names import (
    AGREEING_EFFECTS,
    EFFECTS,
    OPTIONS,
    POINTS,
    POOLS,
    ZONES,
)
from tracker.systems.simulacres.rules import armour, health, magic
from tracker.systems.simulacres.rules.options import options
from tracker.systems.simulacres.rules.profile import WIELDS
from tracker.systems.simulacres.settings import EDITION, FIRST_EDITION, LOCATION_DICE, SETTINGS
from tracker.systems.simulacres.sheet.book import Book, read_tables
from tracker.systems.simulacres.sheet.fields import fields
from tracker.systems.simulacres.sheet.model import sheet_of
from tracker.systems.simulacres.sheet.reader import read_fighter
from tracker.systems.simulacres.steps import energies, passe, rulings, time
from tracker.systems.simulacres.steps.table import STEPS

if TYPE_CHECKING:
    from tracker.engine.explainer import Explainer
    from tracker.engine.odds import Odds
    from tracker.engine.tactics import Tactics
    from tracker.engine.trials import Trials


class Simulacres(Game):
    id = "simulacres"
    title = "SimulacreS"
    exchange_name = msg("Passe")
    initiative_title = msg("All at once")
    secret_picks = False
    has_turns = False
    tracks = {
        "pv": Track(POINTS["pv"], vital=True),
        **{zone: Track(label, vital=True, floor=None) for zone, label in ZONES.items()},
        "ps": Track(POINTS["ps"], vital=True),
        "ep": Track(POINTS["ep"], vital=True),
        **{key: Track(label) for key, label in POOLS.items()},
    }
    setting_fields = SETTINGS
    sheet_effects = {"surprised": "surprise_passes"}
    agreeing_effects = AGREEING_EFFECTS
    commands = COMMANDS
    steps = STEPS

    def __init__(self, rules: Data) -> None:
        super().__init__(rules)
        if "settings" in rules and "edition" not in rules:
            self.settings = Settings(self.settings | FIRST_EDITION | rules["settings"])
        self.book = Book(rules, self.settings)

    @classmethod
    def read_rules(cls, layers: Sequence[Section]) -> Data:
        rules = super().read_rules(layers)
        for key in LOCATION_DICE:
            if not 1 <= len(rules["settings"][key]) <= limits.DIE_SIDES:
                layer = next(each for each in reversed(layers) if key in each.child("rules"))
                cause = msg("a die has from 1 to {most} sides", most=limits.DIE_SIDES)
                layer.child("rules").fault(key, cause)
        return rules | read_tables(layers) | {"edition": EDITION}

    @classmethod
    def read_foreign(cls, text: str, file: str) -> Foreign | None:
        from tracker.systems.simulacres import online_sheet  # only an import pays for JSON5

        return online_sheet.read(cls(cls.read_rules([])), text, file)

    def fields(self) -> Sequence[Field]:
        return fields(self.settings)

    def read_fighter(self, section: Section) -> tuple[Data, dict[str, int]]:
        return read_fighter(section, self.book)

    def options(self, state: State, fighter: Fighter) -> Sequence[Choice]:
        return options(self.book, fighter)

    def default_pick(self, state: State, fighter: Fighter) -> str | None:
        under_way = magic.CASTING in fighter.marks
        allowed = under_way and any(
            e.id == "sort" and not e.refusal for e in self.options(state, fighter)
        )
        return "sort" if allowed else None

    def begin(self, fight: Combat) -> None:
        passe.begin(fight)

    def settle(self, fight: Combat, fighter: Fighter, track: str, before: int) -> None:
        rulings.settle(fight, fighter, track, before)

    def harm(self, fight: Combat, fighter: Fighter, amount: int) -> None:
        rulings.harm(fight, fighter, amount)

    def rest(self, fight: Combat, fighter: Fighter) -> None:
        rulings.rest(fight, fighter)

    def through_armour(self, state: State, fighter: Fighter, amount: int) -> int:
        """Protection only hinders a test, so what counts is the torso's absorption."""
        return max(0, amount - armour.absorption(self.settings, sheet_of(fighter).armour, "torse"))

    def trials(self) -> Trials:
        from tracker.systems.simulacres.trials import SimulacresTrials

        return SimulacresTrials(self)

    def ambush(
        self, fight: Combat, ambushers: Sequence[Fighter], surprised: Sequence[Fighter]
    ) -> None:
        for fighter in surprised if (passes := self.settings["surprise_passes"]) else ():
            fight.emit(Affected(fighter.id, Effect("surprised", passes)))

    def edited(self, fight: Combat, fighter: Fighter, keys: Sequence[str]) -> None:
        super().edited(fight, fighter, keys)
        if {"weapon", "weapons"} & set(keys):
            fight.mark(fighter, WIELDS, None)

    def left(self, fight: Combat, fighter: Fighter) -> None:
        energies.stop(fight, fighter)
        fight.mark(fighter, magic.CASTING, None)

    def recover(self, fight: Combat, fighter: Fighter, hours: int) -> None:
        time.between_fights(fight, fighter, hours)

    def lasting_keys(self) -> Collection[str]:
        return ("zone_pv",)

    def lasting_effects(self, fighter: Fighter) -> Collection[str]:
        return ("poisoned",)

    def health(self, fighter: Fighter) -> tuple[int, int]:
        return health.health(fighter)

    def cards(self, state: State) -> Mapping[str, Card]:
        return cards(self, state)

    def explainer(self) -> Explainer[Any]:
        from tracker.systems.simulacres.display.explainer import SimulacresExplainer

        return SimulacresExplainer(self)

    def option_name(self, option_id: str) -> Msg:
        return OPTIONS[option_id]

    def effects(self) -> Mapping[str, Msg]:
        return EFFECTS

    def odds(self, state: State, a: Fighter, b: Fighter) -> Mapping[tuple[str, str], Odds]:
        from tracker.systems.simulacres.tactics.odds import odds

        return odds(self.book, state, a, b)

    def tactics(self) -> Tactics:
        from tracker.systems.simulacres.tactics.autopilot import SimulacresTactics

        return SimulacresTactics(self)


Combat = Fight[Simulacres]
