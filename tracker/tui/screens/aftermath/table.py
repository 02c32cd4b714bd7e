"""Each fighter as the fight left it, beside how it will start the next."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from textual.content import Content

from tracker.i18n import _
from tracker.library.aftermath import Aftermath, Survivor

_NAME_WIDTH = 22


def fighters_table(after: Aftermath, width: int) -> Content:
    """Those who carry something over, then the other NPCs."""
    shown = after.shown
    others = [each for each in after.fighters if each not in shown]
    names = min(_NAME_WIDTH, max((Content(e.name).cell_length for e in after.fighters), default=0))
    widths = (names, (width - names) // 2 - 2, (width - names) // 2 - 2)
    rows = [
        (
            Content(),
            Content.styled(_("Now"), "$muted"),
            Content.styled(_("Next fight"), "$muted"),
        )
    ]
    for each in shown:
        name = Content.styled(each.name, "$side-1" if each.player else "$side-2")
        rows.append((name, condition_now(each), _condition(each.next)))
    rows += [(Content(), Content(), Content())] if shown and others else []
    forgotten = Content.styled(_("not remembered"), "$muted")
    rows += [(Content(each.name), condition_now(each), forgotten) for each in others]
    return Content("\n").join(line for row in rows for line in _wrapped(row, widths))


def condition_now(survivor: Survivor) -> Content:
    if not survivor.status:
        return _condition(survivor.now)
    return Content.assemble(
        (survivor.status, "$error"), (f" · {survivor.now}" if survivor.now else "", "$warning")
    )


def _condition(text: str) -> Content:
    return (
        Content.styled(text, "$warning")
        if text
        else Content.styled(_("fit and rested"), "$success")
    )


def _wrapped(cells: Sequence[Content], widths: Sequence[int]) -> Iterator[Content]:
    """One row of the table, on as many lines as its longest cell needs."""
    columns = [cell.wrap(max(1, width)) for cell, width in zip(cells, widths, strict=True)]
    for parts in zip_longest(*columns, fillvalue=Content()):
        yield Content("  ").join(
            part.truncate(width, pad=True) for part, width in zip(parts, widths, strict=True)
        )
