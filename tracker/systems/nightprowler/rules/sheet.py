"""A fighter's tracks, and what is paid from them."""

from functools import lru_cache

from tracker.engine.display import Track
from tracker.model.fighter import Data, Fighter
from tracker.model.text import Msg, msg, verbatim
from tracker.systems.nightprowler.rules.catalogue import Cost
from tracker.systems.nightprowler.rules.keys import PAYABLE
from tracker.systems.nightprowler.rules.settings import CERCLES as CERCLES

VITALS = ("sante", "fatigue")
TRACK_NAMES = {"sante": "Santé", "fatigue": "Fatigue"} | {each: each.upper() for each in CERCLES}
TRACKS = {key: Track(verbatim(name), vital=key in VITALS) for key, name in TRACK_NAMES.items()}
CRASSE_BOXES = 5

_NOT_ENOUGH = {key: msg("not enough {track}", track=name) for key, name in TRACK_NAMES.items()}


def wound_level(settings: Data, fighter: Fighter) -> int:
    """0, 1 or 2: how many parts of Santé are lost, as far as the malus goes."""
    full = fighter.full["sante"]
    parts: int = (full - fighter.tracks["sante"]) * settings["wound_parts"] // full
    return 0 if parts < 1 else 1 if parts == 1 else 2


def wound_malus(settings: Data, fighter: Fighter) -> int:
    if fighter.tracks["sante"] >= fighter.full["sante"]:
        return 0
    level = wound_level(settings, fighter)
    malus: int = level and settings["wound_malus" if level == 1 else "grave_wound_malus"]
    return -malus


def broken(settings: Data, fighter: Fighter) -> bool:
    """Whether these tracks would put the fighter down."""
    tracks = fighter.tracks
    return tracks["fatigue"] <= 0 or (tracks["sante"] <= 0 and settings["down_at_no_sante"])


def cost_words(cost: Cost) -> Msg | None:
    return _cost_words(tuple(cost.items())) if cost else None


@lru_cache(maxsize=256)
def _cost_words(amounts: tuple[tuple[str, int], ...]) -> Msg | None:
    cost = dict(amounts)
    words = [f"{cost[track]} {TRACK_NAMES[track]}" for track in PAYABLE if cost.get(track)]
    return verbatim(" + ".join(words)) if words else None


def shortfall(pools: Cost, cost: Cost) -> Msg | None:
    """Why that cost cannot be paid, if so."""
    for track, amount in cost.items():
        if amount > pools[track] and amount > 0:
            return _NOT_ENOUGH[track]
    return None
