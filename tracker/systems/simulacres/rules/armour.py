"""What armour takes off the attacker's test, the wearer's tests and the damage total."""

from tracker.model.fighter import Data
from tracker.systems.simulacres.names import ZONES
from tracker.systems.simulacres.sheet.model import Armour, Value

SHIELD_WEIGHT = 6
"""For a small shield. A large one weighs twice that."""
WEIGHTS = (12, 24, 31)
"""Each that armour by zone reaches takes 1 off physical tests. The last also hinders the mind."""


def by_zone(settings: Data, armour: Armour) -> bool:
    """Whether the zones' figures replace the protection and the gêne of `d/g/a`."""
    return bool(armour.zones and settings["localised"] and settings["armour_by_zone"])


def protection(settings: Data, armour: Armour) -> int:
    """Without the shield, which faces only some of the foes."""
    return 0 if by_zone(settings, armour) else armour.protection


def weight(armour: Armour) -> int:
    return sum(armour.zones) + SHIELD_WEIGHT * armour.shield


def gene(settings: Data, armour: Armour) -> int:
    """On physical tests."""
    if by_zone(settings, armour):
        return sum(weight(armour) >= each for each in WEIGHTS)
    both = bool(armour.shield and (armour.protection or armour.gene))
    return armour.gene + (armour.shield == 2) + both


def hindrance(settings: Data, armour: Armour, value: Value) -> int:
    if not value.effort or (value.passive and not settings["gene_hinders_resistance"]):
        return 0
    if value.effort == "physical":
        return gene(settings, armour)
    return int(by_zone(settings, armour) and weight(armour) >= WEIGHTS[-1])


def absorption(settings: Data, armour: Armour, zone: str) -> int:
    """`zone` is empty where wounds are not localised."""
    if not zone or not settings["localised"]:
        return armour.absorption
    place = list(ZONES).index(zone)
    worn = armour.zones[place] if by_zone(settings, armour) else 0
    weightless = armour.zone_absorption[place] if armour.zone_absorption else 0
    return armour.absorption + worn + weightless
