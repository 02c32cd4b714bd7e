"""A page with a banner, a line for what just happened, key hints, and room for one question."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from rich.style import Style

from tracker.i18n import _, explain
from tracker.model.errors import BadInput
from tracker.model.names import clean
from tracker.tui import theme
from tracker.tui.keys import digit, is_text
from tracker.tui.kit.boxes import FRAME, Hint, box, hints
from tracker.tui.kit.buffer import Buffer
from tracker.tui.kit.chooser import Chooser, Chosen
from tracker.tui.kit.page import Page
from tracker.tui.kit.rows import Row, Span, flow, line, spread, wrap


class Option(NamedTuple):
    label: str
    run: Callable[[], object]


class Menu:
    """A few options, each on its digit."""

    def __init__(self, title: str, options: Sequence[Option], index: int = 0) -> None:
        self.title = title
        self.chooser = Chooser(list(enumerate(options, 1)))
        self.chooser.move_to(index)

    def press(self, key: str) -> Callable[[], object] | None:
        """What to do, once the question is answered."""
        number = self.chooser.index + 1 if key == "enter" else digit(key)
        self.chooser.press(key)
        return next((option.run for n, option in self.chooser.items if n == number), None)

    def draw(self, width: int) -> list[Row]:
        def row_of(item: tuple[int, Option]) -> Row:
            return (Span(f"{item[0]} ", theme.KEY), Span(item[1].label))

        return self.chooser.draw(row_of, width, min(9, len(self.chooser.items)))


class Prompt:
    """One line of text. The first letter typed replaces the suggestion."""

    def __init__(self, title: str, suggestion: str, then: Callable[[str], object]) -> None:
        self.title = title
        self.buffer = Buffer(suggestion)
        self._then = then
        self._untouched = bool(suggestion)

    def press(self, key: str) -> Callable[[], object] | None:
        if key == "enter":
            text = clean(self.buffer.text)
            return (lambda: self._then(text)) if text else None
        if is_text(key) and self._untouched:
            self.buffer.set("")
        self._untouched &= not self.buffer.press(key)
        return None

    def draw(self, width: int) -> list[Row]:
        return [
            line(self.buffer.text, theme.CURSOR) if self._untouched else self.buffer.draw(width)
        ]


class DialogPage(Page):
    """A subclass writes `heading`, `body`, `keys` and `act`. BadInput becomes the notice."""

    def __init__(self) -> None:
        super().__init__()
        self.dialog: Menu | Prompt | None = None
        self.notice: Row = ()

    def heading(self) -> tuple[str, str, str]:
        """The banner, the title beside it, and what stands at the right."""
        raise NotImplementedError

    def body(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def keys(self) -> list[Hint]:
        raise NotImplementedError

    def act(self, key: str) -> None:
        """A key, while no question is open."""

    def point(self, target: Hashable) -> None:
        """A click, while no question is open."""

    def tell(self, text: str, style: Style = theme.GOOD) -> None:
        self.notice = line(clean(text), style)

    def warn(self, error: BadInput) -> None:
        self.tell("✗ " + explain(error), theme.BAD)

    def draw(self, width: int, height: int) -> list[Row]:
        banner, title, status = self.heading()
        left = (Span(" "), Span(f" {banner} ", theme.BANNER), Span(f" {title}", theme.STRONG))
        top = spread(left, line(f" {status} ", theme.MUTED), width)
        below, keys = [], self.keys()
        if self.dialog:
            below = box(self.dialog.title, self.dialog.draw(width - FRAME), width, active=True)
            keys = [("enter", _("confirm")), ("escape", _("cancel"))]
        notice = wrap(self.notice, width - 2, 2)[:3] if self.notice else []
        hinted = flow([hints([each]) for each in keys], width - 2, 2)
        below += [(Span(" "), *row) for row in (*notice, *hinted)]
        room = height - 1 - len(below)
        body = self.body(width, room)[:room]
        return [top, *body, *[()] * (room - len(body)), *below]

    def press(self, key: str) -> None:
        with self._answering():
            if not self.dialog:
                self.act(key)
            elif key == "escape":
                self.dialog = None
            elif run := self.dialog.press(key):
                self.dialog = None
                run()

    def click(self, target: Hashable) -> None:
        if isinstance(self.dialog, Menu) and isinstance(target, Chosen):
            self.dialog.chooser.move_to(target.position)
            self.press("enter")
        elif not self.dialog:
            with self._answering():
                self.point(target)

    def paste(self, text: str) -> None:
        if isinstance(self.dialog, Prompt):
            for letter in clean(text[:200]):
                self.dialog.press(letter)

    @contextmanager
    def _answering(self) -> Iterator[None]:
        self.notice = ()
        try:
            yield
        except BadInput as error:
            self.warn(error)


class At(NamedTuple):
    """What a click on a row sends, on a page with several lists."""

    pane: str
    position: int


def in_pane(pane: str, rows: Sequence[Row], active: bool = True) -> list[Row]:
    """A chooser's rows, with clicks that name their list. Only the active list has a cursor."""
    named = []
    for mark, *spans in rows:
        if not active and mark.text.strip():
            mark = mark._replace(text="  ")
            spans = [span._replace(style=span.style + Style(bold=False)) for span in spans]
        at = At(pane, mark.click.position) if isinstance(mark.click, Chosen) else None
        named.append(tuple(span._replace(click=at) for span in (mark, *spans)))
    return named
