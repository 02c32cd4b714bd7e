"""The `:` line: the script language, with completion and a history that keeps no secret."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from tracker.i18n import _, render
from tracker.session.completion import Completion, command_of, complete
from tracker.tui import theme
from tracker.tui.fight.modes.base import Mode, Panel
from tracker.tui.kit.boxes import Hint
from tracker.tui.kit.buffer import Buffer
from tracker.tui.kit.rows import Row, Span, flow, line

if TYPE_CHECKING:
    from tracker.tui.fight.table import Table

_SUGGESTION_ROWS = 4


class CommandLine(Mode):
    def __init__(self, table: Table, text: str = "") -> None:
        super().__init__(table)
        self._buffer = Buffer(text)
        self._recalled = len(table.history)
        self._cycle: list[Completion] = []
        self._turn = -1

    def press(self, key: str) -> bool:
        if key in ("tab", "shift+tab"):
            self._complete(1 if key == "tab" else -1)
            return True
        self._cycle = []
        if key == "enter":
            self._run(self._buffer.text.strip())
        elif key in ("up", "down"):
            self._recall(-1 if key == "up" else 1)
        elif key == "backspace" and not self._buffer.text:
            self.table.close(self)
        else:
            return self._buffer.press(key)
        return True

    def click(self, target: Hashable) -> bool:
        if isinstance(target, Completion):
            self._buffer.set(target.line)
            self._cycle = []
        return isinstance(target, Completion)

    def paste(self, text: str) -> None:
        self._buffer.paste(text)
        self._cycle = []

    def panel(self, width: int, height: int) -> Panel:
        session, text = self.table.session, self._buffer.text
        command = command_of(session, text)
        found = self._cycle or complete(session, text)
        current = found[self._turn] if self._cycle else None
        rows = flow([_suggestion(each, each is current, len(found)) for each in found], width, 2)
        room = min(height - 1, _SUGGESTION_ROWS)
        at = next((y for y, row in enumerate(rows) if any(s.click is current for s in row)), 0)
        top = max(0, at - room + 1) if current else 0
        field = (Span(": ", theme.KEY), *self._buffer.draw(width - 2))
        return Panel(
            render(command.help) if command else _("Command"),
            [field, *rows[top : top + room]],
            foot=line(command.usage, theme.MUTED) if command else (),
        )

    def hints(self) -> list[Hint]:
        own = [("enter", _("run")), ("tab", _("complete")), ("up", _("earlier commands"))]
        return [*own, *super().hints()]

    def _complete(self, step: int) -> None:
        """Tab goes round the candidates. After the only one, it goes on to the next word."""
        if len(self._cycle) < 2:
            self._cycle = complete(self.table.session, self._buffer.text)
            self._turn = -1 if step > 0 else 0
        if self._cycle:
            self._turn = (self._turn + step) % len(self._cycle)
            self._buffer.set(self._cycle[self._turn].line)
        if len(self._cycle) == 1:
            self._cycle = []

    def _recall(self, step: int) -> None:
        lines = [*self.table.history, ""]
        self._recalled = max(0, min(self._recalled + step, len(lines) - 1))
        self._buffer.set(lines[self._recalled])

    def _run(self, text: str) -> None:
        table = self.table
        table.close(self)
        # An unknown command is not kept either: it may be a mistyped pick.
        command = command_of(table.session, text)
        if command and not command.secret and table.history[-1:] != [text]:
            table.history.append(text)
        table.run(text)


def _suggestion(found: Completion, current: bool, among: int) -> Row:
    word = Span(found.word, theme.CURSOR if current else theme.INFO, found)
    explained = among <= 6 and found.help and found.help.lower() != found.word.lower()
    return (word, Span(f" {found.help}", theme.MUTED, found)) if explained else (word,)
