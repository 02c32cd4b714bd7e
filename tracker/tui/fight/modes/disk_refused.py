"""The disk refused: say so, keep the fight, and offer to save elsewhere."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.i18n import _, explain
from tracker.model.errors import BadInput
from tracker.tui import theme
from tracker.tui.fight.modes.base import Mode, Panel
from tracker.tui.fight.modes.fields import TextField
from tracker.tui.kit.boxes import Hint, hints
from tracker.tui.kit.rows import line, wrap

if TYPE_CHECKING:
    from tracker.tui.fight.table import Table


class DiskRefused(Mode):
    """It takes no digit: those typed ahead were meant for questions that have not come."""

    covers = "log"

    def __init__(self, table: Table, why: str, again: Callable[[], object]) -> None:
        super().__init__(table)
        self._why, self._again = why, again

    def press(self, key: str) -> bool:
        if key == "enter":
            self.table.close(self)
            self._again()
        elif key.lower() == "s":
            ask_where(self.table, self._saved)
        else:
            return False
        return True

    def panel(self, width: int, height: int) -> Panel:
        kept = _("The fight is kept as it stood before that key.")
        rows = [*wrap(line(self._why, theme.ALARM), width), *wrap(line(kept), width)]
        keys = [("s", _("save elsewhere")), ("enter", _("try again"))]
        return Panel(_("The fight cannot be saved"), rows, foot=hints(keys))

    def hints(self) -> list[Hint]:
        return [("escape", _("look at the fight"))]

    def _saved(self) -> None:
        self.table.close(self)
        self._again()


def ask_where(table: Table, then: Callable[[], object] = lambda: None) -> None:
    def ask(text: str) -> None:
        about = _("A folder, or the name of a new file. The old save stays as it is.")
        table.open(TextField(table, _("Save elsewhere"), save, text, about))

    def save(text: str) -> None:
        try:
            table.fight.save_elsewhere(Path(text))
        except BadInput as error:
            table.warn(explain(error))
            ask(text)
        else:
            table.saved = True
            table.tell(_("Now saving to {path}", path=str(table.fight.path)))
            then()

    ask(str(Path.home()))
