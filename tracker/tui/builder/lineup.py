"""The fighters of the encounter being built, side by side."""

from rich.cells import cell_len

from tracker.engine.pilot import TEMPERAMENTS
from tracker.i18n import _, render
from tracker.library import draft
from tracker.library.rows import Row as DraftRow
from tracker.library.summaries import Summary, summary_of
from tracker.model.errors import BadInput
from tracker.model.names import clean, fold_name
from tracker.tui import theme
from tracker.tui.kit.boxes import FRAME, box
from tracker.tui.kit.chooser import Chooser
from tracker.tui.kit.dialogs import in_pane
from tracker.tui.kit.rows import Row, Span, clip, fit, join, line, wrap


class Lineup:
    PANE = "lineup"

    def __init__(self) -> None:
        self.chooser: Chooser[int] = Chooser()
        self._rows: list[tuple[DraftRow, Summary, BadInput | None]] = []

    def show(self, built: draft.Draft, faults: dict[int | None, BadInput], index: int) -> None:
        game = built.game
        self._rows = [
            (row, summary_of(game, row.table), faults.get(n)) for n, row in enumerate(built.rows)
        ]
        self.chooser.show(range(len(self._rows)), index)

    def draw(self, width: int, height: int, active: bool) -> list[Row]:
        inner = width - FRAME
        listed = self.chooser.draw(lambda index: self._row(index, inner - 2), inner, height - 2)
        advice = _("Choose your party on the left, then its foes. Enter adds each of them.")
        rows = in_pane(self.PANE, listed, active) or wrap(line(advice, theme.MUTED), inner)
        corner = self.chooser.position()
        return box(_("Encounter"), rows, width, height, active=active, corner=corner)

    def _row(self, index: int, width: int) -> Row:
        row, sheet, fault = self._rows[index]
        sides = list(dict.fromkeys(fold_name(each.side) for each, *_rest in self._rows))
        colour = theme.SIDES[sides.index(fold_name(row.side)) % len(theme.SIDES)]
        leads = index == 0 or fold_name(self._rows[index - 1][0].side) != fold_name(row.side)
        side_width = min(width // 4, max(cell_len(each.side) for each, *_rest in self._rows))
        side = fit(line(clean(row.side) if leads else "┊", colour), side_width)
        longest = max(cell_len(each.label) for each, *_rest in self._rows)
        name_width = min(width - side_width - 13, longest)
        name = fit(line(clip(clean(row.label), name_width)), name_width)
        state = line("✗ " + render(fault.cause), theme.BAD) if fault else _state(row, sheet)
        return join((side, name, state), Span(" "))


def _state(row: DraftRow, sheet: Summary) -> Row:
    left, full = sheet.health
    health = f"{render(left):>2}/{full}" if left != full else str(full)
    words = [Span(f"♥ {health:>2}", theme.health(left, full))]
    if not sheet.standing:
        words.append(Span(_("down"), theme.BAD))
    elif sheet.condition and left == full:
        words.append(Span(_("not rested"), theme.WARNING))
    if row.player:
        words.append(Span(_("PC"), theme.MUTED))
    if row.table.get("hidden"):
        words.append(Span(_("hidden"), theme.SECRET))
    if pilot := row.table.get("autopilot"):
        words.append(Span("» " + render(TEMPERAMENTS.get(str(pilot), _("balanced"))), theme.INFO))
    return join(((word,) for word in words), Span(" "))
