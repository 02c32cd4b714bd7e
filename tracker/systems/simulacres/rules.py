"""Tests and damage as pure functions. The steps and the odds both call these."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from tracker.engine.wording import gm_term
from tracker.model.fighter import Data, Fighter, Status
from tracker.model.text import Term, msg
from tracker.systems.simulacres import table
from tracker.systems.simulacres.names import LIMBS, NUMBERS, OPTIONS, RANGES, VITAL_ZONES, ZONES

ATTACKS = ("attaque", "viser")
"""The options that attack in melee."""
AIMING = Term(-2, OPTIONS["viser"], "viser")
MOST_WOUND_MALUS = 4
_PARTS = {**NUMBERS, "talent": msg("Talent"), "untrained": msg("no Talent"), "": None}
_ARMOUR = msg("armour")
_SURPRISE, _OUTNUMBERED, _NUMBERS = msg("surprise"), msg("outnumbered"), msg("numbers")


class Profile(Struct, frozen=True, cache_hash=True):
    """All that the rules read of a fighter. It is hashable, so odds can be cached by it."""

    totals: tuple[tuple[tuple[str, int], ...], ...]
    """The parts of his `melee`, `tir` and `choc`."""
    talent: int
    pv_column: str
    ps_column: str
    armour: int
    range: str
    cover: tuple[str, ...]
    surprised: bool
    wounded_zones: frozenset[str]
    modifier: int


def profile(fighter: Fighter) -> Profile:
    sheet = fighter.sheet
    return Profile(
        tuple(tuple(map(tuple, sheet["totals"][test])) for test in ("melee", "tir", "choc")),
        sheet["talent"],
        sheet["weapon"]["pv"],
        sheet["weapon"]["ps"],
        sheet["armour"],
        sheet["range"],
        tuple(sheet["cover"]),
        fighter.has("surprised"),
        frozenset(z for z, left in fighter.tracks.items() if z in ZONES and left < fighter.full[z]),
        fighter.modifier,
    )


def own_terms(settings: Data, who: Profile, test: str) -> list[Term]:
    """His value with what follows him into every test."""
    parts = who.totals[("melee", "tir", "choc").index(test)]
    terms = [Term(value, _PARTS[key], "fighter" if key else "") for key, value in parts]
    if who.wounded_zones and settings["wound_malus"]:
        count = min(len(who.wounded_zones), MOST_WOUND_MALUS)
        terms.append(Term(-count, msg("wounds") if count > 1 else msg("wound"), "localised"))
    if who.modifier:
        terms.append(gm_term(who.modifier, "test"))
    return terms


def combat_terms(
    settings: Data, who: Profile, option: str, target: Profile | None, target_id: str = ""
) -> list[Term]:
    """His combat test in a duel. `target_id` owns the number that gives his armour away."""
    terms = own_terms(settings, who, "tir" if option == "tir" else "melee")
    attacking = option in (*ATTACKS, "tir")
    if option == "viser":
        terms.append(AIMING)
    elif option == "tir":
        bonus = settings[f"range_{who.range.replace('-', '_')}"]
        terms.append(Term(bonus, RANGES[who.range], "tir"))
    if settings["armour_hinders"] == "wearer":
        terms.append(Term(-who.armour, _ARMOUR, "armour"))
    elif target and target.armour and (attacking or settings["armour_hinders_parade"]):
        terms.append(Term(-target.armour, _ARMOUR, "armour", target_id))
    if target and target.surprised and attacking:
        terms.append(Term(settings["surprise_bonus"], _SURPRISE, "surprised"))
    return terms


def crowd_terms(settings: Data, on_him: int, on_his_target: int) -> list[Term]:
    """Each count is of attackers in melee. He is among the second, unless it is 0."""
    terms = []
    if on_him > 1:
        malus = settings["against_two" if on_him == 2 else "against_three"]
        terms.append(Term(malus, _OUTNUMBERED, "several"))
    if on_his_target > 1:
        terms.append(Term(settings["outnumbering"], _NUMBERS, "several"))
    return terms


def margin(settings: Data, faces: Sequence[int], value: int) -> int | None:
    """None for a failure."""
    roll = sum(faces)
    if roll == 12 and settings["double_6_fails"]:
        return None
    under = roll < value + settings["succeed_on_equal"]
    if under or (roll == 2 and settings["double_1_succeeds"]):
        return max(int(settings["least_margin"]), value - roll)
    return None


def strikes(settings: Data, option: str) -> bool:
    """Whether a win with this option deals damage."""
    return option in (*ATTACKS, "tir") or (option == "parade" and settings["parade_hits"])


def opposes(settings: Data, option: str) -> bool:
    """Whether his roll stands against those who attack him in melee."""
    return option in (*ATTACKS, "parade") or not settings["idle_unopposed"]


def is_opposed(settings: Data, option: str, answer: str) -> bool:
    """Whether `option` must beat the roll of a target who declared `answer`."""
    return opposes(settings, answer) and not (option == "tir" and settings["shots_unopposed"])


def wins(settings: Data, own: int | None, against: int | None) -> bool:
    """By margins. `against` is None for a failure, and when he is unopposed."""
    if own is None or against is None:
        return own is not None
    return own > against or (own == against and settings["ties_hit"])


def doubles_damage(settings: Data, talent: int, faces: Sequence[int]) -> bool:
    highest = settings["talent_3_double"] if talent == 3 else talent
    return settings["criticals"] == "doubles" and bool(faces[0] == faces[1] <= highest)


def critical_dice(settings: Data, talent: int, faces: Sequence[int]) -> int:
    """How many d6 a successful roll adds to its margin."""
    level = max(0, talent)
    if settings["criticals"] == "dice" and sum(faces) <= settings["critical_roll"] + level:
        return int(settings["critical_dice"]) + level
    return 0


def chooses_zone(settings: Data) -> bool:
    return bool(settings["localised"] and settings["aim_chooses_zone"])


def aim_bonus(settings: Data, aimed: bool) -> int:
    return settings["aim_damage"] if aimed and not chooses_zone(settings) else 0


def cover_counts(settings: Data) -> bool:
    located = settings["localised"] or settings["cover_without_zones"]
    return bool(located and settings["cover_stops_shots"])


def shielded(settings: Data, option: str, target: Profile) -> tuple[str, ...]:
    """The zones where this attack would hit the cover."""
    return target.cover if option == "tir" and cover_counts(settings) else ()


def best_zone(covered: Sequence[str]) -> str:
    """Where one aims who does not say."""
    return next((zone for zone in ("torse", *ZONES) if zone not in covered), "torse")


def location_die(settings: Data, option: str) -> Sequence[str]:
    faces: Sequence[str] = settings["shot_zones" if option == "tir" else "melee_zones"]
    return faces


def which_leg(face: int) -> str:
    return "jambe_droite" if face % 2 else "jambe_gauche"


def damage(column: str, total: int, doubled: bool) -> int:
    return table.read(column, total) * (2 if doubled else 1)


def condition(settings: Data, tracks: Mapping[str, int]) -> Status:
    """The status that these tracks leave him in."""
    if tracks.get("pv", 1) <= 0:
        return "dead" if settings["zero_pv_kills"] else "down"
    if is_dying(tracks):
        return "dead" if settings["vital_zone_kills"] else "down"
    spent = tracks["ps"] <= 0 or tracks["ep"] <= 0
    return "down" if spent and settings["zero_ps_or_ep_fells"] else "active"


def life_tracks(fighter: Fighter) -> list[str]:
    """Where his PV are kept: one track, or a track for each zone."""
    return [key for key in ("pv", *ZONES) if key in fighter.tracks]


def is_dying(tracks: Mapping[str, int]) -> bool:
    return any(tracks.get(zone, 1) <= 0 for zone in VITAL_ZONES)


def is_useless(tracks: Mapping[str, int], zone: str) -> bool:
    return zone in LIMBS and tracks.get(zone, 0) < 0


def calls_for_choc(settings: Data, zone: str, before: int, after: int) -> bool:
    """For a blow that took this zone's PV from `before` to `after`."""
    maimed = after < before and is_useless({zone: after}, zone)
    return maimed and settings["fainting"] and (before >= 0 or settings["choc_each_wound"])
