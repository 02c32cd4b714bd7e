"""The columns of the summary: hits and damage always, and the others when somebody needs them."""

from collections.abc import Callable, Sequence
from operator import attrgetter

from msgspec import Struct

from tracker.engine.game import Game
from tracker.history.tally import Tally
from tracker.model.text import Arg, Msg, msg


class Column(Struct, frozen=True):
    title: Msg
    read: Callable[[Tally], int]
    group: Arg = ""
    track: Arg = ""
    """For a track's column, the two halves of its title: "Spent" and "CS"."""


def columns_for(tallies: Sequence[Tally], game: Game, *, with_dealt: bool) -> list[Column]:
    """The damage dealt adds up to the foes' health, so it is for the GM alone."""
    always = [Column(msg("Hits"), attrgetter("hits"))]
    if with_dealt:
        always.append(Column(msg("Damage dealt"), attrgetter("dealt")))
    always.append(Column(msg("Damage taken"), attrgetter("taken")))
    if_any = [
        Column(msg("Healed"), attrgetter("healed")),
        *(_lost(key, track.label) for key, track in game.tracks.items()),
        *(_spent(key, track.label) for key, track in game.tracks.items()),
    ]
    return always + [column for column in if_any if any(map(column.read, tallies))]


def _lost(key: str, name: Msg) -> Column:
    return Column(msg("{track} lost", track=name), lambda each: each.lost[key], msg("Lost"), name)


def _spent(key: str, name: Msg) -> Column:
    return Column(msg("{pool} spent", pool=name), lambda each: each.spent[key], msg("Spent"), name)
