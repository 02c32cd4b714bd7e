"""The combat test: what modifies it, who opposes whom, and who wins."""

from tracker.model.fighter import Data
from tracker.model.text import Term, msg
from tracker.systems.simulacres.names import OPTIONS, RANGES
from tracker.systems.simulacres.rules import armour
from tracker.systems.simulacres.rules.profile import Profile
from tracker.systems.simulacres.rules.rolls import own_terms

ATTACKS = ("attaque", "viser")
"""The options that attack in melee."""
AIMING = Term(-2, OPTIONS["viser"], "viser")
PULLED = msg("pulled blow")
_ARMOUR, _SHIELD = msg("armour"), msg("shield")
_SURPRISE, _OUTNUMBERED, _NUMBERS = msg("surprise"), msg("outnumbered"), msg("numbers")


def combat_terms(
    settings: Data,
    who: Profile,
    option: str,
    target: Profile | None,
    target_id: str = "",
    *,
    faces_shield: bool = True,
) -> list[Term]:
    """The test in a duel, without the GM's modifiers and without Énergies.

    `target_id` owns the numbers that give the target's armour away.
    """
    terms = own_terms(settings, who, who.value(option))
    attacking = option in (*ATTACKS, "tir")
    if option == "viser":
        terms.append(AIMING)
    elif option == "tir":
        terms.append(Term(band_setting(settings, "range", who.range), RANGES[who.range], "tir"))
    if who.pulling and option in ATTACKS:
        terms.append(Term(settings["pulled_blow"], PULLED, "pulling"))
    hindered = attacking or settings["armour_hinders_parade"]
    if settings["armour_hinders"] == "wearer":
        terms.append(Term(-armour.protection(settings, who.armour), _ARMOUR, "armour"))
    elif target and hindered and (worn := armour.protection(settings, target.armour)):
        terms.append(Term(-worn, _ARMOUR, "armour", target_id))
    if target and hindered and faces_shield and target.armour.shield:
        terms.append(Term(-target.armour.shield, _SHIELD, "shield", target_id))
    if target and target.surprised and attacking:
        terms.append(Term(settings["surprise_bonus"], _SURPRISE, "surprised"))
    return terms


def band_setting(settings: Data, prefix: str, band: str) -> int:
    return int(settings[f"{prefix}_{band.replace('-', '_')}"])


def crowd_terms(settings: Data, on_them: int, on_their_target: int) -> list[Term]:
    """Each count is of attackers in melee. The fighter is among the second, unless it is 0."""
    terms = []
    if on_them > 1:
        malus = settings["against_two" if on_them == 2 else "against_three"]
        terms.append(Term(malus, _OUTNUMBERED, "several"))
    if on_their_target > 1:
        terms.append(Term(settings["outnumbering"], _NUMBERS, "several"))
    return terms


def strikes(settings: Data, option: str) -> bool:
    """Whether a win with this option deals a weapon's damage."""
    return option in (*ATTACKS, "tir") or (option == "parade" and settings["parade_hits"])


def opposes(settings: Data, option: str) -> bool:
    """Whether the roll of one who declared this stands against attacks in melee."""
    return option in (*ATTACKS, "parade") or not (settings["idle_unopposed"] or option == "sort")


def is_opposed(settings: Data, option: str, answer: str) -> bool:
    """Whether `option` must beat the roll of a target who declared `answer`."""
    return opposes(settings, answer) and not (option == "tir" and settings["shots_unopposed"])


def wins(settings: Data, own: int | None, against: int | None, faster: int = 0) -> bool:
    """By margins. `against` is None for a failure, and for an attack that nobody opposes.

    `faster` is how much more Rapidité this fighter has put into ties than the other.
    """
    if own is None or against is None:
        return own is not None
    if own == against:
        return faster > 0 or (faster == 0 and bool(settings["ties_hit"]))
    return own > against
