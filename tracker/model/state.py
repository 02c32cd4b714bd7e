"""A fight at one moment. It is never changed in place: `evolve` makes the next one."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from tracker.model.facts import Paused
from tracker.model.fighter import Data, Fighter, Timer
from tracker.model.questions import Answer, Order, Pick


class State(Struct, frozen=True):
    system: str = ""
    title: str = ""
    rules: Data = {}
    seed: int = 0
    rerolls: int = 0
    ended: bool = False
    exchange: int = 0
    """How many exchanges have closed."""
    fighters: dict[str, Fighter] = {}
    """By id, in roster order."""
    pairs: dict[tuple[str, str], Data] = {}
    entered: dict[str, Fighter] = {}
    """Each fighter as first seen, before any wound or edit: the model for one more."""
    order: tuple[str, ...] = ()
    """Those whom the GM has put first, in a game that has turns."""
    timers: tuple[Timer, ...] = ()
    """Secret: players never see a countdown."""

    picks: dict[str, Pick] = {}
    """Sealed, and secret."""
    skipped: tuple[str, ...] = ()
    waiting: tuple[Answer, ...] = ()
    """Secret too: an answer given ahead can give a pick away."""
    postponed: tuple[Order, ...] = ()
    """Secret too: it holds the picks of the next exchange."""

    revealed: bool = False
    options: dict[str, str] = {}
    """What each fighter is doing, from the reveal to the close."""
    last_options: dict[str, str] = {}
    repeats: dict[str, int] = {}
    """For how many exchanges each fighter has kept that option, if more than one."""
    scratch: Data = {}
    pause: Paused | None = None
    dice_rolled: dict[tuple[str, str], int] = {}
    """By fighter and question, in this exchange."""
    turns_taken: dict[str, int] = {}
    """Each fighter's targets, picks and answers in this exchange, counted to spot a stale tap."""

    @property
    def fighting(self) -> list[Fighter]:
        # `Fighter.fighting` spelt out: a simulation asks this a dozen times in each exchange.
        return [e for e in self.fighters.values() if e.status == "active" and not e.hidden]

    @property
    def over(self) -> bool:
        return len({each.side for each in self.fighters.values() if each.status == "active"}) <= 1

    def foes(self, fighter: Fighter) -> list[Fighter]:
        return [other for other in self.fighting if other.side != fighter.side]

    def target_of(self, fighter: Fighter) -> Fighter | None:
        """A fighter's target, as long as that one is in the fight."""
        target = self.fighters.get(fighter.target)
        return target if target and target.fighting else None

    def in_order(self, fighter_ids: Iterable[str]) -> list[str]:
        """Those whom the GM has put first, then the others as they come."""
        places = {fighter_id: place for place, fighter_id in enumerate(self.order)}
        return sorted(fighter_ids, key=lambda each: places.get(each, len(places)))

    def pair(self, fighter: str, other: str, key: str) -> Any:
        """What the rules marked about one fighter towards another, or None."""
        marks = self.pairs.get((fighter, other))
        return marks.get(key) if marks else None
