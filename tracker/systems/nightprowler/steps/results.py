"""What the dice have decided, kept in the exchange's scratch until it lands."""

from collections.abc import Iterable
from itertools import starmap
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import astuple

from tracker.engine.fight import Fight
from tracker.systems.nightprowler.passe.referee import Referee

Duel: TypeAlias = Fight[Referee]
"""A fight of this game."""


class Result(Struct, frozen=True):
    kind: Literal["damage", "loss", "effect", "gain", "met", "advance", "freed"]
    by: str
    on: str
    what: str = ""
    """A track, an effect or a Mouvement's gain."""
    amount: int = 0
    """Boxes, Passes or metres."""


def keep(fight: Duel, results: Iterable[Result]) -> None:
    rows: dict[str, list[list[str | int]]] = {}
    for result in results:
        rows.setdefault(f"results/{result.kind}", []).append(list(astuple(result)))
    for key, more in rows.items():
        fight.jot(key, fight.state.scratch.get(key, []) + more)


def kept(fight: Duel, kind: str) -> list[Result]:
    return list(starmap(Result, fight.state.scratch.get("results/" + kind, ())))
