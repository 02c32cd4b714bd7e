"""All that is known of one fighter, with his game's diagram beside it."""

from rich.cells import cell_len

from tracker.i18n import _
from tracker.session.views import CellView, FighterView, SheetView, View
from tracker.tui import theme
from tracker.tui.kit.rows import Row, Span, beside, clickable, fit, flow, join, line, wrap
from tracker.tui.panes.cells import TrackOf
from tracker.tui.panes.combatants import badges


def sheet_rows(
    view: View, fighter: FighterView, sheet: SheetView, width: int, *, note: bool = False
) -> list[Row]:
    """`note` shows the GM's private note, which is otherwise only mentioned."""
    picture = max(map(cell_len, sheet.diagram), default=0)
    aside = 0 < picture <= width // 2
    room = width - picture - 2 if aside else width
    rows = wrap(join(_standing(view, fighter), Span(" · ", theme.MUTED)), room)
    rows += flow([_track(fighter, cell) for cell in sheet.tracks], room)
    rows += flow(badges(fighter), room)
    for detail in sheet.details:
        rows += wrap(line(detail), room, 2)
    if sheet.note:
        rows += wrap(line(f"◊ {sheet.note if note else _('private note')}", theme.SECRET), room, 2)
    diagram = [line(f"  {each}", theme.ACCENT) for each in sheet.diagram]
    if not aside:
        return rows + diagram
    rows += [()] * (len(diagram) - len(rows))
    return beside([fit(row, room) for row in rows], diagram)


def _standing(view: View, fighter: FighterView) -> list[Row]:
    words = [fighter.side, fighter.condition]
    words += [_("against {who}", who=e.name) for e in view.fighters if e.id == fighter.target]
    words.append(_("dice typed") if fighter.types_dice else _("dice rolled"))
    words += [_("autopilot")] * bool(fighter.autopilot) + [_("hidden")] * fighter.hidden
    return [line(word, theme.MUTED) for word in words]


def _track(fighter: FighterView, cell: CellView) -> Row:
    full = Span(f"/{cell.full}" if cell.full else "", theme.MUTED)
    row = (Span(f"{cell.label} "), Span(cell.text, theme.STRONG), full)
    return clickable(row, TrackOf(fighter.id, cell.track))
