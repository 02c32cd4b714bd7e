"""What the dice have decided, kept in the exchange's scratch until it lands."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from tracker.engine.fight import Fight

if TYPE_CHECKING:
    from tracker.systems.nightprowler.game import Nightprowler

Duel: TypeAlias = "Fight[Nightprowler]"
"""A fight of this game."""


class Result(NamedTuple):
    kind: Literal["damage", "loss", "effect", "gain", "met", "advance", "freed"]
    by: str
    on: str
    what: str = ""
    """A track, an effect or a Mouvement's gain."""
    amount: int = 0
    """Boxes, Passes or metres."""


def keep(fight: Fight[Nightprowler], results: Iterable[Result]) -> None:
    rows: dict[str, list[list[str | int]]] = {}
    for result in results:
        rows.setdefault(f"results/{result.kind}", []).append(list(result))
    for key, more in rows.items():
        fight.jot(key, fight.state.scratch.get(key, []) + more)


def kept(fight: Fight[Nightprowler], kind: str) -> list[Result]:
    return [Result(*row) for row in fight.state.scratch.get(f"results/{kind}", ())]
