"""One line of text being typed. Unlike an Input, it has no focus to lose in a burst of keys."""

from rich.cells import cell_len

from tracker.model import limits
from tracker.model.names import clean
from tracker.tui import theme
from tracker.tui.keys import is_text
from tracker.tui.kit.rows import Row, Span


class Buffer:
    def __init__(self, text: str = "") -> None:
        self.text = text
        self.cursor = len(text)

    def set(self, text: str) -> None:
        self.text, self.cursor = text, len(text)

    def press(self, key: str) -> bool:
        """Whether it was a key that edits."""
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        match key:
            case "backspace":
                before = before[:-1]
            case "delete":
                after = after[1:]
            case "left":
                before, after = before[:-1], before[-1:] + after
            case "right":
                before, after = before + after[:1], after[1:]
            case "home" | "ctrl+a":
                before, after = "", self.text
            case "end" | "ctrl+e":
                before, after = self.text, ""
            case "ctrl+u":
                before = ""
            case "ctrl+w":
                before = before[: before.rstrip().rfind(" ") + 1]
            case _ if is_text(key):
                before += key if len(self.text) < limits.LINE_LENGTH else ""
            case _:
                return False
        self.text, self.cursor = before + after, len(before)
        return True

    def paste(self, text: str) -> None:
        for letter in clean(text[: limits.LINE_LENGTH]):
            self.press(letter)

    def draw(self, width: int) -> Row:
        """The text with its cursor, scrolled so that the cursor shows."""
        before = self.text[max(0, self.cursor - width) : self.cursor]
        while before and cell_len(before) > width - 2:
            before = before[1:]
        under, after = self.text[self.cursor : self.cursor + 1], self.text[self.cursor + 1 :]
        return (Span(before), Span(under or " ", theme.CURSOR), Span(after))
