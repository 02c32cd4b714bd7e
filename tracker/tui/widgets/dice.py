"""The dice of an exchange as they land: each pair on a row, with who beat whom in the middle."""

from collections.abc import Sequence
from functools import lru_cache

from textual.content import Content
from textual.reactive import reactive

from tracker.session.views import Bout, BoutSide, Throw
from tracker.tui.widgets.pane import Pane, tagged
from tracker.tui.widgets.text import GAP, fit, separated, stacked, styled, to_right, widest

_NOBODY = BoutSide("", "", "")


class Dice(Pane):
    bouts: reactive[tuple[Bout, ...]] = reactive(())

    def render(self) -> Content:
        bouts, height = self.bouts, self.size.height
        if len(dice_rows(bouts, self.size.width)) > height:
            bouts = tuple(sorted(bouts, key=_urgency)[:height])
        return stacked(dice_rows(bouts, self.size.width)[:height])


@lru_cache(maxsize=4)
def dice_rows(bouts: tuple[Bout, ...], width: int) -> list[Content]:
    """Face to face, with the options if they fit. Failing that, one row for each fighter."""
    for with_options in (True, False):
        rows = _face_to_face(bouts, with_options)
        if (spare := width - widest(rows)) >= 0:
            return [row.pad_left(spare // 2) for row in rows]
    return _one_by_one(bouts)


def _urgency(bout: Bout) -> tuple[bool, bool, bool]:
    """When they do not all fit: the pair whose die is asked, then the wins, then other dice."""
    asked, rolled = any(e.awaited for e in bout.sides), any(e.throws for e in bout.sides)
    return not asked, not bout.winner, not rolled


def _face_to_face(bouts: Sequence[Bout], with_options: bool) -> list[Content]:
    table = []
    for bout in bouts:
        a, b = (*bout.sides, _NOBODY)[:2]
        options = [styled(each.option if with_options else "", "$muted") for each in (a, b)]
        middle = [_throws(a), _verdict(bout), _throws(b)]
        table.append([_name(a, bout), options[0], *middle, options[1], _name(b, bout)])
    widths = [widest(column) for column in zip(*table, strict=True)]
    rows = []
    for row in table:
        row[2] = to_right(row[2], widths[2])
        row[3] = row[3].pad_left((widths[3] - row[3].cell_length) // 2)
        rows.append(
            separated(GAP, (fit(cell, n) for cell, n in zip(row, widths, strict=True) if n))
        )
    return rows


def _one_by_one(bouts: Sequence[Bout]) -> list[Content]:
    names = widest(Content(side.name) for bout in bouts for side in bout.sides)
    rows = []
    for bout in bouts:
        brackets = "╭╰" if len(bout.sides) > 1 else " "
        for bracket, side in zip(brackets, bout.sides, strict=True):
            won = styled(f"◄ {bout.verdict}" if bout.winner == side.fighter else "", "bold $accent")
            parts = (fit(_name(side, bout), names), _throws(side), won)
            rows.append(styled(f"{bracket} ", "$frame") + separated(GAP, parts))
    return rows


def _name(side: BoutSide, bout: Bout) -> Content:
    won = side.fighter and side.fighter == bout.winner
    return tagged(styled(side.name, "bold $accent" if won else ""), fighter=side.fighter)


def _verdict(bout: Bout) -> Content:
    if not bout.winner:
        return styled(bout.verdict or "·" * (len(bout.sides) > 1), "$muted")
    first = bout.winner == bout.sides[0].fighter
    return styled(f"◄ {bout.verdict}" if first else f"{bout.verdict} ►", "bold $accent")


def _throws(side: BoutSide) -> Content:
    awaited = [styled("[?]", "bold reverse $accent")] if side.awaited else []
    return Content(" ").join([*map(_throw, side.throws), *awaited])


def _throw(throw: Throw) -> Content:
    """`[12]≤14`, or `[3+4]>6`. A roll that is no test has its name instead."""
    faces = f"[{'+'.join(map(str, throw.faces))}]"
    if throw.passed is None:
        return Content.assemble((f"{throw.label} ", "$muted"), (faces, "bold"))
    sign = "✓" if throw.passed else "✗"
    strict = throw.sign == "<"
    most = None if throw.threshold is None else throw.threshold - strict
    if most is not None and throw.passed == (sum(throw.faces) <= most):
        sign = throw.sign if throw.passed else "≥" if strict else ">"
    needed = "" if throw.threshold is None else str(throw.threshold).replace("-", "−")
    colour = "$success" if throw.passed else "$error"
    drawn = Content.assemble((faces, f"bold {colour}"), (sign + needed, "$muted"))
    return tagged(drawn, tip=throw.label)
