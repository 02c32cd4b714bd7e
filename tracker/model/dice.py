"""Dice expressions, such as `2d6+1d4-1`."""

import re
from functools import lru_cache
from itertools import product

from msgspec import Struct

from tracker.model import limits
from tracker.model.errors import BadInput
from tracker.model.names import clean, plain_signs
from tracker.model.text import msg

THROWS_OF_2D6 = tuple(product(range(1, 7), repeat=2))

_TERM = re.compile(r"([+-])(?:([0-9]{0,9}) ?d ?([0-9]{1,9})|([0-9]{1,9}))")


class Pool(Struct, frozen=True):
    count: int
    sides: int
    sign: int = 1


class Dice(Struct, frozen=True):
    pools: tuple[Pool, ...] = ()
    bonus: int = 0

    def __str__(self) -> str:
        text = "".join(f"{pool.sign * pool.count:+}d{pool.sides}" for pool in self.pools)
        return (text + (f"{self.bonus:+}" if self.bonus or not text else "")).removeprefix("+")

    def ways(self) -> dict[int, int]:
        """For each total, how many throws give it."""
        if sum(pool.count * pool.sides for pool in self.pools) > limits.FACES_IN_ODDS:
            cause = msg("exact odds stop at dice of {most} faces in all", most=limits.FACES_IN_ODDS)
            raise BadInput(cause)
        totals = {self.bonus: 1}
        for pool in self.pools:
            for _ in range(pool.count):
                before, totals = totals, {}
                for total, count in before.items():
                    for face in range(1, pool.sides + 1):
                        reached = total + pool.sign * face
                        totals[reached] = totals.get(reached, 0) + count
        return totals


@lru_cache(maxsize=1024)
def parse_dice(expression: str | int) -> Dice:
    text = plain_signs(str(expression)[: limits.TEXT_LENGTH]).lower()
    text = text if text.startswith(("+", "-")) else f"+{text}"
    pools, bonus, position = [], 0, 0
    while position < len(text):
        term = _TERM.match(text, position)
        if not term:
            shown = clean(str(expression)[:40])
            raise BadInput(msg('"{text}" is not a number or dice such as 1d6+1', text=shown))
        sign, count, sides, number = term.groups()
        if number:
            bonus += int(sign + number)
        else:
            pools.append(Pool(int(count or 1), int(sides), int(sign + "1")))
        position = term.end()
    _check(pools, bonus)
    return Dice(tuple(pools), bonus)


def _check(pools: list[Pool], bonus: int) -> None:
    if any(pool.count < 1 for pool in pools) or sum(pool.count for pool in pools) > limits.DICE:
        raise BadInput(msg("an expression holds from 1 to {most} dice", most=limits.DICE))
    if any(not 1 <= pool.sides <= limits.DIE_SIDES for pool in pools):
        raise BadInput(msg("a die has from 1 to {most} sides", most=limits.DIE_SIDES))
    if abs(bonus) > limits.NUMBER:
        raise BadInput(msg("a number goes up to {most}", most=limits.NUMBER))
