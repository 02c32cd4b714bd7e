"""One fighter against one foe, as the first weighs it: a number for each pair of options."""

from collections.abc import Hashable
from math import sqrt

from tracker.engine.tactics import Temper
from tracker.model.fighter import Fighter
from tracker.model.state import State
from tracker.systems.nightprowler import worth
from tracker.systems.nightprowler.catalogue import Technique
from tracker.systems.nightprowler.gains import gains
from tracker.systems.nightprowler.odds import Forecaster, Spends
from tracker.systems.nightprowler.scene import Scene
from tracker.systems.nightprowler.worth import Prospect, Stakes, prospect

Prospects = dict[Hashable, tuple[Prospect, Prospect]]
"""For one footing, by the two options and the spends."""
_NO_SPENDS: tuple[Spends, Spends] = ((), ())
_MOST_FOOTINGS = 2_000


class Foresight:
    """The prospects that are already worked out. They depend on their keys alone."""

    def __init__(self, forecaster: Forecaster) -> None:
        self.forecaster = forecaster
        self._known: dict[Hashable, Prospects] = {}

    def at(self, footing: Hashable) -> Prospects:
        if len(self._known) >= _MOST_FOOTINGS:
            self._known = {}
        return self._known.setdefault(footing, {})


class Matchup:
    def __init__(
        self,
        foresight: Foresight,
        state: State,
        scene: Scene,
        fighter: Fighter,
        foe: Fighter,
        temper: Temper,
    ) -> None:
        self._forecaster, self._state, self._temper = foresight.forecaster, state, temper
        self._first_passe = scene.first_passe
        self.foe = foe
        self.own, self.theirs = Stakes(scene, fighter), Stakes(scene, foe)
        # Both of them read the same forecasts, which halves the work.
        self._flipped = foe.id < fighter.id
        self._pair = (foe, fighter) if self._flipped else (fighter, foe)
        self._footing = self._forecaster.footing(scene, *self._pair)
        self._known = foresight.at(self._footing)
        self._trick = _trick(scene, fighter, foe, self.theirs)
        self._their_trick = _trick(scene, foe, fighter, self.own)
        self._approach = self._move = self._their_move = 0.0
        if fighter.target == foe.id:
            self._approach = worth.CLOSING * temper.dealt * must_approach(scene, fighter, foe)
            self._move = best_gain(scene, fighter, foe, temper)[1] + self.own.shaken_off()
        if foe.target == fighter.id:
            self._their_move = worth.REACH * scene.out_of_reach(foe, fighter)
        mutual = fighter.target == foe.id and foe.target == fighter.id
        tilt = self._tilt() if mutual and temper.dealt >= temper.taken else 1
        self.own.weight, self.theirs.weight = 1 / tilt, tilt * worth.BOLDNESS

    def outcome(
        self,
        his: Technique | None,
        theirs: Technique | None,
        spends: tuple[Spends, Spends] = _NO_SPENDS,
    ) -> float:
        """What the dice would bring him. An option is None for one who picks nothing."""
        done, borne = self._prospects(
            his.id if his else None, theirs.id if theirs else None, spends
        )
        dealt, taken, moves = self.theirs.harm(done), self.own.harm(borne), 0.0
        if his and his.kind != "attack":
            dealt += done.won * self._trick
            moves = done.moved * self._move + self._approach * (his.kind == "move")
        if theirs and theirs.kind != "attack":
            taken += borne.won * self._their_trick + borne.moved * self._their_move
        if his and his.pay_on_second:
            moves -= (
                done.second * self._temper.thrift * self.own.price(his.price(self._first_passe))
            )
        return self._temper.dealt * dealt - self._temper.taken * taken + moves

    def _tilt(self) -> float:
        """Looking past this Passe. Slowing a race does not win it, so a blow is weighed against
        what the rest of the fight would trade for it: the stronger attacks, the weaker guards or
        attacks as suits him, and that exchange is worth nothing to either."""

        def trade(his: str, theirs: str) -> float:
            done, borne = self._prospects(his, theirs, _NO_SPENDS)
            return (self.theirs.damage(done) + 1e-6) / (self.own.damage(borne) + 1e-6)

        rate = trade("offensive", "offensive")
        if rate >= 1:
            rate = min(rate, trade("offensive", "defensive"))
        else:
            rate = max(rate, trade("defensive", "offensive"))
        return min(worth.MOST_TILT, max(1 / worth.MOST_TILT, 1 / sqrt(rate)))

    def _prospects(
        self, his: str | None, theirs: str | None, spends: tuple[Spends, Spends]
    ) -> tuple[Prospect, Prospect]:
        key = (theirs, his, (spends[1], spends[0])) if self._flipped else (his, theirs, spends)
        if (both := self._known.get(key)) is None:
            forecast = self._forecaster.forecast(
                self._state, *self._pair, *key, footing=self._footing
            )
            both = self._known[key] = prospect(forecast, 0), prospect(forecast, 1)
        return (both[1], both[0]) if self._flipped else both


def must_approach(scene: Scene, fighter: Fighter, foe: Fighter) -> bool:
    return scene.gap(fighter, foe) > 0 and not scene.weapon(fighter).ranged


def best_gain(scene: Scene, fighter: Fighter, foe: Fighter, temper: Temper) -> tuple[str, float]:
    """What he would take from a won Mouvement, and its worth."""
    if not temper.dealt:
        return "disengage", worth.ESCAPE * bool(scene.between(fighter, foe, "engaged"))
    wanted = {
        "close": worth.CLOSING * temper.dealt,
        "reach": worth.REACH * temper.taken,
        "tenailles": worth.EFFECTS["tenailles"] * temper.dealt * (not foe.has("tenailles")),
    }
    legal = [each.id for each in gains(scene, fighter, foe) if not each.refusal]
    worths = [("shift", 0.0), *((each, wanted[each]) for each in legal if each in wanted)]
    return max(worths, key=lambda each: each[1])


def _trick(scene: Scene, fighter: Fighter, victim: Fighter, stakes: Stakes) -> float:
    """A coup bas costs nothing, so each of them is counted on to try it while he can."""
    if fighter.target != victim.id or scene.gap(fighter, victim) or scene.tricked(fighter, victim):
        return 0
    return 0 if victim.has("coup-bas") else stakes.effect("coup-bas")
