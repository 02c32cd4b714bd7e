"""The combatants and the initiative pane, side by side, with one row for each fighter in both."""

from functools import lru_cache

from msgspec import Struct
from rich.style import Style

from tracker.i18n import _
from tracker.session.views import FighterView, View
from tracker.tui import theme
from tracker.tui.kit.boxes import box
from tracker.tui.kit.rows import Row, beside, clickable, line, width_of
from tracker.tui.panes.combatants import badges, fighter_row, side_row
from tracker.tui.panes.initiative import heading_row, initiative_row, pick_width
from tracker.tui.panes.widths import Widths, widths_for


class FighterAt(Struct, frozen=True):
    """What a click on a fighter's row sends."""

    fighter: str


def by_side(view: View) -> dict[str, list[FighterView]]:
    sides: dict[str, list[FighterView]] = {}
    for fighter in view.fighters:
        sides.setdefault(fighter.side, []).append(fighter)
    return sides


def in_order(view: View) -> list[FighterView]:
    """As they stand on the screen."""
    return [fighter for side in by_side(view).values() for fighter in side]


def side_style(index: int) -> Style:
    return theme.SIDES[index % len(theme.SIDES)]


def full_height(view: View) -> int:
    return 2 + max(1, len(view.fighters) + len(by_side(view)))


class RosterPane:
    """When the fighters do not all fit, it scrolls to keep the selected one in sight."""

    def __init__(self) -> None:
        self._top = 0

    def draw(self, view: View, width: int, height: int, selected: str = "") -> list[Row]:
        """At most `height` rows, and fewer if fewer will do."""
        sides = by_side(view)
        if not sides:
            return box(_("Combatants"), [line(_("Nobody is here yet."), theme.MUTED)], width)
        effects = max(sum(width_of(badge) + 1 for badge in badges(e)) for e in view.fighters)
        widths = widths_for(view, width, effects, pick_width(view.fighters))
        entries: list[FighterView | str] = []
        for side, own in sides.items():
            entries += [side, *own] if entries else own
        room = max(1, height - 3)
        top = self._scroll(entries, room, selected)
        order, names = list(sides), {each.id: each.name for each in view.fighters}
        # The headings name the side of the rows under them, wherever it has scrolled to.
        above_top = entries[top - 1] if top else order[0]
        first = above_top if isinstance(above_top, str) else above_top.side
        left = side_row(first, side_style(order.index(first)), widths, first=True)
        rows = [_framed(left, heading_row(widths), widths, width)]
        for entry in entries[top : top + room]:
            if isinstance(entry, str):
                label = side_row(entry, side_style(order.index(entry)), widths, first=False)
                rows.append(_framed(label, (), widths, width))
            else:
                target = names.get(entry.target, "")
                rows.append(_fighter(entry, target, widths, width, entry.id == selected))
        above, below = (_count(each) for each in (entries[:top], entries[top + room :]))
        titles = (_("Combatants"), view.initiative_title)
        head, foot = _borders(titles, widths.left, width, above, below)
        return [head, *rows, foot]

    def _scroll(self, entries: list[FighterView | str], room: int, selected: str) -> int:
        for index, entry in enumerate(entries):
            if not isinstance(entry, str) and entry.id == selected:
                self._top = max(min(self._top, index - 1), min(index, index - room + 2))
        self._top = max(0, min(self._top, len(entries) - room))
        return self._top


def _count(entries: list[FighterView | str]) -> int:
    return sum(not isinstance(each, str) for each in entries)


@lru_cache(maxsize=256)
def _fighter(fighter: FighterView, target: str, widths: Widths, width: int, selected: bool) -> Row:
    left, right = fighter_row(fighter, target, widths, selected), initiative_row(fighter, widths)
    return clickable(_framed(left, right, widths, width), FighterAt(fighter.id))


@lru_cache(maxsize=32)
def _framed(left: Row, right: Row, widths: Widths, width: int) -> Row:
    return box("", [left], widths.left)[1] + box("", [right], width - widths.left)[1]


@lru_cache(maxsize=8)
def _borders(titles: tuple[str, str], left: int, width: int, above: int, below: int) -> list[Row]:
    corner = line(f"↑ {above}", theme.ACCENT, "up") if above else ()
    foot = line(f"↓ {below}", theme.ACCENT, "down") if below else ()
    return beside(
        box(titles[0], [], left, corner=corner, foot=foot), box(titles[1], [], width - left)
    )
