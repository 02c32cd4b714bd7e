"""One fighter against one foe, as the first weighs it: a number for each pair of options."""

from operator import itemgetter

from tracker.engine.tactics import Temper
from tracker.model.fighter import Fighter
from tracker.systems.nightprowler.odds.staging import NO_SPENDS, Spends
from tracker.systems.nightprowler.passe.gains import refusals
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.passe.wins import BREAK_FREE_ECART, Blow, Started
from tracker.systems.nightprowler.rules.catalogue import Cost, Technique
from tracker.systems.nightprowler.rules.sheet import shortfall
from tracker.systems.nightprowler.tactics import worth
from tracker.systems.nightprowler.tactics.prospects import Footing, Prospect
from tracker.systems.nightprowler.tactics.worth import Life, Stakes, stakes

_TINY = 1e-6
_COUP_BAS, _TENAILLES = Started("coup-bas"), Started("tenailles")


class Matchup:
    """It keeps what it has read of the scene, and so serves for any scene that reads the same."""

    def __init__(
        self,
        scene: Scene,
        two: tuple[Fighter, Fighter],
        lives: tuple[Life, Life],
        footing: Footing,
        temper: Temper,
    ) -> None:
        self._scene, self._two, self._footing, self._temper = scene, two, footing, temper
        fighter, foe = two
        self.aims, self.aimed_at = fighter.target == foe.id, foe.target == fighter.id
        self.own = stakes(footing.arms.plain_blows[1], lives[0])
        self.theirs = stakes(footing.arms.plain_blows[0], lives[1])
        done, borne = footing.prospects("offensive", "offensive")
        self.dealt, self.taken = _damage(done, self.theirs), _damage(borne, self.own)
        """The plain blows that a Passe of Offensive against Offensive brings each way."""
        allies = 1 + (scene.allies_on(fighter, foe) > 0)
        self.hits = allies * sum([p for p, _ in done.blows]), sum([p for p, _ in borne.blows])
        """The hits that it brings each way, those of an ally included."""
        self.weight = 1.0
        """Of a blow taken, beside one dealt."""
        self.to_go = 0.0
        """How many Passes the fight should last after this one."""
        self.point = 0.0
        """What one point on a threshold is worth, for one Passe."""
        self.gain = "shift"
        """What to take from a won Mouvement."""
        self._thrift = 0.0
        self._move = self._their_move = self._approach = self._trick = self._idle = 0.0

    def tilt(self, others_deal: float, patient: bool) -> float:
        """The weight of a blow taken. Slowing a race does not win it, so a Passe is worth nothing
        if it goes as the rest of the fight would: the stronger attacks, and the weaker guards or
        attacks, whichever suits. `others_deal` is what the other foes land in a Passe."""
        temper, even = self._temper, self.theirs.to_fell / self.own.to_fell
        rate = self.dealt / (self.taken + others_deal + _TINY)
        if temper.dealt < temper.taken:  # one who fears for the skin is content to slow the race
            rate = even
        elif self.aimed_at and not others_deal and rate >= even:
            rate = min(rate, self._trade("offensive", "defensive"))
            rate = max(even, rate) if patient else rate
        elif self.aimed_at and not others_deal and patient:
            rate = max(rate, self._trade("defensive", "offensive"))
        return min(worth.MOST_TILT, max(1 / worth.MOST_TILT, rate)) / worth.BOLDNESS

    def look_ahead(self, weight: float, to_go: float, coup_bas: bool) -> None:
        """Price all that is not damage, now that the whole of the fighter's situation is known."""
        scene, (fighter, foe), temper = self._scene, self._two, self._temper
        self.weight, self.to_go = weight, to_go
        self._thrift = temper.thrift * min(1, weight)
        self.point = worth.MALUS * (1 + weight) / 2
        # Whoever is out of reach takes blows and gives none, until a Mouvement is won.
        kept_off = worth.REACH * self.taken * weight
        self._their_move = kept_off if self.aimed_at and self._footing.arms.shorter[1] else 0
        if not self.aims:
            return
        if coup_bas:
            self._trick = temper.taken * self.effect(_COUP_BAS, 1)
        if must_approach(scene, fighter, foe):
            self._approach = 2 * temper.dealt
        elif self._footing.arms.shorter[0] and temper.dealt:
            self._idle = worth.IDLING
        self.gain, gained = self._best_gain(kept_off)
        self._move = gained + self._shaken_off() + self._hold_prepared()

    def outcome(
        self,
        own: Technique | None,
        theirs: Technique | None,
        spends: tuple[Spends, Spends] = NO_SPENDS,
    ) -> float:
        """What the dice would bring the fighter. An option is None for one who picks nothing."""
        temper = self._temper
        done, borne = self._footing.prospects(
            own.id if own else None, theirs.id if theirs else None, spends
        )
        dealt, taken = _damage(done, self.theirs), _damage(borne, self.own) * self.weight
        if done.effects or done.drained:
            dealt += self._lasting(done, 1)
        if borne.effects or borne.drained:
            taken += self._lasting(borne, 0)
        if done.early and not borne.early:
            taken *= 1 - sum(chance * self.theirs.fells(blow) for chance, blow in done.blows)
        gain = temper.dealt * dealt - temper.taken * (taken + borne.moved * self._their_move)
        gain += done.moved * self._move
        if self._trick and done.trick:
            gain += max(0, self.trick_gain(done))
        if own and self._approach and (own.kind == "move" or own.metres):
            gain += self._approach
        if own and self._idle and own.kind == "defensive":
            gain -= self._idle
        if own and own.pay_on_second:
            gain -= done.second * self.price(own.price(self._scene.first_passe))
        return gain

    def prospect(self, own: Technique | None, theirs: Technique | None) -> Prospect:
        return self._footing.prospects(own.id if own else None, theirs.id if theirs else None)[0]

    def trick_gain(self, done: Prospect) -> float:
        """What declaring a Coup bas brings, less its price. The foe's is not guarded against,
        since that would only put it off."""
        price = self.price(self._scene.catalogue.spend_costs["coup-bas"])
        return done.trick * self._trick - price

    @property
    def moving_helps(self) -> bool:
        """Whether a Mouvement could gain anything, or dodge a shot."""
        return self._move > 0 or self._approach > 0 or self._trick > 0 or self._footing.arms.afar

    def price(self, cost: Cost, cs_owed: int = 0) -> float:
        """What paying this weighs with the fighter, on top of the CS that are already promised."""
        return self._thrift * self.own.price(cost, cs_owed) if cost else 0

    @property
    def foe_is_out_of_reach(self) -> bool:
        return self._footing.arms.shorter[1]

    @property
    def plain_blow(self) -> Blow:
        """What a won Offensive deals to the foe."""
        return self._footing.arms.plain_blows[0]

    def effect(self, started: Started, side: int) -> float:
        """What it costs the one that it is put on: side 0 is the fighter, and 1 the foe."""
        known, victim = self._scene.catalogue.effects[started.effect], (self.own, self.theirs)[side]
        passes = min(self.to_go, started.duration or known.duration or worth.LONGEST)
        boxes = 1 if side else self.weight
        malus = -known.modifier - worth.ON_ATTACKS_ONLY * known.attack_modifier
        each = malus * self.point
        each += boxes * max(known.sante, known.fatigue) / victim.size
        if known.id == "disarmed":
            each += worth.DISARMED * (self.taken * self.weight if side else self.dealt)
        if known.id == "held":
            return self._hold(side) * boxes
        return passes * (each + worth.TENAILLES * (known.id == "tenailles"))

    def _hold(self, side: int) -> float:
        """Each Passe of it takes 1 Fatigue and 1 CS, at no risk, and lets allies strike freely."""
        victim = (self.own, self.theirs)[side]
        passes = 1 / max(1 / worth.LONGEST, self._footing.breaks_free(side, BREAK_FREE_ECART))
        allied = side and self._scene.allies_on(*self._two) > 0
        each = 1 / victim.size + worth.HELPLESS * allied
        return min(victim.to_fell, passes * each + victim.price({"cs": 3}))

    def _lasting(self, by: Prospect, side: int) -> float:
        """The effects and the Cercle that a prospect costs this side."""
        total = by.drained * (self.theirs if side else self.own).drained
        for chance, started in by.effects:
            on = 1 - side if started.on_self else side
            if not self._two[on].has(started.effect):
                total += chance * self.effect(started, on) * (1 if on == side else -1)
        return total

    def _trade(self, own: str, theirs: str) -> float:
        done, borne = self._footing.prospects(own, theirs)
        return _damage(done, self.theirs) / (_damage(borne, self.own) + _TINY)

    def _best_gain(self, kept_off: float) -> tuple[str, float]:
        scene, (fighter, foe), temper = self._scene, self._two, self._temper
        if not temper.dealt:
            return "disengage", worth.ESCAPE * bool(scene.between(fighter, foe, "engaged"))
        legal = [gain for gain, why in refusals(scene, fighter, foe).items() if not why]
        if not legal:
            return "shift", 0
        wanted = {
            "close": temper.dealt * self._closing() if "close" in legal else 0,
            "reach": temper.taken * kept_off,
            "tenailles": 0 if foe.has("tenailles") else temper.dealt * self.effect(_TENAILLES, 1),
        }
        return max([("shift", 0.0), *((gain, wanted[gain]) for gain in legal)], key=itemgetter(1))

    def _closing(self) -> float:
        """The blows that would be taken while trying again, and at least one."""
        done, borne = self._footing.prospects("mouvement", "offensive")
        blows = _damage(borne, self.own) * self.weight / max(0.1, done.moved)
        return worth.BOLDNESS * max(1, blows * self._temper.taken / self._temper.dealt)

    def _shaken_off(self) -> float:
        """The effects that a won Mouvement would end."""
        known, effects = self._scene.catalogue.effects, self._two[0].effects
        ended = (e.id for e in effects if e.id in known and known[e.id].until_mouvement)
        return sum(self.effect(Started(each), 0) for each in ended) if effects else 0

    def _hold_prepared(self) -> float:
        """How much better than Offensive the Technique that a won Mouvement allows would be."""
        plain, best = self._scene.catalogue.techniques["offensive"], 0.0
        for technique in self._footing.arms.after_mouvement:
            if not shortfall(self._two[0].tracks, technique.cost):
                gain = self.outcome(technique, plain) - self.outcome(plain, plain)
                best = max(best, gain - self.price(technique.cost))
        return best


def must_approach(scene: Scene, fighter: Fighter, foe: Fighter) -> bool:
    return scene.gap(fighter, foe) > 0 and not scene.weapon(fighter).ranged


def may_trick(scene: Scene, fighter: Fighter, foe: Fighter) -> bool:
    if scene.tricked(fighter, foe) or scene.gap(fighter, foe) or foe.has("coup-bas"):
        return False
    return not shortfall(fighter.tracks, scene.catalogue.spend_costs["coup-bas"])


def _damage(by: Prospect, victim: Stakes) -> float:
    total = 0.0
    for chance, blow in by.blows:
        total += chance * victim[blow]
    return total
