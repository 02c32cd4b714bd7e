"""What a blow that is already won can be expected to do."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product

from msgspec import Struct
from msgspec.structs import astuple, replace

from tracker.engine.settings import Settings
from tracker.model.dice import THROWS_OF_2D6, Dice, Pool
from tracker.systems.simulacres.names import EITHER_LEG, POINTS, ZONES
from tracker.systems.simulacres.rules import armour, combat, damage, health, rolls
from tracker.systems.simulacres.rules.profile import Profile
from tracker.systems.simulacres.sheet.model import Damage, Poison

NEVER = Fraction(0)
Tracks = tuple[tuple[str, int], ...]


class Prospect(Struct, frozen=True):
    """What an attack gives: two chances, then the average loss in each kind of points."""

    hits: Fraction = NEVER
    hurts: Fraction = NEVER
    """The chance that it takes at least one point, which ruins a spell."""
    pv: Fraction = NEVER
    ps: Fraction = NEVER
    ep: Fraction = NEVER

    def times(self, chance: Fraction) -> "Prospect":
        return Prospect(*(each * chance for each in astuple(self)))


class Success(Struct, frozen=True):
    margin: int
    doubled: bool = False
    dice_to_come: int = 0
    """Beside the two damage dice."""


def mixed(outcomes: Iterable[tuple[Fraction | int, Prospect]], out_of: int = 1) -> Prospect:
    """Each prospect weighed by its ways, or by its chance."""
    sums = [NEVER] * len(Prospect.__struct_fields__)
    for weight, prospect in outcomes:
        for index, each in enumerate(astuple(prospect)):
            if each:
                sums[index] += weight * each
    return Prospect(*(each / out_of for each in sums))


@lru_cache(maxsize=32)
def totals(dice: int) -> dict[int, int]:
    return Dice((Pool(dice, 6),)).ways()


def failure_chance(settings: Settings, who: Profile, malus: int = 0) -> Fraction:
    """Of a Choc test, or of a test against poison."""
    terms = rolls.own_terms(settings, who, who.choc)
    value = who.modifier - malus + sum(term.value for term in terms)
    return Fraction(sum(rolls.margin(settings, e, value) is None for e in THROWS_OF_2D6), 36)


@lru_cache(maxsize=4096)
def of_blow(
    settings: Settings, who: Profile, option: str, roll: Success, foe: Profile, life: Tracks = ()
) -> Prospect:
    """`life` is what the foe has left, which only a pulled blow needs."""
    attack = who.attack(option)
    if damage.is_ignored(attack, foe):
        return Prospect()
    columns, shares = damage.columns(settings, who, option), Counter[tuple[int, int | None]]()
    for zone, ways in open_zones(settings, option, foe):
        absorbed = armour.absorption(settings, foe.armour, zone)
        shares[absorbed, _spared(who, option, dict(life), zone)] += ways
    base = roll.margin + damage.aim_bonus(settings, option == "viser")
    outcomes = []
    for (absorbed, spared), ways in shares.items():
        landed = replace(roll, margin=base - absorbed)
        prospect = of_reading(columns, landed, foe.lacks, settings["one_damage_roll"], spared)
        if attack.venom:
            bite = of_reading(Damage(columns.pv), landed, (), True, spared)
            wounds = bite.hurts if columns.pv else 1
            dose = _of_venom(settings, attack.venom, foe)
            prospect = mixed([(1, prospect), (wounds, dose)])
        outcomes.append((ways, prospect))
    return mixed(outcomes, _location_ways(settings, option))


@lru_cache(maxsize=4096)
def of_reading(
    columns: Damage, roll: Success, lacks: Sequence[str], one_roll: bool, spared: int | None = None
) -> Prospect:
    """A hit that reads these columns. The margin holds all that is added to the dice."""
    lost = losses(columns, roll, lacks, one_roll, spared)
    means = (Fraction(sum(n * e[i] for e, n in lost.items()), lost.total()) for i in range(3))
    return Prospect(Fraction(1), 1 - Fraction(lost[0, 0, 0], lost.total()), *means)


def losses(
    columns: Damage, roll: Success, lacks: Sequence[str], one_roll: bool, spared: int | None
) -> Counter[tuple[int, ...]]:
    """In how many ways a hit takes each number of PV, PS and EP. See `_spared`."""
    read = ["" if key in lacks else getattr(columns, key) for key in POINTS]
    lost = Counter[tuple[int, ...]]()
    for total, ways in totals(roll.dice_to_come + 2 * one_roll).items():
        each_column = [Counter[int]() for _ in read]
        for (own, n), (column, found) in product(
            totals(0 if one_roll else 2).items(), zip(read, each_column, strict=True)
        ):
            found[damage.dealt(column, roll.margin + total + own, roll.doubled)] += n
        for (pv, a), (ps, b), (ep, c) in product(*(each.items() for each in each_column)):
            dealt = pv if spared is None else damage.pulled_pv(pv, spared)
            lost[dealt, ps, ep] += ways * a * b * c
    return lost


def open_zones(settings: Settings, option: str, target: Profile) -> Iterator[tuple[str, int]]:
    """Where a blow can fall and in how many ways, leaving out the cover."""
    covered = damage.shielded(settings, option, target)
    if option == "viser" and (damage.chooses_zone(settings) or not settings["localised"]):
        ways = Counter({damage.best_zone(covered): _location_ways(settings, option)})
    else:
        die = damage.location_die(settings, option)
        faces = product(die, range(1, 7))
        ways = Counter(damage.which_leg(n) if zone == EITHER_LEG else zone for zone, n in faces)
    return ((zone, n) for zone, n in ways.items() if zone not in covered)


@lru_cache(maxsize=1024)
def fells(
    settings: Settings,
    who: Profile,
    option: str,
    roll: Success,
    target: Profile,
    at_stake: Tracks,
) -> Fraction:
    """The chance that a blow, once won, leaves its target unable to strike back."""
    if damage.is_ignored(who.attack(option), target):
        return NEVER
    tracks, columns, felled = dict(at_stake), damage.columns(settings, who, option), NEVER
    base = roll.margin + damage.aim_bonus(settings, option == "viser")
    for zone, share in open_zones(settings, option, target):
        key = zone if zone in tracks else "pv"
        landed = replace(roll, margin=base - armour.absorption(settings, target.armour, zone))
        spared = _spared(who, option, tracks, zone)
        lost = losses(columns, landed, target.lacks, settings["one_damage_roll"], spared)
        hurt = replace(target, wounded_zones=target.wounded_zones | {zone})
        faints = failure_chance(settings, hurt) if key in ZONES and "ps" in tracks else NEVER
        ways: Fraction | int = 0
        for points, count in lost.items():
            taken = dict(zip((key, "ps", "ep"), points, strict=True))
            left = {each: n - taken.get(each, 0) for each, n in tracks.items()}
            if health.condition(settings, left) != "active":
                ways += count
            elif health.calls_for_choc(settings, key, tracks[key], left[key]):
                ways += count * faints
        felled += Fraction(share * ways) / lost.total()
    return felled / _location_ways(settings, option)


def _spared(who: Profile, option: str, tracks: Mapping[str, int], zone: str) -> int | None:
    """If the blow is pulled, the PV that are left where it falls. It leaves the last of them."""
    pulled = who.pulling and option in combat.ATTACKS
    return tracks.get(zone, tracks.get("pv")) if pulled else None


def _location_ways(settings: Settings, option: str) -> int:
    return 6 * len(damage.location_die(settings, option))


def _of_venom(settings: Settings, venom: Poison, foe: Profile) -> Prospect:
    dose = of_reading(venom.damage, Success(0), foe.lacks, settings["one_damage_roll"])
    failed = dose.times(failure_chance(settings, foe, venom.virulence))
    return replace(failed, hits=NEVER, hurts=NEVER)
