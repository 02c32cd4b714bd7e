"""Damage and healing that come from the GM and not from the rules, and the words for them."""

from collections.abc import Callable
from typing import Any

from tracker.engine.fight import Fight
from tracker.model.facts import Said
from tracker.model.fighter import Fighter
from tracker.model.text import Joined, Msg, Num, joined, msg


def harm(fight: Fight[Any], fighter: Fighter, amount: int, by: str = "") -> None:
    """Move the main track of health as the game says, with no line of its own. Healing is < 0."""
    with fight.silent_rulings(by):
        fight.game.harm(fight, fight.fighter(fighter.id), amount)


def changes(fight: Fight[Any], before: Fighter) -> Joined:
    """`Life 9 → 7`, for each track that has moved since. If none has, the main one."""
    now = fight.fighter(before.id).tracks
    moved = [key for key, value in before.tracks.items() if now.get(key, value) != value]
    return joined(moves(fight, before, key) for key in moved or [fight.game.main_track(before)])


def moves(fight: Fight[Any], before: Fighter, track: str) -> Joined:
    values = (before.tracks[track], fight.fighter(before.id).tracks[track])
    old, new = (Num(value, before.id) for value in values)
    return joined((fight.game.tracks[track].label, old, "→", new), " ")


def with_changes(fight: Fight[Any], before: Fighter) -> Msg:
    """`Bran (Life 9 → 7)`, or the name alone for a reader who may not see those numbers."""
    return msg("{who}[[ ({changes})]]", who=before, changes=changes(fight, before))


def reserve_line(fight: Fight[Any]) -> Callable[[Said], None]:
    """Reserve this place in the log, and return the function that writes the line there.

    A line that tells a damage is worded after it, but must stand before the falls that it causes.
    """
    place = len(fight.facts)
    return lambda said: fight.facts.insert(place, said)
