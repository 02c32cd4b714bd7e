"""The initiative: the game's own columns for each fighter, then the pick or its mask."""

from collections.abc import Hashable

from textual.content import Content

from tracker.i18n import _
from tracker.session.views import FighterView
from tracker.tui.widgets.cells import cells_row, headings
from tracker.tui.widgets.pane import tagged
from tracker.tui.widgets.rows_pane import RowsPane, Seated
from tracker.tui.widgets.seating import pick_text
from tracker.tui.widgets.text import fit, styled

MASK = "◆◆◆"


class Initiative(RowsPane):
    COMPONENT_CLASSES = {"initiative--sealed", "initiative--shown"}
    DEFAULT_CSS = """
    Initiative {
        & > .initiative--sealed { color: $secondary; }
        & > .initiative--shown { text-style: bold; }
    }
    """

    def looks(self, seated: Seated) -> Hashable:
        return seated.row.kind, seated.row.fighters, seated.widths

    def draw(self, seated: Seated) -> Content:
        row, widths = seated.row, seated.widths
        if row.kind == "heading":
            return Content.assemble(" ", headings(widths.initiative), (_("pick"), "$muted"))
        if row.kind != "fighter" or (fighter := row.fighters[0]).status != "active":
            return Content()
        cells = cells_row(fighter.initiative, widths.initiative)
        drawn = Content.assemble(" ", cells, fit(_pick(fighter), widths.pick))
        return tagged(drawn, fighter=fighter.id)


def _pick(fighter: FighterView) -> Content:
    match fighter.pick:
        case "sealed":
            return tagged(styled(MASK, ".initiative--sealed"), tip=_("Sealed until the reveal."))
        case "open":
            return tagged(styled("·", "$muted"), tip=_("Has still to pick."))
        case "autopilot":
            return tagged(styled(_("auto"), ".initiative--sealed"), tip=_("The autopilot picks."))
        case "shown":
            return styled(fighter.option, ".initiative--shown")
        case "none":
            return styled(pick_text(fighter), "$muted")
