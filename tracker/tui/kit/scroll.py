"""A window on more rows than a box holds."""

from collections.abc import Sequence

from tracker.i18n import _
from tracker.tui import theme
from tracker.tui.kit.rows import Row, line


class Scroll:
    def __init__(self) -> None:
        self.top = 0
        self._height = 1
        self._below = 0

    def press(self, key: str) -> bool:
        page = max(1, self._height - 1)
        step = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}.get(key, 0)
        self.top += step
        return bool(step)

    def window(self, rows: Sequence[Row], height: int) -> Sequence[Row]:
        self.top = max(0, min(self.top, len(rows) - height))
        self._height, self._below = height, max(0, len(rows) - height - self.top)
        return rows[self.top : self.top + height]

    def more(self) -> Row:
        """For a border: how many rows are out of sight below, or that there are some above."""
        if self._below:
            return line(_("↓ {n} more (PgDn)", n=self._below), theme.ACCENT, "pagedown")
        return line(_("↑ PgUp"), theme.ACCENT, "pageup") if self.top else ()
