"""One fighter's row in the initiative pane: the game's own columns, then his pick."""

from collections.abc import Sequence
from functools import lru_cache

from rich.cells import cell_len

from tracker.i18n import _
from tracker.session.views import FighterView
from tracker.tui import theme
from tracker.tui.kit.rows import Row, Span, clip
from tracker.tui.panes.cells import cells_row, headings
from tracker.tui.panes.widths import Widths

MASK = "◆◆◆"


def heading_row(widths: Widths) -> Row:
    return (*headings(widths.initiative), Span(_("pick"), theme.MUTED))


def pick_width(fighters: Sequence[FighterView]) -> int:
    return max([cell_len(_("pick")), *(cell_len(_option(each)) for each in fighters)])


@lru_cache(maxsize=256)
def initiative_row(fighter: FighterView, widths: Widths) -> Row:
    if fighter.status != "active":
        return ()
    return (*cells_row(fighter.id, fighter.initiative, widths.initiative), _pick(fighter, widths))


def _pick(fighter: FighterView, widths: Widths) -> Span:
    match fighter.pick:
        case "sealed":
            return Span(MASK, theme.SECRET)
        case "open":
            return Span("·", theme.MUTED)
        case "autopilot":
            return Span(_("auto"), theme.SECRET)
        case "shown":
            return Span(clip(fighter.option, widths.pick), theme.STRONG)
        case "none":
            return Span(clip(_option(fighter), widths.pick), theme.MUTED)


def _option(fighter: FighterView) -> str:
    """Why he picks nothing is not repeated if it stands among his effects."""
    said = fighter.pick == "none" and any(e.label == fighter.option for e in fighter.effects)
    return "–" if said else fighter.option
