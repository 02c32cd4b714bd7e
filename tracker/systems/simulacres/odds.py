"""Exact chances in a passe d'armes between two, with no Énergie and no aimed shot."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.odds import Odds
from tracker.engine.settings import Settings
from tracker.model.dice import THROWS_OF_2D6, Dice, Pool
from tracker.model.fighter import Fighter
from tracker.model.state import State
from tracker.model.text import Sum
from tracker.systems.simulacres import rules
from tracker.systems.simulacres.names import EITHER_LEG, ZONES
from tracker.systems.simulacres.options import options
from tracker.systems.simulacres.rules import Profile

_NEVER = Fraction(0)
_MOST_CRITICAL_DICE = 6
"""Counting each throw as if it had this many more dice keeps the sums in whole numbers."""


class Prospect(Struct, frozen=True):
    """What one fighter's option gives against another's: a chance, and two averages."""

    hits: Fraction = _NEVER
    pv: Fraction = _NEVER
    ps: Fraction = _NEVER


Grid = Mapping[tuple[str, str], tuple[Prospect, Prospect]]


class _Side(Struct, frozen=True, cache_hash=True):
    who: Profile
    legal: tuple[str, ...]
    at_stake: tuple[tuple[str, int], ...] = ()
    """His tracks, only where his foe's damage lands before he can strike."""


class _Success(Struct, frozen=True):
    margin: int
    doubled: bool
    dice_to_come: int


def odds(
    settings: Settings, state: State, a: Fighter, b: Fighter
) -> Mapping[tuple[str, str], Odds]:
    grid = prospects(settings, state, a, b)
    return {pair: Odds(his.hits, foe.hits, his.pv, foe.pv) for pair, (his, foe) in grid.items()}


def prospects(settings: Settings, state: State, a: Fighter, b: Fighter) -> Grid:
    """For each pair of legal options, what `a` and what `b` can expect to deal."""
    sides = {
        each.id: _Side(rules.profile(each), tuple(o.id for o in options(each) if not o.refusal))
        for each in (a, b)
    }
    if not settings["damage_at_close"]:
        _, later = (each for each in state.fighters.values() if each.id in sides)
        sides[later.id] = replace(sides[later.id], at_stake=tuple(later.tracks.items()))
    return _grid(settings, sides[a.id], sides[b.id])


@lru_cache(maxsize=1024)
def _grid(settings: Settings, a: _Side, b: _Side) -> Grid:
    return {
        (x, y): (_prospect(settings, a, x, b.who, y), _prospect(settings, b, y, a.who, x))
        for x, y in product(a.legal, b.legal)
    }


def _prospect(settings: Settings, side: _Side, option: str, foe: Profile, answer: str) -> Prospect:
    who = side.who
    if not rules.strikes(settings, option):
        return Prospect()
    own, theirs = _tests(settings, who, option, foe), _tests(settings, foe, answer, who)
    bonus = rules.aim_bonus(settings, option == "viser")
    hits: Fraction | int = 0
    pv = ps = hits
    for roll, ways in own.items():
        if roll is None:
            continue
        wins: Fraction | int = 0
        for reply, count in theirs.items():
            if not _beats(settings, option, roll, answer, reply):
                continue
            wins += count
            if side.at_stake and reply and _beats(settings, answer, reply, option, roll):
                wins -= count * _fells(settings, foe, answer, reply, side)
        hits += ways * wins
        pv += ways * wins * _dealt(who.pv_column, roll, bonus)
        ps += ways * wins * _dealt(who.ps_column, roll, bonus)
    exposed = sum((chance for _, chance in _open_zones(settings, option, foe)), _NEVER)
    chance = exposed / (sum(own.values()) * sum(theirs.values()))
    each_throw = chance / 6 ** (2 + _MOST_CRITICAL_DICE)
    return Prospect(hits * chance, pv * each_throw, ps * each_throw)


def _beats(
    settings: Settings, option: str, roll: _Success, answer: str, reply: _Success | None
) -> bool:
    against = reply.margin if reply and rules.is_opposed(settings, option, answer) else None
    return rules.strikes(settings, option) and rules.wins(settings, roll.margin, against)


@lru_cache(maxsize=1024)
def _tests(
    settings: Settings, who: Profile, option: str, foe: Profile
) -> dict[_Success | None, int]:
    """In how many ways his combat test gives each result. None is a failure."""
    value = Sum(tuple(rules.combat_terms(settings, who, option, foe))).total
    results: dict[_Success | None, int] = Counter()
    for faces in THROWS_OF_2D6:
        margin = rules.margin(settings, faces, value)
        count = 0 if margin is None else rules.critical_dice(settings, who.talent, faces)
        early = 0 if settings["critical_dice_after_win"] else count
        doubled = rules.doubles_damage(settings, who.talent, faces)
        for bonus, ways in _totals(early).items():
            result = None if margin is None else _Success(margin + bonus, doubled, count - early)
            results[result] += ways * 6 ** (_MOST_CRITICAL_DICE - early)
    return results


@lru_cache(maxsize=4096)
def _dealt(column: str, roll: _Success, bonus: int) -> int:
    """The damage of all the throws that can follow, added up."""
    totals = _totals(2 + roll.dice_to_come).items()
    dealt = sum(n * rules.damage(column, roll.margin + bonus + t, roll.doubled) for t, n in totals)
    return dealt * int(6 ** (_MOST_CRITICAL_DICE - roll.dice_to_come))


@lru_cache(maxsize=16)
def _totals(dice: int) -> dict[int, int]:
    return Dice((Pool(dice, 6),)).ways()


def _open_zones(settings: Settings, option: str, target: Profile) -> Iterator[tuple[str, Fraction]]:
    """Where a blow can fall, leaving out the cover."""
    if option == "viser" and rules.chooses_zone(settings):
        yield rules.best_zone(()), Fraction(1)
        return
    die, covered = rules.location_die(settings, option), rules.shielded(settings, option, target)
    ways = Counter(rules.which_leg(n) if z == EITHER_LEG else z for z in die for n in range(1, 7))
    yield from ((z, Fraction(n, 6 * len(die))) for z, n in ways.items() if z not in covered)


@lru_cache(maxsize=1024)
def _fells(
    settings: Settings, who: Profile, option: str, roll: _Success, target: _Side
) -> Fraction:
    """The chance that a blow, once won, leaves its target unable to strike back."""
    tracks = dict(target.at_stake)
    losses = _losses(settings, who, option, roll)
    felled = _NEVER
    for zone, chance in _open_zones(settings, option, target.who):
        key = zone if zone in tracks else "pv"
        faints = _faints(settings, target.who, zone) if key in ZONES else _NEVER
        ways: Fraction | int = 0
        for (pv, ps), count in losses.items():
            left = {**tracks, key: tracks[key] - pv, "ps": tracks["ps"] - ps}
            if rules.condition(settings, left) != "active":
                ways += count
            elif rules.calls_for_choc(settings, key, tracks[key], left[key]):
                ways += count * faints
        felled += chance * ways
    return felled / losses.total()


def _losses(
    settings: Settings, who: Profile, option: str, roll: _Success
) -> Counter[tuple[int, int]]:
    base = roll.margin + rules.aim_bonus(settings, option == "viser")
    dice, losses = _totals(2).items(), Counter[tuple[int, int]]()
    throws = zip(dice, dice, strict=True) if settings["one_damage_roll"] else product(dice, dice)
    for ((first, n), (second, m)), (critical, ways) in product(
        throws, _totals(roll.dice_to_come).items()
    ):
        pv = rules.damage(who.pv_column, base + critical + first, roll.doubled)
        ps = rules.damage(who.ps_column, base + critical + second, roll.doubled)
        losses[pv, ps] += ways * n * (1 if settings["one_damage_roll"] else m)
    return losses


def _faints(settings: Settings, who: Profile, zone: str) -> Fraction:
    hurt = replace(who, wounded_zones=who.wounded_zones | {zone})
    value = Sum(tuple(rules.own_terms(settings, hurt, "choc"))).total
    return Fraction(
        sum(rules.margin(settings, faces, value) is None for faces in THROWS_OF_2D6), 36
    )
