"""Solomon Kane, Olivier Legrand's game after Robert E. Howard."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from tracker.engine.display import Card, Track
from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.engine.trials import Trials
from tracker.model.fighter import Data, Fighter
from tracker.model.questions import Choice
from tracker.model.state import State
from tracker.model.text import Msg, msg
from tracker.reading.fields import Field
from tracker.reading.section import Section
from tracker.systems.solomon_kane import (
    assaut,
    boarding,
    cards,
    fatigue,
    fortunes,
    fury,
    options,
    ordeals,
    rulings,
    sheet,
    wounds,
)
from tracker.systems.solomon_kane.commands import COMMANDS
from tracker.systems.solomon_kane.names import (
    AGREEING_EFFECTS,
    EFFECTS,
    OPTIONS,
    SHIP_TRAITS,
    TRAITS,
)
from tracker.systems.solomon_kane.settings import ADDED_RULES, SETTINGS
from tracker.systems.solomon_kane.trait_tests import TraitTests

if TYPE_CHECKING:
    from tracker.engine.explainer import Explainer
    from tracker.engine.odds import Odds
    from tracker.engine.tactics import Tactics


class SolomonKane(Game):
    id = "solomon-kane"
    title = "Solomon Kane"
    exchange_name = msg("Assaut")
    initiative_title = msg("Order of action")
    secret_picks = False
    tracks = {
        "endurance": Track(TRAITS["endurance"], vital=True),
        "destin": Track(msg("Destin")),
        "blessures": Track(msg("Wounds"), counts_up=True),
        **{key: Track(label, vital=key == "resistance") for key, label in SHIP_TRAITS.items()},
    }
    setting_fields = SETTINGS
    sheet_effects = {"surprised": "surprise_assauts"}
    agreeing_effects = AGREEING_EFFECTS
    commands = COMMANDS
    steps = {
        "offer-fortunes": fortunes.offer_fortunes,
        "turn": assaut.turn,
        "break-free": assaut.break_free,
        "attack": assaut.attack,
        "haunt": assaut.haunt,
        "defend": assaut.defend,
        "grip": assaut.grip,
        "mortal-wound": wounds.mortal_wound,
        "wound": wounds.wound,
        "hull": wounds.hull,
        "weigh": ordeals.weigh,
        "fire": ordeals.fire,
        "trial": ordeals.undergo,
        "hold-breath": ordeals.hold_breath,
        "battle": ordeals.battle,
        "grapple": boarding.grapple,
        "evade": boarding.evade,
        "crew": boarding.crew,
        "strike-colours": boarding.surrender,
    }

    def __init__(self, rules: Data) -> None:
        super().__init__(rules)
        if saved := rules.get("settings"):
            self.settings |= {key: False for key in ADDED_RULES if key not in saved}

    def fields(self) -> Sequence[Field]:
        return sheet.FIELDS

    def read_fighter(self, section: Section) -> tuple[Data, dict[str, int]]:
        return sheet.read_fighter(section, self.settings)

    def options(self, state: State, fighter: Fighter) -> Sequence[Choice]:
        return options.options(self.settings, state, fighter)

    def sits_out(self, state: State, fighter: Fighter) -> Msg | None:
        return options.sits_out(fighter)

    def default_pick(self, state: State, fighter: Fighter) -> str | None:
        """A stunned fighter will miss the action, so nobody needs to choose it."""
        if not fighter.has("sonne"):
            return None
        legal = [each.id for each in self.options(state, fighter) if not each.refusal]
        return "attendre" if "attendre" in legal else legal[0]

    def begin(self, fight: Combat) -> None:
        assaut.begin(fight)

    def affected(self, fight: Combat, fighter: Fighter, effect_id: str) -> None:
        if effect_id == "fureur":
            fury.unleash(fight, fighter)
        elif effect_id == "terreur":
            fury.freeze(fight, fighter)
        elif effect_id == "aborde" and self.settings["boarding"]:
            boarding.tie_to_target(fight, fighter)
        elif effect_id == "fatigue" and self.settings["failed_effort_tires"]:
            fatigue.give_malus(fight, fighter)

    def left(self, fight: Combat, fighter: Fighter) -> None:
        assaut.let_go(fight, fighter)

    def trials(self) -> Trials:
        return TraitTests(self)

    def ambush(
        self, fight: Combat, ambushers: Sequence[Fighter], surprised: Sequence[Fighter]
    ) -> None:
        for fighter in surprised if self.settings["surprise_assauts"] else ():
            fight.affect(fighter, "surprised", self.settings["surprise_assauts"])
            fury.freeze(fight, fighter)

    def settle(self, fight: Combat, fighter: Fighter, track: str, before: int) -> None:
        rulings.settle(fight, fighter, track, before)

    def harm(self, fight: Combat, fighter: Fighter, amount: int) -> None:
        rulings.harm(fight, fighter, amount)

    def rest(self, fight: Combat, fighter: Fighter) -> None:
        super().rest(fight, fighter)
        for effect in ("entrave", "sonne", "terreur", "fureur", "fatigue"):
            fight.clear(fighter, effect)

    def lasting_effects(self, fighter: Fighter) -> Collection[str]:
        return ("fatigue", "seduit")

    def health(self, fighter: Fighter) -> tuple[int, int]:
        left, full = super().health(fighter)
        # A mortal wound takes no Endurance, but a chart should not show the dead unhurt.
        return 0 if fighter.status == "dead" else left, full

    def cards(self, state: State) -> Mapping[str, Card]:
        return cards.cards(self, state)

    def explainer(self) -> Explainer[Any]:
        from tracker.systems.solomon_kane.explainer import SolomonKaneExplainer

        return SolomonKaneExplainer(self)

    def option_name(self, option_id: str) -> Msg:
        return OPTIONS[option_id]

    def effects(self) -> Mapping[str, Msg]:
        return EFFECTS

    def odds(self, state: State, a: Fighter, b: Fighter) -> Mapping[tuple[str, str], Odds]:
        from tracker.systems.solomon_kane.odds import odds  # playing never needs fractions

        return odds(self.settings, state, a, b)

    def tactics(self) -> Tactics:
        from tracker.systems.solomon_kane.tactics import SolomonKaneTactics

        return SolomonKaneTactics(self)


Combat = Fight[SolomonKane]
