"""Fitting the fighters into the roster: how wide each column is, and what goes on which row.

Names and states stay whole for as long as there is room anywhere. When a fighter's states do not
fit on the row, these are tried in turn: a second row that costs nothing, the target's digit in
place of the name, a second row taken from the question, and only then a count of those left out.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from rich.cells import cell_len

from tracker.i18n import _
from tracker.session.views import Badge, CellView, FighterView, View
from tracker.tui.widgets.cells import Column, Room, columns_for, span_of

MARGIN = 3
"""The columns before a name: the cursor, the digit or the mark, and a space."""
FRAMES = 5
"""The two panes' borders, and the space that the second starts with."""
_LEAST_TAIL = 13
_LEAST_NAME = 9
_ROOMS = (Room(12, 8), Room(10, 8), Room(8, 6), Room(6, 5), Room(4, 4), Room(3, 2))
_OUT_SIGNS = {"down": "×", "dead": "†", "gone": "→"}


class Widths(Struct, frozen=True):
    name: int
    vitals: tuple[Column, ...]
    target: int
    tail: int
    """For the target and the states together."""
    initiative: tuple[Column, ...]
    pick: int

    @property
    def right(self) -> int:
        """The whole of the initiative pane."""
        return 3 + span_of(self.initiative) + self.pick


class Row(Struct, frozen=True):
    kind: Literal["heading", "side", "fighter", "states", "out"]
    side: int
    title: str = ""
    """The side's name, or the target's as it is shown."""
    fighters: tuple[FighterView, ...] = ()
    badges: tuple[Badge, ...] = ()
    left_out: int = 0
    digit: str = ""


def by_side(view: View) -> dict[str, list[FighterView]]:
    sides: dict[str, list[FighterView]] = {}
    for fighter in view.fighters:
        sides.setdefault(fighter.side, []).append(fighter)
    return sides


def in_order(view: View) -> list[FighterView]:
    """Side by side, as they stand on the screen. Their digits follow this order."""
    return [fighter for side in by_side(view).values() for fighter in side]


def out_words(fighter: FighterView) -> tuple[str, str]:
    """The sign and the word for one who takes no part."""
    if fighter.status == "active":
        return "◊", _("hidden")
    return _OUT_SIGNS[fighter.status], fighter.condition


def pick_text(fighter: FighterView) -> str:
    """What the pick column says. A reason that already shows among the states is a dash."""
    said = fighter.pick == "none" and any(e.label == fighter.option for e in fighter.badges)
    return "–" if said else fighter.option


def widths_for(view: View, width: int) -> Widths:
    fighters = view.fighters
    names = max((cell_len(each.name) for each in fighters), default=0)
    first_side = cell_len(fighters[0].side) + 1 - MARGIN if fighters else 0
    states = max((_width_of(each.badges) for each in fighters), default=0)
    picks = max((cell_len(pick_text(each)) for each in fighters), default=0)
    cells = tuple(e.vitals for e in fighters), tuple(e.initiative for e in fighters)
    pick, title = max(picks, cell_len(_("pick")), 4), cell_len(view.initiative_title)
    return _share(width, names, min(first_side, 14), *cells, states, pick, title)


@lru_cache(maxsize=8)
def _share(
    width: int,
    names: int,
    side: int,
    vitals: tuple[tuple[CellView, ...], ...],
    initiative: tuple[tuple[CellView, ...], ...],
    states: int,
    pick: int,
    title: int,
) -> Widths:
    """Bars and pips shrink first, and a name is cut only when nothing else can give."""
    name = max(names, side)
    if width >= 96:
        pick = max(pick, 15)  # so that no column moves at the reveal
    wanted = names + 1 + min(max(states, 12), 30)
    for room in _ROOMS:
        left, right = columns_for(vitals, room), columns_for(initiative, room)
        picks = max(pick, title + 3 - span_of(right))
        tail = width - FRAMES - MARGIN - name - 1 - span_of(left) - span_of(right) - picks
        if tail >= (wanted if room.bar > 4 else _LEAST_TAIL):
            break
    cut = max(0, min(8 - tail, name - _LEAST_NAME))
    tail += cut
    clipped = max(0, min(4 - tail, picks - 4))
    tail += clipped
    return Widths(name - cut, left, min(names, tail), tail, right, picks - clipped)


def rows_for(view: View, widths: Widths, easy: int, most: int) -> list[Row]:
    """`easy` rows cost the other panes nothing. With more than `most`, the roster scrolls."""
    rows = _rows(view, widths, by_digit=False, seconds=len(view.fighters))
    if len(rows) <= easy or len(view.fighters) > 10:
        return rows
    bare = len(_rows(view, widths, by_digit=True, seconds=0))
    return _rows(view, widths, by_digit=True, seconds=most - bare, spare=easy - bare)


def _rows(view: View, widths: Widths, *, by_digit: bool, seconds: int, spare: int = 0) -> list[Row]:
    everyone = in_order(view)
    digits = {e.id: str(n % 10) for n, e in enumerate(everyone, 1)} if len(everyone) <= 10 else {}
    names, rows = {each.id: each.name for each in everyone}, list[Row]()
    whole = MARGIN + widths.name + 1 + span_of(widths.vitals) + widths.tail
    for number, (side, members) in enumerate(by_side(view).items()):
        rows.append(Row("side" if rows else "heading", number, side))
        out = [each for each in members if each.status != "active"]
        for fighter in members:
            if len(out) > 1 and fighter.status != "active":
                continue
            target, digit = names.get(fighter.target, ""), digits.get(fighter.id, "")
            if fighter.hidden or fighter.status != "active":
                target = " ".join(out_words(fighter))
            elif fighter.target in digits and not _fits(target, fighter.badges, widths.tail):
                short = f"→{digits[fighter.target]}"
                helps = seconds <= 0 or _fits(short, fighter.badges, widths.tail)
                if cell_len(target) > widths.tail or (by_digit and spare <= 0 and helps):
                    target = short
            first, *more = _split(fighter.badges, widths.tail - cell_len(target) - 1, whole - 5)
            if len(more) > seconds:
                more, first = [], _split(fighter.badges, widths.tail - cell_len(target) - 4, 0)[0]
            seconds, spare = seconds - len(more), spare - len(more)
            left_out = 0 if more else len(fighter.badges) - len(first)
            rows.append(Row("fighter", number, target, (fighter,), first, left_out, digit))
            rows += [Row("states", number, "", (fighter,), each) for each in more]
        rows += _shared_rows(out, number, whole - MARGIN) if len(out) > 1 else []
    return rows


def _shared_rows(out: Sequence[FighterView], side: int, width: int) -> list[Row]:
    rows: list[list[FighterView]] = []
    used = width
    for fighter in out:
        needed = cell_len(fighter.name) + 4 + sum(cell_len(each) + 1 for each in fighter.flags)
        if used + needed > width + 2:
            rows.append([])
            used = 0
        rows[-1].append(fighter)
        used += needed
    return [Row("out", side, fighters=tuple(each)) for each in rows]


def _fits(target: str, badges: Sequence[Badge], room: int) -> bool:
    return cell_len(target) + _width_of(badges) <= room


def _split(badges: Sequence[Badge], first: int, later: int) -> list[tuple[Badge, ...]]:
    """The badges of the fighter's own row, then those of each further row."""
    rows: list[list[Badge]] = [[]]
    room = first + 1
    for badge in badges:
        if (needed := _width_of([badge])) > room:
            rows.append([])
            room = later + 1
        rows[-1].append(badge)
        room -= needed
    return list(map(tuple, rows))


def _width_of(badges: Sequence[Badge]) -> int:
    """With a space before each."""
    return sum(1 + cell_len(e.label + ("" if e.left is None else f"({e.left})")) for e in badges)
