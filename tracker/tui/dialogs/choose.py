"""Choosing one of a few: a digit takes it at once, and so do Enter and a click."""

from collections.abc import Sequence
from typing import TypeVar

from textual import events
from textual.app import ComposeResult
from textual.widgets import OptionList, Static

from tracker.i18n import _
from tracker.model.text import msg
from tracker.tui.bindings import bind
from tracker.tui.dialogs.base import Dialog
from tracker.tui.dialogs.items import Item, label_width, paged
from tracker.tui.keys import digit

T = TypeVar("T")


class ChooseDialog(Dialog[T]):
    """Past ten items, Tab turns the page. With `forcible`, `f` lets a refused item be taken.

    Without `cursor`, a stray Enter takes nothing: it needs a default item, or an arrow first.
    """

    BINDINGS = [
        bind("dialog.choose", "enter", msg("choose"), priority=True),
        bind("dialog.more", "tab", msg("more"), action="turn(1)"),
        bind("dialog.fewer", "shift+tab", msg("back"), action="turn(-1)", show=False),
        bind("dialog.force", "f", msg("force")),
        bind("dialog.back", "backspace", msg("back"), action="cancel", show=False),
    ]

    def __init__(
        self,
        title: str,
        items: Sequence[Item[T]],
        *,
        about: str = "",
        forcible: bool = False,
        cursor: bool = True,
    ) -> None:
        super().__init__(title, about=about)
        self._pages = paged([(item.number, item) for item in items])
        self._page = 0
        self._first = 0 if cursor else None
        self._forcible = forcible and any(item.refusal for item in items)
        self._forcing = False
        self._list = OptionList(compact=True, markup=False)

    def body(self) -> ComposeResult:
        if about := self.about if self._pages[0] else _("Nothing to choose from."):
            yield Static(about, markup=False, classes="about")
        yield self._list

    def on_mount(self) -> None:
        self.action_turn(0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"turn": len(self._pages) > 1, "force": self._forcible}.get(action, True)

    def on_key(self, event: events.Key) -> None:
        if (number := digit(event.character)) is not None:
            event.stop()
            if item := self._pages[self._page].get(number):
                self._take(item)
            else:
                self.app.warn(_("There is no {n} here.", n=number))

    def on_option_list_option_selected(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        if self._list.highlighted is None:
            self.app.warn(_("Type a digit, or use the arrows."))
        else:
            self._take(list(self._pages[self._page].values())[self._list.highlighted])

    def action_turn(self, step: int) -> None:
        self._page = (self._page + step) % len(self._pages)
        page = self._pages[self._page]
        items = list(page.values())
        width = label_width(items)
        self._list.set_options(item.shown(number, width) for number, item in page.items())
        self._list.highlighted = next((n for n, e in enumerate(items) if e.default), self._first)

    def action_force(self) -> None:
        self._forcing = not self._forcing
        if self._forcing:
            self.app.tell(_("The next digit is taken even if the rules refuse it."))

    def _take(self, item: Item[T]) -> None:
        if item.refusal and not self._forcing:
            self.app.warn(_("{who}: {what}", who=item.label, what=item.refusal))
        else:
            self.dismiss(item.value)


class ConfirmDialog(ChooseDialog[bool]):
    """1, y or o says yes, and 2 or n says no. Enter takes `default`."""

    BINDINGS = [
        bind("dialog.yes", "y,o", msg("yes"), action="answer(True)", show=False),
        bind("dialog.no", "n", msg("no"), action="answer(False)", show=False),
    ]

    def __init__(
        self, title: str, *, about: str = "", yes: str = "", no: str = "", default: bool = False
    ) -> None:
        items = [
            Item(yes or _("yes"), True, default=default),
            Item(no or _("no"), False, default=not default),
        ]
        super().__init__(title, items, about=about)

    def action_answer(self, answer: bool) -> None:
        self.dismiss(answer)
