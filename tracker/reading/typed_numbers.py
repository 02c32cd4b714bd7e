"""Whole numbers as they are typed at the table: a die's face, or a small sum."""

import re

from tracker.model.errors import BadInput
from tracker.model.text import msg


def is_complete(typed: str, low: int, high: int) -> bool:
    """Whether no further digit could fit: on a d20, 7 is complete and 1 is not."""
    if not re.fullmatch(r"[0-9]{1,9}", typed):
        return False
    is_ten = typed == "0" and (low, high) == (1, 10)
    return is_ten or len(typed) >= len(str(high)) or int(typed) * 10 > high


def face_of(digits: str, low: int, high: int) -> int:
    """A d10 shows 0 for ten, and percentile dice 00 for a hundred."""
    return int(digits) or (high if low == 1 and high in (10, 100) else 0)


def whole_sum(text: str, low: int, high: int) -> int:
    """What a number or a sum comes to. Raises BadInput for dice, and outside the bounds."""
    if re.fullmatch(r"[+-]?[0-9]{1,9}( ?[+-] ?[0-9]{1,9})*", text):
        total = sum(map(int, re.findall(r"[+-]?[0-9]+", text.replace(" ", ""))))
        if low <= total <= high:
            return total
    wanted = msg("a number from {low} to {high}", low=low, high=high)
    found = msg('"{text}"', text=text[:40])
    raise BadInput(msg("expected {wanted}, found {found}", wanted=wanted, found=found))
