"""One thing that a person did: the unit of saving and of undo."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from tracker.model.facts import Fact, Postponed
from tracker.model.text import Msg, Wording

ActionKind = Literal["start", "pick", "ahead", "answer", "command", "run", "amend", "undo", "redo"]


class Action(Struct, frozen=True, omit_defaults=True):
    """An action's number is its place in the save, counting from 0."""

    kind: ActionKind
    label: Msg
    """What undo calls it. It never gives a pick away."""
    facts: tuple[Fact, ...] = ()
    drops: tuple[int, ...] = ()
    """The numbers of the earlier actions that it takes back."""
    time: int = 0
    """Seconds since 1970."""
    seat: str = ""
    """The fighter whose player did it from a phone. Empty for all that the GM does."""
    fight_id: str = ""
    """On the first action only: what tells this fight from all others, wherever its file goes."""
    wording: Wording = {}
    """The translations of the sentences that the fight uses here for the first time."""
    keeps: int = 0
    """On a correction only: how many moments of the fight stay as they were."""
    replayed: tuple[Action, ...] = ()
    """On a correction only: the rest of the fight, played again."""

    def all_facts(self) -> Iterator[Fact]:
        """Those of what it played again, then its own."""
        for action in (*self.replayed, self):
            yield from action.facts

    def parted(self) -> tuple[tuple[Fact, ...], tuple[Fact, ...]]:
        """Its own facts, then those of the commands that a format-1 correction had postponed."""
        ends = (n for n, fact in enumerate(self.facts, 1) if fact == Postponed())
        end = next(ends, len(self.facts))
        return self.facts[:end], self.facts[end:]


def new_fight_id() -> str:
    return os.urandom(10).hex()
