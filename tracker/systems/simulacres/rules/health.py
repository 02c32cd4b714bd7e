"""What a fighter's tracks mean: who stands, who is dying, and which limbs are useless."""

from collections.abc import Mapping

from tracker.model.fighter import Data, Fighter, Status
from tracker.systems.simulacres.names import LIMBS, POINTS, VITAL_ZONES, ZONES

FAINTED = "fainted"
"""A mark: a failed Choc test took the fighter's PS, and may be tried again."""


def vitals(fighter: Fighter) -> dict[str, int]:
    """What is left of the points that the fighter has at all."""
    return {
        key: left
        for key, left in fighter.tracks.items()
        if key in ZONES or (key in POINTS and fighter.full[key])
    }


def condition(settings: Data, tracks: Mapping[str, int]) -> Status:
    """The status that these `vitals` give. What cannot be knocked out is destroyed instead."""
    if tracks.get("pv", 1) <= 0:
        return "dead" if settings["zero_pv_kills"] else "down"
    if is_dying(tracks):
        return "dead" if settings["vital_zone_kills"] or "ps" not in tracks else "down"
    spent = tracks.get("ps", 1) <= 0 or tracks.get("ep", 1) <= 0
    return "down" if spent and settings["zero_ps_or_ep_fells"] else "active"


def life_tracks(fighter: Fighter) -> list[str]:
    """Where the PV are kept: one track, or a track for each zone."""
    return [key for key in ("pv", *ZONES) if key in fighter.tracks]


def wounded(fighter: Fighter) -> list[str]:
    """The tracks of PV that are not full, the most urgent first."""
    tracks = fighter.tracks
    hurt = [key for key in life_tracks(fighter) if tracks[key] < fighter.full[key]]
    return sorted(hurt, key=lambda key: (not is_dying({key: tracks[key]}), tracks[key]))


def health(fighter: Fighter) -> tuple[int, int]:
    life = life_tracks(fighter)
    return sum(max(0, fighter.tracks[key]) for key in life), sum(fighter.full[key] for key in life)


def has_fainted(fighter: Fighter) -> bool:
    return fighter.status == "down" and FAINTED in fighter.marks


def is_dying(tracks: Mapping[str, int]) -> bool:
    return any(tracks.get(zone, 1) <= 0 for zone in VITAL_ZONES)


def is_useless(tracks: Mapping[str, int], zone: str) -> bool:
    return zone in LIMBS and tracks.get(zone, 0) < 0


def is_lost(fighter: Fighter, zone: str) -> bool:
    """A limb that is lost for good has a maximum of 0, which the library keeps."""
    return fighter.full.get(zone) == 0 and zone in LIMBS


def calls_for_choc(settings: Data, zone: str, before: int, after: int) -> bool:
    """For a blow that took this zone's PV from `before` to `after`."""
    maimed = after < before and is_useless({zone: after}, zone)
    return maimed and settings["fainting"] and (before >= 0 or settings["choc_each_wound"])
