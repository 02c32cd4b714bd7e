"""All that is known of one fighter, with the game's diagram, and what each number means."""

from collections.abc import Sequence
from itertools import groupby
from textwrap import dedent

from msgspec import Struct
from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.reactive import var

from tracker.i18n import _
from tracker.session.views import CellView, FighterView, SheetView, View
from tracker.tui.widgets.cells import badge_text, bar
from tracker.tui.widgets.pane import Pane, tagged
from tracker.tui.widgets.text import fit, flow, stacked, styled, widest, wrap

FIGURE_WIDTH = 18
"""A picture no wider than this is a figure of the fighter. A wider one is a chart."""


class Shown(Struct, frozen=True):
    fighter: FighterView
    sheet: SheetView
    target: str
    note: bool


class Sheet(VerticalScroll, can_focus=False):
    DEFAULT_CSS = "Sheet > _Page { height: auto; }"

    shown: var[Shown | None] = var(None, init=False)
    legend = var(True, init=False)
    """Whether it ends with what the columns of the roster mean."""

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._page = _Page(self)

    def compose(self) -> ComposeResult:
        yield self._page

    def show(self, view: View, fighter_id: str, sheet: SheetView, note: bool = False) -> None:
        """`note` shows the GM's private note, which is otherwise only mentioned."""
        if fighter := view.fighter(fighter_id):
            unpicked = replace(fighter, pick="none", option="")
            self.shown = Shown(unpicked, sheet, view.name(fighter.target), note)
        else:
            self.shown = None

    def watch_shown(self, shown: Shown | None) -> None:
        self.border_title = Content(shown.fighter.name if shown else "")
        self._page.redraw()

    def watch_legend(self) -> None:
        self._page.redraw()


class _Page(Pane):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self._sheet = sheet
        self._drawn: dict[int, list[Content]] = {}

    def redraw(self) -> None:
        self._drawn.clear()
        self.clear_cached_dimensions()
        width, height = self.size
        self.refresh(layout=not width or len(self._rows(width)) != height)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows(width))

    def render(self) -> Content:
        return stacked(self._rows(self.size.width))

    def _rows(self, width: int) -> list[Content]:
        if width not in self._drawn:
            shown = self._sheet.shown
            self._drawn[width] = sheet_rows(shown, width, self._sheet.legend) if shown else []
        return self._drawn[width]


def pictures(sheet: SheetView) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The figure and the chart of a diagram, whose pictures are set apart by blank lines."""
    paragraphs = (list(lines) for filled, lines in groupby(sheet.diagram, bool) if filled)
    found: dict[bool, tuple[str, ...]] = {}
    for paragraph in paragraphs:
        lines = tuple(dedent("\n".join(paragraph)).splitlines())
        is_figure = widest(map(Content, lines)) <= FIGURE_WIDTH
        found[is_figure] = (*found.get(is_figure, ()), *lines)
    return found.get(True, ()), found.get(False, ())


def sheet_rows(shown: Shown, width: int, legend: bool) -> list[Content]:
    fighter, sheet = shown.fighter, shown.sheet
    figure, chart = pictures(sheet)
    aside = bool(figure) and width >= 2 * FIGURE_WIDTH + 8
    room = width - FIGURE_WIDTH - 1 if aside else width
    rows = flow(_standing(shown), room, styled(" · ", "$muted"))
    rows += flow((_track(fighter, cell) for cell in sheet.tracks), room)
    cells = (*fighter.vitals, *fighter.initiative)
    for cell in (each for each in cells if each.arithmetic):
        rows += wrap(styled(cell.arithmetic, "bold"), room, lead=styled(f"{cell.label} ", "$muted"))
    for badge in fighter.badges:
        rows += wrap(badge_text(badge) + styled(f"  {badge.meaning}", "$muted"), room)
    for detail in sheet.details:
        rows += wrap(Content(detail), room)
    if sheet.note:
        note = sheet.note if shown.note else _("private note")
        rows += wrap(styled(note, "$secondary"), room, lead=styled("◊ ", "$secondary"))
    drawn = [styled(each, "$accent") for each in figure]
    rows = _beside(rows, drawn, room + 1) if aside else rows + drawn
    if chart and widest(map(Content, chart)) <= width:
        rows += [Content(), *(styled(each, "$accent") for each in chart)]
    return [*rows, *_legend(cells, width)] if legend else rows


def _standing(shown: Shown) -> list[Content]:
    fighter = shown.fighter
    words = [fighter.side, fighter.condition]
    words += [_("against {who}", who=shown.target)] if shown.target else []
    words.append(_("dice typed") if fighter.types_dice else _("dice rolled"))
    words += [_("autopilot")] * bool(fighter.autopilot) + [_("hidden")] * fighter.hidden
    return [styled(word, "$muted") for word in words]


def _track(fighter: FighterView, cell: CellView) -> Content:
    full = (f"/{cell.full}" if cell.full else "", "$muted")
    gauged = any(e.track == cell.track and e.style == "bar" for e in fighter.vitals)
    gauge = bar(cell.value, cell.full, 10) + Content(" ") if gauged else ""
    drawn = Content.assemble(f"{cell.label} ", gauge, (cell.text, "bold"), full)
    return tagged(drawn, fighter=fighter.id, track=cell.track)


def _legend(cells: Sequence[CellView], width: int) -> list[Content]:
    explained = [each for each in cells if each.meaning not in ("", each.label)]
    labels = widest(Content(each.label) for each in explained) + 2
    rows = [Content()] if explained else []
    for cell in explained:
        label = fit(tagged(styled(cell.label, "$primary"), rule=cell.rule), labels)
        rows += wrap(styled(cell.meaning, "$muted"), width, lead=label)
    return rows


def _beside(left: list[Content], right: list[Content], width: int) -> list[Content]:
    left += [Content()] * (len(right) - len(left))
    right += [Content()] * (len(left) - len(right))
    return [fit(one, width) + other for one, other in zip(left, right, strict=True)]
