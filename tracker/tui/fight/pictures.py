"""A game's diagram, brought out of the sheet where the fight leaves room for it.

A diagram is paragraphs. A narrow one is a figure of the fighter, such as his body; a wide one is
a chart that his blows are read on.
"""

from collections.abc import Sequence
from itertools import groupby
from textwrap import dedent

from rich.cells import cell_len

from tracker.session.session import Session
from tracker.session.views import Line, Seat
from tracker.tui import theme
from tracker.tui.kit.rows import Row, line

FIGURE_WIDTH = 18


class Pictures:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._without: set[tuple[str, Seat, bool]] = set()
        """Most fighters have none, and a sheet is too slow to ask for at every key."""

    def figure(self, fighter_id: str, seat: Seat) -> list[Row]:
        return self._first(fighter_id, seat, narrow=True)

    def chart(self, fighter_id: str, seat: Seat) -> list[Row]:
        return self._first(fighter_id, seat, narrow=False)

    def _first(self, fighter_id: str, seat: Seat, narrow: bool) -> list[Row]:
        if fighter_id and (fighter_id, seat, narrow) not in self._without:
            diagram = self._session.sheet(fighter_id, seat).diagram
            for filled, lines in groupby(diagram, bool):
                texts = dedent("\n".join(lines)).splitlines()
                if filled and (max(map(cell_len, texts)) <= FIGURE_WIDTH) == narrow:
                    return [line(text, theme.ACCENT) for text in texts]
            self._without.add((fighter_id, seat, narrow))
        return []


def first_blow(lines: Sequence[Line]) -> tuple[str, str]:
    """Who struck, and who was struck. Both are empty if nobody was."""
    hit = next((e.fighters for e in lines if e.kind == "hit" and len(e.fighters) > 1), ("", ""))
    return hit[0], hit[1]
