"""One fighter against one foe, as the first weighs it: a number for each pair of options."""

from collections.abc import Hashable
from math import sqrt
from operator import itemgetter

from tracker.engine.tactics import Temper
from tracker.model.fighter import Fighter
from tracker.systems.nightprowler.odds.forecaster import Forecaster, Spends
from tracker.systems.nightprowler.passe.gains import refusals
from tracker.systems.nightprowler.passe.scene import Scene, in_order
from tracker.systems.nightprowler.rules.catalogue import Technique
from tracker.systems.nightprowler.rules.sheet import VITALS
from tracker.systems.nightprowler.tactics import worth
from tracker.systems.nightprowler.tactics.worth import Prospect, Stakes, prospect, spare_cs

Prospects = dict[Hashable, tuple[Prospect, Prospect]]
"""For one footing, by the two options and the spends."""
_NO_SPENDS: tuple[Spends, Spends] = ((), ())
_MOST_FOOTINGS = 2_000
_TINY = 1e-6
_LIFE = itemgetter(*VITALS)


class Foresight:
    """The prospects that are already worked out. They depend on their keys alone."""

    def __init__(self, forecaster: Forecaster) -> None:
        self.forecaster = forecaster
        self._known: dict[Hashable, Prospects] = {}

    def at(self, footing: Hashable) -> Prospects:
        if len(self._known) >= _MOST_FOOTINGS:
            self._known = {}
        return self._known.setdefault(footing, {})

    def footing(self, scene: Scene, fighter: Fighter, foe: Fighter) -> Hashable:
        """Both of them read the same forecasts, which halves the work."""
        return scene.once(self.forecaster.footing, *in_order(fighter, foe))

    def position(self, scene: Scene, fighter: Fighter, foe: Fighter) -> Hashable:
        """All that a Matchup of these two reads, as a key for a cache."""
        return (
            self.footing(scene, fighter, foe),
            foe.id < fighter.id,
            scene.exchange < worth.PATIENCE,
            scene.closed(fighter, foe),
            scene.between(fighter, foe, "engaged"),
            scene.tricked(fighter, foe),
            scene.allies_on(fighter, foe) > 0,
            scene.once(_condition, fighter),
            scene.once(_condition, foe),
        )


class Matchup:
    def __init__(
        self, foresight: Foresight, scene: Scene, fighter: Fighter, foe: Fighter, temper: Temper
    ) -> None:
        self._forecaster, self._scene, self._temper = foresight.forecaster, scene, temper
        self.foe = foe
        self.own, self.theirs = Stakes(scene, fighter), Stakes(scene, foe)
        self._pair = in_order(fighter, foe)
        self._flipped = self._pair[0] is foe
        self._known = foresight.at(foresight.footing(scene, fighter, foe))

        aims, aimed_at = fighter.target == foe.id, foe.target == fighter.id
        # One who cares more for his skin than for the win is content to slow a lost race.
        racing = aims and aimed_at and temper.dealt >= temper.taken
        tilt = self._tilt(scene.exchange < worth.PATIENCE) if racing else 1
        self.own.weigh(1 / tilt)
        self.theirs.weigh(tilt * worth.BOLDNESS)

        reach = worth.REACH * self.own.harm(self._prospects("offensive", "offensive")[1])
        self._their_move = reach * scene.out_of_reach(foe, fighter)
        self._trick = self._approach = self._move = 0.0
        self.gain = "shift"
        """What he would take from a won Mouvement."""
        if aims:
            self._trick = self.theirs.effect("coup-bas") if _may_trick(scene, fighter, foe) else 0
            self._approach = worth.CLOSING * temper.dealt * must_approach(scene, fighter, foe)
            self.gain, gained = _best_gain(scene, fighter, foe, temper, reach)
            self._move = gained + self.own.shaken_off()

    def outcome(
        self,
        his: Technique | None,
        theirs: Technique | None,
        spends: tuple[Spends, Spends] = _NO_SPENDS,
    ) -> float:
        """What the dice would bring him. An option is None for one who picks nothing."""
        temper = self._temper
        done, borne = self._prospects(
            his.id if his else None, theirs.id if theirs else None, spends
        )
        taken = self.own.harm(borne) + borne.moved * self._their_move
        gain = temper.dealt * self.theirs.harm(done) - temper.taken * taken
        if his and his.kind != "attack":
            gain += temper.taken * done.won * self._trick + done.moved * self._move
            gain += self._approach * (his.kind == "move")
        if his and his.pay_on_second:
            price = self.own.price(his.price(self._scene.first_passe))
            gain -= done.second * temper.thrift * price
        return gain

    def _tilt(self, patient: bool) -> float:
        """Looking past this Passe. Slowing a race does not win it, so a blow is weighed against
        what the rest of the fight would trade for it: the stronger attacks, the weaker guards or
        attacks as suits him, and that exchange is worth nothing to either."""

        def trade(his: str, theirs: str) -> float:
            done, borne = self._prospects(his, theirs)
            return self.theirs.harm(done) / (self.own.harm(borne) + _TINY)

        rate = trade("offensive", "offensive")
        if rate >= 1:
            rate = min(rate, trade("offensive", "defensive"))
            rate = max(1, rate) if patient else rate
        else:
            rate = max(rate, trade("defensive", "offensive"))
        return min(worth.MOST_TILT, max(1 / worth.MOST_TILT, 1 / sqrt(rate + _TINY)))

    def _prospects(
        self, his: str | None, theirs: str | None, spends: tuple[Spends, Spends] = _NO_SPENDS
    ) -> tuple[Prospect, Prospect]:
        key = (theirs, his, (spends[1], spends[0])) if self._flipped else (his, theirs, spends)
        if (both := self._known.get(key)) is None:
            a, b = self._pair
            forecast = self._forecaster.forecast(self._scene, a, b, *key)
            both = self._known[key] = prospect(forecast, 0), prospect(forecast, 1)
        return (both[1], both[0]) if self._flipped else both


def must_approach(scene: Scene, fighter: Fighter, foe: Fighter) -> bool:
    return scene.gap(fighter, foe) > 0 and not scene.weapon(fighter).ranged


def _best_gain(
    scene: Scene, fighter: Fighter, foe: Fighter, temper: Temper, reach: float
) -> tuple[str, float]:
    if not temper.dealt:
        return "disengage", worth.ESCAPE * bool(scene.between(fighter, foe, "engaged"))
    wanted = {
        "close": worth.CLOSING * temper.dealt,
        "reach": reach * temper.taken,
        "tenailles": worth.EFFECTS["tenailles"] * temper.dealt * (not foe.has("tenailles")),
    }
    legal = [(gain, wanted[gain]) for gain, why in refusals(scene, fighter, foe).items() if not why]
    return max([("shift", 0.0), *legal], key=itemgetter(1))


def _may_trick(scene: Scene, fighter: Fighter, foe: Fighter) -> bool:
    """A coup bas costs nothing and spares him blows, so he tries it while he can. He does not
    guard against the foe's, which would only put it off."""
    return not (scene.tricked(fighter, foe) or scene.gap(fighter, foe) or foe.has("coup-bas"))


def _condition(scene: Scene, fighter: Fighter) -> Hashable:
    """All that his Stakes read."""
    effects = [each.id for each in fighter.effects]
    return *_LIFE(fighter.tracks), spare_cs(scene.settings, fighter), *effects
