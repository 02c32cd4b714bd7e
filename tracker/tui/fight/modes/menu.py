"""A list in which one digit takes an item. It has no cursor, so it never shows what was taken."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from tracker.i18n import _
from tracker.session.views import ChoiceView
from tracker.tui import theme
from tracker.tui.fight.modes.base import Mode, Panel
from tracker.tui.keys import digit
from tracker.tui.kit.boxes import Hint, hints
from tracker.tui.kit.rows import Row, Span, clickable, fit, flow, grid, join, line

if TYPE_CHECKING:
    from tracker.tui.fight.table import Table

_TOP_ROW = (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)
_LOG_ROWS = 3


class Item(Struct, frozen=True):
    label: str
    take: Callable[[], object]
    number: int = 0
    """The digit that it would like. 10 is the 0 key."""
    aside: str = ""
    refusal: str = ""
    default: bool = False
    """Enter takes it."""


def item_for(choice: ChoiceView, take: Callable[[], object], default: bool = False) -> Item:
    return Item(choice.label, take, choice.number, choice.cost, choice.refusal, default)


def paged(items: Sequence[Item]) -> list[dict[int, Item]]:
    """Each item gets its own digit if it has one, else a spare one, else one on a later page."""
    first: dict[int, Item] = {}
    others = []
    for item in items:
        if 1 <= item.number <= 10 and item.number % 10 not in first:
            first[item.number % 10] = item
        else:
            others.append(item)
    # Gaps among the rules' own digits stay empty: a player's die may show one.
    spare = _TOP_ROW[max((_TOP_ROW.index(each) + 1 for each in first), default=0) :]
    pages = [first | dict(zip(spare, others, strict=False))]
    for start in range(len(spare), len(others), 10):
        pages.append(dict(zip(_TOP_ROW, others[start:], strict=False)))
    return pages


class Menu(Mode):
    def __init__(self, table: Table, title: str, items: Sequence[Item]) -> None:
        super().__init__(table)
        self.title = title
        self._default = next((item for item in items if item.default), None)
        self._refuses = any(item.refusal for item in items)
        self._pages = paged(items)
        self._page = 0

    def press(self, key: str) -> bool:
        if (number := digit(key)) is not None:
            item, self._page = self._pages[self._page].get(number), 0
            self._take(item) if item else self.missed(number)
        elif key == "enter" and self._default:
            self._take(self._default)
        elif key in ("tab", "shift+tab") and len(self._pages) > 1:
            self._page = (self._page + (1 if key == "tab" else -1)) % len(self._pages)
        elif key == "backspace" and self in self.table.stack:
            self.table.close(self)
        elif key.lower() == "f" and self in self.table.stack:
            self.table.force()
        else:
            return False
        return True

    def missed(self, number: int) -> None:
        self.table.warn(_("There is no {n} here.", n=number))

    def panel(self, width: int, height: int) -> Panel:
        cells = _cells(self._pages[self._page])
        rows = _arrange(cells, width, height) or [line(_("Nothing to choose from."), theme.MUTED)]
        corner = line(_("forcing"), theme.ALARM) if self.table.forcing else self.corner()
        return Panel(self.title, rows, corner, hints(self.foot()))

    def corner(self) -> Row:
        return ()

    def foot(self) -> list[Hint]:
        pairs = [("enter", self._default.label)] if self._default else []
        if len(self._pages) > 1:
            pairs.append(("tab", _("more ({n}/{of})", n=self._page + 1, of=len(self._pages))))
        if self._refuses and not self.table.holder:
            pairs.append(("f", _("force")))
        return pairs

    def _take(self, item: Item) -> None:
        self.table.close(self)
        item.take()


def _cells(page: dict[int, Item]) -> list[Row]:
    """A reason that refuses three items or more is given once, after them."""
    reasons = [item.refusal for item in page.values() if item.refusal]
    shared = next((reason for reason in reasons if reasons.count(reason) >= 3), "")
    cells = [_cell(number, item, shared) for number, item in page.items()]
    return [*cells, (Span("✗ ", theme.BAD), Span(shared, theme.WARNING))] if shared else cells


def _cell(number: int, item: Item, shared_reason: str) -> Row:
    aside = f" {item.aside}" if item.aside else ""
    if item.refusal:
        why = "" if item.refusal == shared_reason else f" ({item.refusal})"
        words = Span(f" {item.label}{aside}{why}", theme.MUTED)
        row = (Span(str(number), theme.MUTED), Span("✗", theme.BAD), words)
    else:
        row = (Span(str(number), theme.KEY), Span(f" {item.label}"), Span(aside, theme.INFO))
    return clickable(row, str(number))


def _arrange(cells: list[Row], width: int, height: int) -> list[Row]:
    """Whole and in columns if possible, leaving the log its rows; cut short only at the last."""
    columns, flowing = grid(cells, width), flow(cells, width, 2)
    if len(columns) >= len(cells):  # one long reason has left a single column
        columns = flow(cells, width)
    for room in (height - _LOG_ROWS, height):
        for rows in (columns, flowing):
            if len(rows) <= room:
                return rows
    count = -(-len(cells) // max(1, height))
    share = (width + 2) // count - 2
    lines = (cells[start : start + count] for start in range(0, len(cells), count))
    return [join((fit(cell, share) for cell in each), Span("  ")) for each in lines]
