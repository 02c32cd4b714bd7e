"""SimulacreS, with the Règles de Campagne.

Simulacres™ is a registered trademark of Pierre Rosenthal, who holds the copyright.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from tracker.engine.display import Card, Track
from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.model import limits
from tracker.model.fighter import Data, Fighter
from tracker.model.questions import Choice
from tracker.model.state import State
from tracker.model.text import Msg, msg
from tracker.reading.fields import Field
from tracker.reading.section import Section
from tracker.systems.simulacres import blows, cards, offers, options, passe, rulings, sheet, wounds
from tracker.systems.simulacres.commands import COMMANDS
from tracker.systems.simulacres.names import EFFECTS, OPTIONS, POINTS, ZONES
from tracker.systems.simulacres.settings import LOCATION_DICE, SETTINGS

if TYPE_CHECKING:
    from tracker.engine.explainer import Explainer
    from tracker.engine.odds import Odds
    from tracker.engine.tactics import Tactics


class Simulacres(Game):
    id = "simulacres"
    title = "SimulacreS"
    exchange_name = msg("Passe")
    initiative_title = msg("All at once")
    secret_picks = False
    tracks = {
        "pv": Track(POINTS["pv"], vital=True),
        **{zone: Track(label, vital=True, floor=None) for zone, label in ZONES.items()},
        "ps": Track(POINTS["ps"], vital=True),
        "ep": Track(POINTS["ep"], vital=True),
    }
    setting_fields = SETTINGS
    sheet_effects = {"surprised": "surprise_passes"}
    commands = COMMANDS
    steps = {
        "offer": offers.offer,
        "engage": passe.engage,
        "prepare": offers.prepare,
        "test": passe.combat_test,
        "compare": passe.compare,
        "strike": blows.strike,
        "land": wounds.land,
        "close": wounds.close,
        "shock": wounds.shock,
        "trial": rulings.trial,
    }

    @classmethod
    def read_rules(cls, layers: Sequence[Section]) -> Data:
        rules = super().read_rules(layers)
        for key in LOCATION_DICE:
            if not 1 <= len(rules["settings"][key]) <= limits.DIE_SIDES:
                layer = next(each for each in reversed(layers) if key in each.child("rules"))
                cause = msg("a die has from 1 to {most} sides", most=limits.DIE_SIDES)
                layer.child("rules").fault(key, cause)
        return rules

    def fields(self) -> Sequence[Field]:
        return sheet.fields(self.settings)

    def read_fighter(self, section: Section) -> tuple[Data, dict[str, int]]:
        return sheet.read_fighter(section, self.settings)

    def options(self, state: State, fighter: Fighter) -> Sequence[Choice]:
        return options.options(fighter)

    def begin(self, fight: Combat) -> None:
        passe.begin(fight)

    def settle(self, fight: Combat, fighter: Fighter, track: str, before: int) -> None:
        rulings.settle(fight, fighter, track, before)

    def harm(self, fight: Combat, fighter: Fighter, amount: int) -> None:
        rulings.harm(fight, fighter, amount)

    def rest(self, fight: Combat, fighter: Fighter) -> None:
        rulings.rest(fight, fighter)

    def health(self, fighter: Fighter) -> tuple[int, int]:
        return wounds.health(fighter)

    def cards(self, state: State) -> Mapping[str, Card]:
        return cards.cards(self.settings, state)

    def explainer(self) -> Explainer[Any]:
        from tracker.systems.simulacres.explainer import SimulacresExplainer

        return SimulacresExplainer(self)

    def option_name(self, option_id: str) -> Msg:
        return OPTIONS[option_id]

    def effects(self) -> Mapping[str, Msg]:
        return EFFECTS

    def odds(self, state: State, a: Fighter, b: Fighter) -> Mapping[tuple[str, str], Odds]:
        from tracker.systems.simulacres.odds import odds  # playing never needs fractions

        return odds(self.settings, state, a, b)

    def tactics(self) -> Tactics:
        from tracker.systems.simulacres.tactics import SimulacresTactics

        return SimulacresTactics(self)


Combat = Fight[Simulacres]
