"""AMOUNT: a number, a sum or dice, rolled once for all the fighters of a command."""

from typing import Any

from msgspec import Struct

from tracker.engine.fight import Fight
from tracker.model import limits
from tracker.model.dice import Dice
from tracker.model.fighter import Fighter
from tracker.model.text import Msg, Num, joined, msg, verbatim


class Amount(Struct, frozen=True):
    total: int
    faces: tuple[int, ...] = ()
    details: tuple[Msg, ...] = ()
    """The dice behind the total, for a line of the log. A plain number has none."""


def roll_amount(
    fight: Fight[Any],
    dice: Dice,
    *,
    by: Fighter | None = None,
    prompt: Msg | None = None,
    low: int = -limits.NUMBER,
) -> Amount:
    """The dice are the GM's unless they are `by` a fighter. The total is never under `low`."""
    total, faces, prompt = dice.bonus, list[int](), prompt or verbatim(str(dice))
    for pool in dice.pools:
        if by:
            thrown = fight.ask.dice(by, "amount", prompt, pool.count, pool.sides)
        else:
            thrown = fight.ask.gm_dice(prompt, pool.count, pool.sides)
        total += pool.factor * sum(thrown)
        faces += thrown
    if not faces:
        return Amount(max(low, total))
    shown = joined(map(Num, faces))
    detail = msg("{dice}: {total} ({faces})", dice=str(dice), total=Num(total), faces=shown)
    return Amount(max(low, total), tuple(faces), (detail,))
