"""Dice expressions, such as `2d6+1d4-1`, `d%` or `(1d6+1)*2`."""

from __future__ import annotations

import re
from collections import deque
from functools import lru_cache
from itertools import product

from msgspec import Struct

from tracker.model import limits
from tracker.model.errors import BadInput
from tracker.model.names import clean, plain_signs
from tracker.model.text import msg

THROWS_OF_2D6 = tuple(product(range(1, 7), repeat=2))

_TOKEN = re.compile(r" ?(?:([0-9]{0,9}) ?d ?([0-9]{1,9}|%)|([0-9]{1,9})|([-+*()])) ?")
_TIMES_SIGNS = str.maketrans("x×", "**")


class Pool(Struct, frozen=True):
    count: int
    sides: int
    factor: int = 1
    """What its total is multiplied by: 1 or -1, unless the expression has a `*`."""

    def __str__(self) -> str:
        times = f"*{abs(self.factor)}" if abs(self.factor) != 1 else ""
        return f"{'-' if self.factor < 0 else '+'}{self.count}d{self.sides}{times}"


class Dice(Struct, frozen=True):
    pools: tuple[Pool, ...] = ()
    bonus: int = 0

    def __str__(self) -> str:
        text = "".join(map(str, self.pools))
        return (text + (f"{self.bonus:+}" if self.bonus or not text else "")).removeprefix("+")

    @property
    def least(self) -> int:
        return self.bonus + sum(e.count * min(e.factor, e.factor * e.sides) for e in self.pools)

    @property
    def most(self) -> int:
        return self.bonus + sum(e.count * max(e.factor, e.factor * e.sides) for e in self.pools)

    def plus(self, other: Dice) -> Dice:
        return Dice(self.pools + other.pools, self.bonus + other.bonus)

    def times(self, factor: int) -> Dice:
        pools = (Pool(each.count, each.sides, each.factor * factor) for each in self.pools)
        return Dice(tuple(pools), self.bonus * factor)

    def ways(self) -> dict[int, int]:
        """For each total, how many throws give it."""
        faces = sum(pool.count * pool.sides * abs(pool.factor) for pool in self.pools)
        if faces > limits.FACES_IN_ODDS:
            cause = msg("exact odds stop at dice of {most} faces in all", most=limits.FACES_IN_ODDS)
            raise BadInput(cause)
        totals = {self.bonus: 1}
        for pool in self.pools:
            for _ in range(pool.count):
                before, totals = totals, {}
                for total, count in before.items():
                    for face in range(1, pool.sides + 1):
                        reached = total + pool.factor * face
                        totals[reached] = totals.get(reached, 0) + count
        return totals


@lru_cache(maxsize=1024)
def parse_dice(expression: str | int) -> Dice:
    text = plain_signs(str(expression)[: limits.TEXT_LENGTH]).lower().translate(_TIMES_SIGNS)
    try:
        tokens = _tokens(text)
        dice = _sum(tokens)
        if tokens:
            raise ValueError
    except (ValueError, IndexError):
        shown = clean(str(expression)[:40])
        raise BadInput(msg('"{text}" is not a number or dice such as 1d6+1', text=shown)) from None
    _check(dice)
    return dice


def _tokens(text: str) -> deque[Dice | str]:
    """Each number or pool as Dice, and each sign or bracket as itself."""
    if text.count("(") > limits.NESTING:
        raise ValueError
    tokens, position = deque[Dice | str](), 0
    while position < len(text):
        found = _TOKEN.match(text, position)
        if not found:
            raise ValueError
        count, sides, number, sign = found.groups()
        if sides:
            tokens.append(Dice((Pool(int(count or 1), 100 if sides == "%" else int(sides)),)))
        else:
            tokens.append(sign or Dice(bonus=int(number)))
        position = found.end()
    return tokens


def _sum(tokens: deque[Dice | str]) -> Dice:
    if tokens[0] not in ("+", "-"):
        tokens.appendleft("+")
    total = Dice()
    while tokens and tokens[0] in ("+", "-"):
        sign = -1 if tokens.popleft() == "-" else 1
        total = total.plus(_product(tokens).times(sign))
    return total


def _product(tokens: deque[Dice | str]) -> Dice:
    result = _factor(tokens)
    while tokens and tokens[0] == "*":
        tokens.popleft()
        other = _factor(tokens)
        if result.pools and other.pools:
            raise ValueError
        result = other.times(result.bonus) if other.pools else result.times(other.bonus)
    return result


def _factor(tokens: deque[Dice | str]) -> Dice:
    token = tokens.popleft()
    if isinstance(token, Dice):
        return token
    if token != "(":
        raise ValueError
    inside = _sum(tokens)
    if tokens.popleft() != ")":
        raise ValueError
    return inside


def _check(dice: Dice) -> None:
    pools = dice.pools
    if any(pool.count < 1 for pool in pools) or sum(pool.count for pool in pools) > limits.DICE:
        raise BadInput(msg("an expression holds from 1 to {most} dice", most=limits.DICE))
    if any(not 1 <= pool.sides <= limits.DIE_SIDES for pool in pools):
        raise BadInput(msg("a die has from 1 to {most} sides", most=limits.DIE_SIDES))
    if any(not 1 <= abs(pool.factor) <= limits.DICE for pool in pools):
        raise BadInput(msg("dice are multiplied by 1 to {most}", most=limits.DICE))
    if abs(dice.bonus) > limits.NUMBER:
        raise BadInput(msg("a number goes up to {most}", most=limits.NUMBER))
