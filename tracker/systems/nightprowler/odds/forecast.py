"""Every way that one Passe can go, by putting all the dice through the functions that play it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.dice import Dice
from tracker.model.fighter import Data
from tracker.systems.nightprowler.passe.comparison import D20, Reading, Stance, compare, unopposed
from tracker.systems.nightprowler.passe.contests import Contest, Passe
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.passe.thresholds import stance
from tracker.systems.nightprowler.passe.wins import NOTHING, Blow, Earned, Started, blow, earned
from tracker.systems.nightprowler.rules.sheet import broken

_FACES = range(1, D20 + 1)


class Deeds(Struct, frozen=True, cache_hash=True):
    """What one fighter does to the other in one Passe."""

    won: bool = False
    blows: tuple[Blow, ...] = ()
    effects: tuple[Started, ...] = ()
    moved: bool = False
    """He won a Mouvement, which closes the Allonge if he was out of reach."""
    drained: bool = False
    second: bool = False
    """He made a second attack."""


Forecast = dict[tuple[Deeds, Deeds], Fraction]
"""Each way that the Passe can go for the two, with its chance."""


_NOTHING_YET = (Deeds(), Deeds())
_CERTAIN = Fraction(1)


class Trial:
    """One Passe between two fighters, in the order of the real steps, for every die at once."""

    def __init__(
        self, scene: Scene, ids: tuple[str, str], picks: dict[str, str], notes: Data
    ) -> None:
        self._scene, self._ids = scene, ids
        self._picks, self._notes = picks, notes
        self._reading = Reading.of(scene.settings)
        self._paid = self._passe(_NOTHING_YET)

    def play(self) -> Forecast:
        contests = self._contests(self._paid)
        early = [each for each in contests if self._paid.lands_first(each)]
        forecast = self._after(self._paid, early or contests, _NOTHING_YET, _CERTAIN)
        if early:
            forecast = _merged(
                each
                for passe, deeds, chance in self._branches(forecast, landed=True)
                for each in self._after(passe, self._later(passe), deeds, chance).items()
            )
        landed = bool(early) or self._scene.settings["damage_lands"] == "at-once"
        if not landed and not any(his.second or theirs.second for his, theirs in forecast):
            return forecast
        return _merged(
            each
            for passe, deeds, chance in self._branches(forecast, landed)
            for each in self._after(passe, self._seconds(passe, deeds), deeds, chance).items()
        )

    def _contests(self, passe: Passe) -> list[Contest]:
        two = [each for each in passe.scene.fighting if each.id in self._ids]
        return [
            each
            for each in passe.contests(two)
            if each.kind != "struggle" and each.a.id in self._ids and each.b.id in self._ids
        ]

    def _later(self, passe: Passe) -> list[Contest]:
        return [each for each in self._contests(passe) if not passe.lands_first(each)]

    def _seconds(self, passe: Passe, deeds: tuple[Deeds, Deeds]) -> list[Contest]:
        a, b = (passe.scene.fighters[each] for each in self._ids)
        attacks = ((a, b, deeds[0]), (b, a, deeds[1])) if a.fighting and b.fighting else ()
        return [passe.second_attack(one, other) for one, other, his in attacks if his.second]

    def _branches(
        self, forecast: Forecast, landed: bool
    ) -> Iterator[tuple[Passe, tuple[Deeds, Deeds], Fraction]]:
        """Damage that has `landed` changes what follows, so each amount is its own branch."""
        for (his, theirs), chance in forecast.items():
            if not landed:
                yield self._paid, (his, theirs), chance
                continue
            for (a, p), (b, q) in product(_rolled(his), _rolled(theirs)):
                yield self._passe((a, b)), (a, b), chance * p * q

    def _passe(self, deeds: tuple[Deeds, Deeds]) -> Passe:
        """With the options paid for, and these blows landed."""
        scene, changed = self._scene, {}
        for fighter_id, suffered in zip(self._ids, deeds[::-1], strict=True):
            fighter = scene.fighters[fighter_id]
            technique = scene.catalogue.techniques.get(self._picks.get(fighter_id, ""))
            due = technique and not technique.pay_on_second and technique.price(scene.first_passe)
            if not (due or suffered.blows):
                continue
            lost = Counter(due or {})
            for each in suffered.blows:
                lost.update(dict.fromkeys(each.tracks, each.damage(0)))
            tracks = {key: max(0, left - lost[key]) for key, left in fighter.tracks.items()}
            fighter = replace(fighter, tracks=tracks)
            felled = any(each.damage(0) for each in suffered.blows) and broken(
                scene.settings, fighter
            )
            changed[fighter_id] = replace(fighter, status="down") if felled else fighter
        return Passe(scene.supposing(changed), self._picks, self._notes)

    def _after(
        self,
        passe: Passe,
        contests: Sequence[Contest],
        deeds: tuple[Deeds, Deeds],
        chance: Fraction,
    ) -> Forecast:
        """Between two fighters, no die serves in two contests: they are independent."""
        forecast = {deeds: chance}
        for contest in contests:
            outcomes = self._outcomes(passe, contest)
            forecast = outcomes if forecast == {_NOTHING_YET: 1} else _both(forecast, outcomes)
        return forecast

    def _outcomes(self, passe: Passe, contest: Contest) -> Forecast:
        rollers = contest.rollers
        tally = _tally(self._reading, tuple(stance(passe, contest, *each)[0] for each in rollers))
        lost = [earned(passe, contest, *each, None, False) for each in rollers]
        ways: dict[tuple[int | None, Earned], int] = defaultdict(int)
        for (winner, ecart), count in tally.items():
            won = (
                NOTHING if winner is None else earned(passe, contest, *rollers[winner], ecart, True)
            )
            ways[winner, won] += count
        outcomes, throws = [], D20 ** len(rollers)
        for (winner, won), count in ways.items():
            deeds = {}
            for index, (one, other) in enumerate(rollers):
                gained = won if index == winner else lost[index]
                blows = (blow(passe, one, other, gained.hit)[0],) if gained.hit else ()
                wins = index == winner and contest.kind != "second"
                deeds[one.id] = Deeds(
                    wins, blows, gained.effects, gained.moved, gained.drain, gained.second
                )
            a, b = (deeds.get(each, Deeds()) for each in self._ids)
            outcomes.append(((a, b), Fraction(count, throws)))
        return _merged(outcomes)


def _rolled(deeds: Deeds) -> Iterator[tuple[Deeds, Fraction]]:
    """Each way that his blows can roll, as blows of a fixed size."""
    for amounts in product(*(spread(each).items() for each in deeds.blows)):
        chance, fixed = _CERTAIN, []
        for struck, (damage, p) in zip(deeds.blows, amounts, strict=True):
            chance *= p
            fixed.append(Blow(Dice(), struck.tracks, bonus=damage))
        yield replace(deeds, blows=tuple(fixed)), chance


def _both(first: Forecast, second: Forecast) -> Forecast:
    return _merged(
        ((_joined(before[0], more[0]), _joined(before[1], more[1])), p * q)
        for before, p in first.items()
        for more, q in second.items()
    )


def _joined(a: Deeds, b: Deeds) -> Deeds:
    return Deeds(
        a.won or b.won,
        a.blows + b.blows,
        a.effects + b.effects,
        a.moved or b.moved,
        a.drained or b.drained,
        a.second or b.second,
    )


def _merged(branches: Iterable[tuple[tuple[Deeds, Deeds], Fraction]]) -> Forecast:
    forecast: Forecast = {}
    for deeds, chance in branches:
        forecast[deeds] = forecast[deeds] + chance if deeds in forecast else chance
    return forecast


@lru_cache(maxsize=1024)
def spread(struck: Blow) -> dict[int, Fraction]:
    """The chance of each amount of damage."""
    ways = Counter[int]()
    for (roll, n), (extra, m) in product(struck.dice.ways().items(), struck.extra.ways().items()):
        ways[struck.damage(roll, extra)] += n * m
    return {damage: Fraction(count, ways.total()) for damage, count in ways.items()}


@lru_cache(maxsize=1024)
def mean(struck: Blow) -> Fraction:
    return sum((damage * chance for damage, chance in spread(struck).items()), Fraction())


@lru_cache(maxsize=8192)
def _tally(reading: Reading, stances: tuple[Stance, ...]) -> Counter[tuple[int | None, int]]:
    """How many throws give each winner and écart."""
    if len(stances) == 1:
        outcomes = (unopposed(reading, stances[0], die) for die in _FACES)
    else:
        a, b = stances
        outcomes = (compare(reading, a, b, x, y) for x in _FACES for y in _FACES)
    return Counter((each.winner, each.ecart) for each in outcomes)
