"""The fighters of the encounter being built, side by side."""

from textual.content import Content

from tracker.engine.pilot import TEMPERAMENTS
from tracker.i18n import _, render
from tracker.library.draft import Draft
from tracker.library.rows import Row
from tracker.library.summaries import Summary, summary_of
from tracker.library.tables import dormant
from tracker.model.errors import BadInput
from tracker.model.names import clean, fold_name
from tracker.tui.screens.library.parts import TwoClickList
from tracker.tui.widgets.text import fit, side_colour

_STATE_WIDTH = 13
"""What the side and the name leave to the rest of a row."""


class Lineup(TwoClickList):
    def __init__(self) -> None:
        super().__init__(compact=True, markup=False)
        self._rows: list[tuple[Row, Content]] = []

    def show(self, draft: Draft, faults: dict[int | None, BadInput], index: int | None) -> None:
        game, self._rows = draft.game, []
        for n, row in enumerate(draft.rows):
            if n in faults:
                state = Content.styled("✗ " + render(faults[n].cause), "$error")
            else:
                state = _state(row, summary_of(game, row.table), bool(dormant(game, row.table)))
            self._rows.append((row, state))
        self.can_focus = bool(self._rows)
        self._draw(self.highlighted if index is None else index)

    def on_resize(self) -> None:
        self._draw(self.highlighted)

    def _draw(self, index: int | None) -> None:
        rows, room = [row for row, _state in self._rows], (self.size.width or 40) - len(self.GUTTER)
        sides = list(dict.fromkeys(fold_name(row.side) for row in rows))
        side_width = min(room // 4, max((Content(row.side).cell_length for row in rows), default=0))
        longest = max((Content(row.label).cell_length for row in rows), default=0)
        name_width = max(8, min(room - side_width - _STATE_WIDTH, longest))
        lines, above = [], None
        for row, state in self._rows:
            side = fold_name(row.side)
            colour = side_colour(sides.index(side))
            cells = (
                fit(Content.styled("┊" if side == above else clean(row.side), colour), side_width),
                fit(Content(clean(row.label)), name_width),
                state,
            )
            lines.append(Content(self.GUTTER) + Content(" ").join(cells))
            above = side
        self.set_options(lines)
        self.highlighted = min(index or 0, len(rows) - 1) if rows else None


def _state(row: Row, summary: Summary, other_wounds: bool) -> Content:
    left, full = summary.health
    health = f"{render(left):>2}/{full}" if left != full else str(full)
    pilot = row.table.get("autopilot")
    words = [
        (f"♥ {health:>2}", "$success" if left == full else "$warning" if left > 0 else "$error"),
        ("≠ " + _("library") if row.differs else "", "bold $warning"),
        ("" if summary.standing else _("down"), "$error"),
        (
            _("not rested") if summary.standing and summary.condition and left == full else "",
            "$warning",
        ),
        ("! " + _("wounds left out") if other_wounds else "", "$warning"),
        (_("PC") if row.player else _("remembered") if row.followed else "", "$muted"),
        (_("hidden") if row.table.get("hidden") else "", "$secondary"),
        ("» " + render(TEMPERAMENTS.get(str(pilot), _("balanced"))) if pilot else "", "$primary"),
    ]
    return Content(" ").join(Content.styled(word, style) for word, style in words if word)
