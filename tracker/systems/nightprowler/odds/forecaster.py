"""Exact chances for two fighters, cached by what they depend on."""

from __future__ import annotations

from collections.abc import Hashable
from fractions import Fraction
from itertools import product

import msgspec

from tracker.engine.odds import Odds
from tracker.model.fighter import Data, Fighter
from tracker.model.state import State
from tracker.systems.nightprowler.odds.forecast import Forecast, Trial, mean
from tracker.systems.nightprowler.passe.contests import imposed
from tracker.systems.nightprowler.passe.options import options
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.rules.catalogue import Catalogue, Technique
from tracker.systems.nightprowler.rules.sheet import wound_malus

_MOST_CACHED = 20_000

Spends = tuple[tuple[str, int], ...]
"""What a fighter declares, by id and amount: `(("mordant", 1), ("repeat", 3))`."""


class Forecaster:
    def __init__(self, catalogue: Catalogue, settings: Data) -> None:
        self._catalogue, self._settings = catalogue, settings
        self._known: dict[Hashable, Forecast] = {}
        techniques = catalogue.techniques.values()
        self._early = {each.id for each in techniques if each.lands_first}
        effects = catalogue.effects.values()
        self._on_dice = {each.id for each in effects if each.modifier or each.attack_modifier}
        prices = (each.price(first) for each in techniques for first in (True, False))
        self._most_ca = max(price.get("ca", 0) for price in prices)
        # Only a GM's own rules let anything but a ranged weapon's option land before the close.
        self._any_may_land_early = settings["damage_lands"] == "at-once" or bool(
            self._early - {"tir-reflexe"}
        )

    def odds(self, state: State, a: Fighter, b: Fighter) -> dict[tuple[str, str], Odds]:
        scene = Scene(state, self._catalogue, self._settings)
        legal = ([e.id for e in options(scene, each) if not e.refusal] for each in (a, b))
        if {a.id, b.id} & {*scene.holds, *scene.holders} or a.busy or b.busy:
            return {}  # one of them picks nothing
        techniques = self._catalogue.techniques
        return {
            (his, theirs): summary(
                self.forecast(scene, a, b, his, theirs), (techniques[his], techniques[theirs])
            )
            for his, theirs in product(*legal)
        }

    def footing(self, scene: Scene, a: Fighter, b: Fighter) -> Hashable:
        """All that a forecast of these two depends on, and little more: a key for caches."""
        lead, most = a.tracks["ca"] - b.tracks["ca"], self._most_ca + 1
        exact = self._settings["precision_cost"] or self._any_may_land_early
        exact = exact or self._may_land_early(scene, a) or self._may_land_early(scene, b)
        return (
            scene.first_passe,
            scene.gap(a, b),
            scene.closed(a, b) and bool(scene.longer_by(a, b)),
            max(-most, min(most, lead)),
            self._profile(scene, a, b, exact),
            self._profile(scene, b, a, exact),
        )

    def forecast(
        self,
        scene: Scene,
        a: Fighter,
        b: Fighter,
        option_a: str | None,
        option_b: str | None,
        spends: tuple[Spends, Spends] = ((), ()),
    ) -> Forecast:
        """`scene` is from before the costs are paid. An option is None for one in a hold."""
        key = (scene.once(self.footing, a, b), option_a, option_b, spends)
        if (known := self._known.get(key)) is None:
            picks = {each.id: pick for each, pick in ((a, option_a), (b, option_b)) if pick}
            picks |= imposed(scene, picks)
            notes = {"ambushes": scene.ambushes} | _declared(a, b, spends[0])
            trial = Trial(scene, (a.id, b.id), picks, notes | _declared(b, a, spends[1]))
            if len(self._known) >= _MOST_CACHED:
                self._known.clear()
            known = self._known[key] = trial.play()
        return known

    def _may_land_early(self, scene: Scene, fighter: Fighter) -> bool:
        weapon = fighter.sheet["weapon"]
        options = (weapon["option_4"], weapon["option_5"], scene.school(fighter).option_6)
        return not self._early.isdisjoint(options)

    def _profile(self, scene: Scene, fighter: Fighter, other: Fighter, exact: bool) -> Hashable:
        return (
            msgspec.json.encode(fighter.sheet),
            fighter.target == other.id,
            scene.weapon(fighter, other).bare,
            scene.numbers(fighter, other),
            wound_malus(self._settings, fighter),
            tuple(each.id for each in fighter.effects if each.id in self._on_dice),
            tuple(each.value for each in fighter.modifiers),
            tuple(each.mod for each in fighter.effects if each.mod),
            fighter.id in scene.ambushes,
            fighter.id in scene.ambushed,
            exact and (*sorted(fighter.tracks.items()), fighter.full["sante"]),
        )


def summary(forecast: Forecast, picked: tuple[Technique, Technique]) -> Odds:
    hits, damage = [Fraction(), Fraction()], [Fraction(), Fraction()]
    for pair, chance in forecast.items():
        for index, deeds in enumerate(pair):
            if deeds.blows:
                hits[index] += chance
                damage[index] += chance * sum(map(mean, deeds.blows))
    works = (_works(forecast, index, each) for index, each in enumerate(picked))
    return Odds(hits[0], hits[1], damage[0], damage[1], *works)


def _works(forecast: Forecast, index: int, technique: Technique) -> Fraction | None:
    if technique.kind != "move" and (technique.deals != "nothing" or technique.second != "never"):
        return None
    branches = ((pair[index], chance) for pair, chance in forecast.items())
    return sum((p for e, p in branches if e.moved or e.effects or e.drained), Fraction())


def _declared(fighter: Fighter, other: Fighter, spends: Spends) -> Data:
    keys = {"parade": f"parade/{other.id}", "bluff": "manoeuvre", "ruse": "manoeuvre"}
    declared = {keys.get(key, key): {"id": key, "amount": amount} for key, amount in spends}
    return {f"spends/{fighter.id}": declared}
