"""The small questions that the replay asks on its last two rows. Esc leaves any of them."""

from collections.abc import Callable
from typing import Protocol

from tracker.i18n import _
from tracker.tui import theme
from tracker.tui.keys import digit
from tracker.tui.kit.boxes import footer
from tracker.tui.kit.buffer import Buffer
from tracker.tui.kit.rows import Row, Span, width_of


class Prompt(Protocol):
    def press(self, key: str) -> bool:
        """Whether it is over."""

    def draw(self, width: int) -> list[Row]: ...


class Words:
    def __init__(self, label: str, then: Callable[[str], None]) -> None:
        self._label, self._then = label, then
        self.buffer = Buffer()

    def press(self, key: str) -> bool:
        if key != "enter":
            self.buffer.press(key)
        elif self.buffer.text.strip():
            self._then(self.buffer.text)
        return key == "enter"

    def draw(self, width: int) -> list[Row]:
        label = (Span(f" {self._label} ", theme.TITLE),)
        keys = footer([("enter", _("go")), ("escape", _("cancel"))], width)
        return [(*label, *self.buffer.draw(width - width_of(label))), keys]


class Number:
    """It is over as soon as no further digit could fit."""

    def __init__(self, label: str, most: int, then: Callable[[int], None]) -> None:
        self._most = most
        self._words = Words(label, lambda text: then(int(text)))

    def press(self, key: str) -> bool:
        if (typed := digit(key)) is None:
            return key in ("enter", "backspace") and self._words.press(key)
        buffer = self._words.buffer
        buffer.set(str(int(f"{buffer.text}{typed}")))
        return 10 * int(buffer.text) > self._most and self._words.press("enter")

    def draw(self, width: int) -> list[Row]:
        return self._words.draw(width)


class Export:
    """The players' version comes first: posting it by mistake gives nothing away."""

    def __init__(self, then: Callable[[str, bool], None]) -> None:
        self._then = then
        self._players = True

    def press(self, key: str) -> bool:
        if key == "tab":
            self._players = not self._players
        if chosen := {1: "html", 2: "md", 3: "text"}.get(digit(key) or 0):
            self._then(chosen, self._players)
        return bool(chosen)

    def draw(self, width: int) -> list[Row]:
        title = _("Export the players' version") if self._players else _("Export the GM's version")
        other = _("GM's version") if self._players else _("Players' version")
        formats = [("1", _("web page")), ("2", "Markdown"), ("3", _("plain text"))]
        keys = footer([*formats, ("tab", other), ("escape", _("cancel"))], width)
        return [(Span(f" {title}", theme.TITLE),), keys]


class Fork:
    def __init__(self, then: Callable[[], None]) -> None:
        self._then = then

    def press(self, key: str) -> bool:
        if key == "enter":
            self._then()
        return key == "enter"

    def draw(self, width: int) -> list[Row]:
        title = _("Play on from here in a new save? This one stays as it is.")
        keys = footer([("enter", _("start")), ("escape", _("cancel"))], width)
        return [(Span(f" {title}", theme.TITLE),), keys]
