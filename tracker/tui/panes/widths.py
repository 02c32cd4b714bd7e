"""Sharing one width between the columns of the combatants and of the initiative pane."""

from functools import lru_cache

from msgspec import Struct
from rich.cells import cell_len

from tracker.session.views import CellView, View
from tracker.tui.kit.boxes import FRAME
from tracker.tui.panes.cells import Column, columns_for, span_of

MARKER = 2
# Effects and revealed picks share some spare room, so that no other column moves when they come.
_SHARED, _LEAST_EFFECTS, _LEAST_PICK, _USUAL_PICK = 20, 6, 5, 9
# From roomy to tight, the most that each may take: name, target, bar, pips, words.
_STEPS = (
    (24, 16, 10, 8, 24),
    (18, 12, 8, 6, 18),
    (14, 10, 6, 5, 14),
    (12, 8, 5, 4, 12),
    (12, 7, 4, 4, 10),
    (11, 6, 4, 4, 9),
    (10, 6, 4, 2, 9),
    (9, 5, 3, 2, 7),
    (8, 4, 2, 2, 4),
)


class Widths(Struct, frozen=True):
    name: int
    vitals: tuple[Column, ...]
    target: int
    effects: int
    initiative: tuple[Column, ...]
    pick: int

    @property
    def left(self) -> int:
        """The whole box of the combatants."""
        return FRAME + MARKER + self.name + span_of(self.vitals) + self.target + self.effects + 1


def widths_for(view: View, width: int, effects: int, pick: int) -> Widths:
    """`effects` and `pick` are the widths that those two columns would like."""
    names = max((cell_len(text) for e in view.fighters for text in (e.name, e.side)), default=0)
    vitals = tuple(each.vitals for each in view.fighters)
    initiative = tuple(each.initiative for each in view.fighters)
    title = cell_len(view.initiative_title)
    return _share(width, max(names, 6), vitals, initiative, effects, pick, title)


@lru_cache(maxsize=8)
def _share(
    width: int,
    names: int,
    vitals: tuple[tuple[CellView, ...], ...],
    initiative: tuple[tuple[CellView, ...], ...],
    effects: int,
    pick: int,
    title: int,
) -> Widths:
    for most_name, most_target, *limits in _STEPS:
        name, target = min(names, most_name), min(names, most_target)
        left, right = columns_for(vitals, *limits), columns_for(initiative, *limits)
        picks = max(_LEAST_PICK, min(title, limits[-1] + 10) - span_of(right))
        taken = 2 * FRAME + MARKER + name + 1 + span_of(left) + target + span_of(right) + picks
        if width - taken >= min(_SHARED, limits[-1] + 3):
            break
    spare = max(0, width - taken)
    first_claim = min(_USUAL_PICK - picks, spare - min(effects, _LEAST_EFFECTS))
    extra = max(0, min(pick - picks, max(first_claim, spare - effects)))
    return Widths(name, left, target, spare - extra, right, picks + extra)
