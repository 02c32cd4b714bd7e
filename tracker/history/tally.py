"""What each fighter did and suffered, counted from the facts that still stand."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct, field

from tracker.engine.game import Game
from tracker.model.facts import Hit, Tracked
from tracker.model.timeline import Moment


class Tally(Struct):
    hits: int = 0
    dealt: int = 0
    taken: int = 0
    spent: Counter[str] = field(default_factory=Counter)
    """By track."""


def tallies(moments: Iterable[Moment], game: Game) -> defaultdict[str, Tally]:
    """By fighter id. Damage is what was really lost, after armour and down to the track's floor."""
    counted: defaultdict[str, Tally] = defaultdict(Tally)
    for fact in (fact for moment in moments for fact in moment.action.facts):
        if isinstance(fact, Hit):
            counted[fact.attacker].hits += 1
        elif isinstance(fact, Tracked) and fact.change < 0:
            if fact.cause == "spend":
                counted[fact.fighter].spent[fact.track] -= fact.change
            elif _is_damage(fact, game):
                counted[fact.fighter].taken -= fact.change
                if fact.by not in ("", fact.fighter):
                    counted[fact.by].dealt -= fact.change
    return counted


def _is_damage(loss: Tracked, game: Game) -> bool:
    track = game.tracks.get(loss.track)
    return loss.cause == "damage" or (loss.cause == "gm" and track is not None and track.vital)
