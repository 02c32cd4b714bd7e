"""All that is known of one fighter, with the game's diagram, and what each number means."""

from collections.abc import Sequence
from functools import lru_cache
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
from tracker.tui.widgets.text import fit, packed, stacked, styled, widest, wrap

FIGURE_WIDTH = 18
"""A picture no wider than this is a figure of the fighter. A wider one is a chart."""


class Shown(Struct, frozen=True):
    fighter: FighterView
    sheet: SheetView
    target: str
    note: bool


class SheetPane(Pane):
    """It shows as much as its height allows, so a new fighter never moves the other panes."""

    shown: var[Shown | None] = var(None, init=False)
    legend = var(True, init=False)
    """Whether it ends with what the columns of the roster mean."""

    def show(self, view: View, fighter_id: str, sheet: SheetView, note: bool = False) -> None:
        """`note` shows the GM's private note, which is otherwise only mentioned."""
        if fighter := view.fighter(fighter_id):
            unpicked = replace(fighter, pick="none", option="")
            self.shown = Shown(unpicked, sheet, view.name(fighter.target), note)
        else:
            self.shown = None

    def watch_shown(self, shown: Shown | None) -> None:
        self.border_title = Content(shown.fighter.name if shown else "")
        self.refresh()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(sheet_rows(self.shown, width, self.legend)) if self.shown else 0

    def render(self) -> Content:
        if self.shown is None:
            return Content()
        width, height = self.size
        rows = sheet_rows(self.shown, width, legend=False)
        if len(rows) > height:
            return stacked([*rows[: height - 1], styled("…", "$muted")])
        whole = sheet_rows(self.shown, width, self.legend)
        # As much of the legend as fits, cut where one of its entries starts.
        starts = (n for n, row in enumerate(whole) if n > len(rows) and row.plain[:1].strip())
        ends = (len(rows), *starts, len(whole))
        return stacked(whole[: max(each for each in ends if each <= height)])


class Sheet(VerticalScroll, can_focus=False):
    """The whole of a sheet, which scrolls."""

    DEFAULT_CSS = "Sheet > SheetPane { height: auto; }"

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._pane = SheetPane()

    def compose(self) -> ComposeResult:
        yield self._pane

    def show(self, view: View, fighter_id: str, sheet: SheetView, note: bool = False) -> None:
        self._pane.show(view, fighter_id, sheet, note)
        self._pane.refresh(layout=True)


def pictures(sheet: SheetView) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The figure and the chart of a diagram, whose pictures are set apart by blank lines."""
    paragraphs = (list(lines) for filled, lines in groupby(sheet.diagram, bool) if filled)
    found: dict[bool, tuple[str, ...]] = {}
    for paragraph in paragraphs:
        lines = tuple(dedent("\n".join(paragraph)).splitlines())
        is_figure = widest(map(Content, lines)) <= FIGURE_WIDTH
        found[is_figure] = (*found.get(is_figure, ()), *lines)
    return found.get(True, ()), found.get(False, ())


@lru_cache(maxsize=64)
def sheet_rows(shown: Shown, width: int, legend: bool) -> list[Content]:
    fighter, sheet = shown.fighter, shown.sheet
    cells = (*fighter.vitals, *fighter.initiative)
    if legend:
        return [*sheet_rows(shown, width, legend=False), *_legend(cells, width)]
    figure, chart = pictures(sheet)
    aside = bool(figure) and width >= 2 * FIGURE_WIDTH + 8
    room = width - FIGURE_WIDTH - 1 if aside else width
    rows = packed(_standing(shown), room, styled(" · ", "$muted"))
    drawn = [styled(each, "$accent") for each in figure]
    rows = _beside(rows, drawn, room + 1) if aside else rows + drawn
    rows += packed((_track(fighter, cell) for cell in sheet.tracks), width)
    for cell in (each for each in cells if each.arithmetic):
        rows += wrap(
            styled(cell.arithmetic, "bold"), width, lead=styled(f"{cell.label} ", "$muted")
        )
    for badge in fighter.badges:
        rows += wrap(badge_text(badge) + styled(f"  {badge.meaning}", "$muted"), width)
    for detail in sheet.details:
        rows += wrap(Content(detail), width)
    if sheet.note:
        note = sheet.note if shown.note else _("private note")
        rows += wrap(styled(note, "$secondary"), width, lead=styled("◊ ", "$secondary"))
    if chart and widest(map(Content, chart)) <= width:
        rows += [Content(), *(styled(each, "$accent") for each in chart)]
    return rows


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
