"""Picks and targets that players set from their phones while the GM is busy with something else.

The GM cannot know when one arrives, so undo passes over them to the GM's own last action.
"""

from collections.abc import Sequence

from tracker.model import facts
from tracker.model.timeline import Moment


def before_early_picks(moments: Sequence[Moment]) -> int:
    """The index of the last moment that is no early pick, or of the last one if they all are."""
    last = len(moments) - 1
    return next((index for index in range(last, 0, -1) if not is_early_pick(moments[index])), last)


def is_early_pick(moment: Moment) -> bool:
    """Whether it is a player's own pick or target, and revealed nothing."""
    action = moment.action
    if moment.corrected or not action.seat or action.kind not in ("pick", "command"):
        return False
    return not moment.holds(facts.Revealed)


def leaves_picks_standing(moment: Moment) -> bool:
    """Whether the early picks that came after this moment still make sense once it is undone.

    They do not if they belong to the next exchange, or if they may name someone who arrived.
    """
    if moment.replaced or moment.corrected or moment.action.kind == "undo":
        return False
    return not any(map(moment.holds, (facts.Closed, facts.Entered, facts.Edited, facts.Became)))


def before_all_early_picks(moments: Sequence[Moment]) -> Moment:
    """The fight as the GM, or the last reveal or answer, left it."""
    index = before_early_picks(moments)
    return moments[0] if is_early_pick(moments[index]) else moments[index]
