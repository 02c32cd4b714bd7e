"""Whom the GM's keys act on: the selected fighter, or those who are marked."""

from collections.abc import Iterable

from tracker.session.views import FighterView, View
from tracker.tui.widgets.seating import in_order


class Selection:
    """It follows the question. What the GM selects or marks stays until the next answer."""

    def __init__(self) -> None:
        self.selected = ""
        self.marked: frozenset[str] = frozenset()
        self.marking = False
        """Whether digits mark fighters, and do not answer the question."""
        self._chosen = False

    def fighters(self, view: View) -> list[FighterView]:
        ids = self.marked or {self.selected}
        return [each for each in in_order(view) if each.id in ids]

    def select(self, fighter_id: str) -> None:
        self.selected, self._chosen = fighter_id, True
        if not self.marking:
            self.marked = frozenset()

    def move(self, view: View, step: int) -> None:
        ids = [each.id for each in in_order(view)]
        if self.selected in ids:
            self.select(ids[(ids.index(self.selected) + step) % len(ids)])

    def toggle(self, fighter_ids: Iterable[str]) -> None:
        self.marked ^= frozenset(fighter_ids)

    def release(self) -> None:
        self.marked, self.marking, self._chosen = frozenset(), False, False

    def follow(self, view: View, asked: str = "") -> None:
        """`asked` is the fighter to whom a new question is put."""
        self.marked = frozenset(each for each in self.marked if view.fighter(each))
        if asked and not self._chosen:
            self.selected = asked
        if view.fighter(self.selected) is None:
            self.selected = next((each.id for each in in_order(view)), "")


def digit_of(view: View, fighter_id: str) -> int:
    """In a fight of ten or fewer, a fighter has the same digit in every list: that of the row."""
    ids = [each.id for each in in_order(view)]
    return ids.index(fighter_id) + 1 if len(ids) <= 10 and fighter_id in ids else 0
