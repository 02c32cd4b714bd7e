"""Every way that one Passe can go, by putting all the dice through the functions that play it."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.fighter import Data, Fighter
from tracker.systems.nightprowler.odds import damage
from tracker.systems.nightprowler.odds.staging import contests_between
from tracker.systems.nightprowler.odds.throws import tally
from tracker.systems.nightprowler.passe.comparison import D20, Reading
from tracker.systems.nightprowler.passe.contests import Contest, Passe
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.passe.thresholds import stance
from tracker.systems.nightprowler.passe.wins import Blow, Earned, blow, earned
from tracker.systems.nightprowler.rules.sheet import broken, wound_level


class Deeds(Struct, frozen=True, cache_hash=True):
    """What one fighter does to the other in one Passe."""

    blows: tuple[Blow, ...] = ()
    """Those that are still to land."""
    landed: tuple[tuple[tuple[str, ...], int, Fraction], ...] = ()
    """For each that has: its tracks, the least that it deals in this branch, and its mean there."""
    worked: bool = False
    """Something other than damage came of it: an effect, a won Mouvement, a Cercle drained."""
    second: bool = False
    """A second attack is due."""

    @property
    def hit(self) -> bool:
        return bool(self.blows or self.landed)

    @property
    def mean_damage(self) -> Fraction:
        means = (*map(damage.mean, self.blows), *(mean for _, _, mean in self.landed))
        return sum(means, Fraction())


Both = tuple[Deeds, Deeds]
Forecast = dict[Both, Fraction]
"""Each way that the Passe can go for the two, with its chance."""

_NOTHING_YET = (Deeds(), Deeds())


class Trial:
    """One Passe between two fighters, in the order of the real steps, for every die at once."""

    def __init__(
        self, scene: Scene, ids: tuple[str, str], picks: dict[str, str], notes: Data
    ) -> None:
        self._scene, self._ids = scene, ids
        self._picks, self._notes = picks, notes
        self._reading = Reading.of(scene.settings)

    def play(self) -> Forecast:
        paid = self._passe(_NOTHING_YET)
        contests = contests_between(paid, self._ids)
        early = [each for each in contests if paid.lands_first(each)]
        forecast = self._after(paid, early or contests, _NOTHING_YET, Fraction(1))
        if early:
            forecast = self._then(self._landed(forecast), self._later)
        if not any(first.second or other.second for first, other in forecast):
            return forecast
        at_once = self._scene.settings["damage_lands"] == "at-once"
        return self._then(self._landed(forecast) if at_once else forecast, self._seconds)

    def _then(
        self, forecast: Forecast, contests: Callable[[Passe, Both], list[Contest]]
    ) -> Forecast:
        branches: list[tuple[Both, Fraction]] = []
        for deeds, chance in forecast.items():
            passe = self._passe(deeds)
            branches += self._after(passe, contests(passe, deeds), deeds, chance).items()
        return _merged(branches)

    def _later(self, passe: Passe, deeds: Both) -> list[Contest]:
        return [each for each in contests_between(passe, self._ids) if not passe.lands_first(each)]

    def _seconds(self, passe: Passe, deeds: Both) -> list[Contest]:
        a, b = (passe.scene.fighters[each] for each in self._ids)
        attacks = ((a, b, deeds[0]), (b, a, deeds[1])) if a.fighting and b.fighting else ()
        return [passe.second_attack(one, other) for one, other, own in attacks if own.second]

    def _landed(self, forecast: Forecast) -> Forecast:
        a, b = self._ids
        return _merged(
            ((first, other), chance * p * q)
            for deeds, chance in forecast.items()
            for (first, p), (other, q) in product(self._land(deeds[0], b), self._land(deeds[1], a))
        )

    def _land(self, deeds: Deeds, victim_id: str) -> Iterator[tuple[Deeds, Fraction]]:
        """Amounts that leave the victim in the same condition share a branch, however many."""
        if not deeds.blows:
            yield deeds, Fraction(1)
            return
        struck, low = deeds.blows[0], 0

        def with_it(amount: int, mean: Fraction) -> Deeds:
            landed = (*deeds.landed, (struck.tracks, amount, mean))
            return replace(deeds, blows=deeds.blows[1:], landed=landed)

        def condition(amount: int) -> tuple[bool, int]:
            """It never goes down as the amount goes up."""
            victim = self._fighter(victim_id, with_it(amount, Fraction()))
            return not victim.fighting, wound_level(self._scene.settings, victim)

        amounts = range(damage.most(struck) + 1)
        while low in amounts:
            high = bisect_right(amounts, condition(low), low, key=condition)
            (p, under), (q, over) = damage.below(struck, low), damage.below(struck, high)
            if q > p:
                for each, chance in self._land(with_it(low, (over - under) / (q - p)), victim_id):
                    yield each, chance * (q - p)
            low = high

    def _fighter(self, fighter_id: str, suffered: Deeds) -> Fighter:
        """With the option paid for, and the blows that have landed."""
        scene, fighter = self._scene, self._scene.fighters[fighter_id]
        technique = scene.catalogue.techniques.get(self._picks.get(fighter_id, ""))
        due = technique and not technique.pay_on_second and technique.price(scene.first_passe)
        lost = Counter(due or {})
        for tracks, amount, _ in suffered.landed:
            lost.update(dict.fromkeys(tracks, amount))
        fighter = replace(
            fighter, tracks={k: max(0, n - lost[k]) for k, n in fighter.tracks.items()}
        )
        hurt = any(amount for _, amount, _ in suffered.landed)
        return (
            replace(fighter, status="down") if hurt and broken(scene.settings, fighter) else fighter
        )

    def _passe(self, deeds: Both) -> Passe:
        suffered = zip(self._ids, deeds[::-1], strict=True)
        changed = {each: self._fighter(each, blows) for each, blows in suffered}
        return Passe(self._scene.supposing(changed), self._picks, self._notes)

    def _after(
        self, passe: Passe, contests: Sequence[Contest], deeds: Both, chance: Fraction
    ) -> Forecast:
        """Between two fighters, no die serves in two contests: they are independent."""
        forecast = {deeds: chance}
        for contest in contests:
            forecast = _merged(
                ((_joined(before[0], more[0]), _joined(before[1], more[1])), p * q)
                for more, q in self._outcomes(passe, contest).items()
                for before, p in forecast.items()
            )
        return forecast

    def _outcomes(self, passe: Passe, contest: Contest) -> Forecast:
        rollers = contest.rollers
        stances = tuple(stance(passe, contest, *each)[0] for each in rollers)
        ways: dict[tuple[Earned, ...], int] = defaultdict(int)
        for (winner, ecart, both), count in tally(self._reading, stances).items():
            gains = (
                earned(passe, contest, *each, ecart if n == winner else None, both or n == winner)
                for n, each in enumerate(rollers)
            )
            ways[tuple(gains)] += count
        outcomes = []
        for gained, count in ways.items():
            deeds = {
                one.id: _deeds(passe, one, other, own)
                for (one, other), own in zip(rollers, gained, strict=True)
            }
            a, b = (deeds.get(each, Deeds()) for each in self._ids)
            outcomes.append(((a, b), Fraction(count, D20 ** len(rollers))))
        return _merged(outcomes)


def _deeds(passe: Passe, fighter: Fighter, other: Fighter, gained: Earned) -> Deeds:
    blows = (blow(passe, fighter, other, gained.hit)[0],) if gained.hit else ()
    worked = bool(gained.effects) or gained.moved or gained.drain
    return Deeds(blows, (), worked, gained.second)


def _joined(a: Deeds, b: Deeds) -> Deeds:
    return Deeds(a.blows + b.blows, a.landed + b.landed, a.worked or b.worked, a.second or b.second)


def _merged(branches: Iterable[tuple[Both, Fraction]]) -> Forecast:
    forecast: Forecast = {}
    for deeds, chance in branches:
        forecast[deeds] = forecast[deeds] + chance if deeds in forecast else chance
    return forecast
