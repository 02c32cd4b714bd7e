"""Choosing one of many: the list narrows as one types."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from textual.app import ComposeResult
from textual.widgets import Input, OptionList, Static

from tracker.i18n import _
from tracker.model.text import msg
from tracker.tui.bindings import bind, list_keys
from tracker.tui.dialogs.base import Dialog
from tracker.tui.dialogs.items import Item, label_width
from tracker.tui.dialogs.text import LineInput
from tracker.tui.matching import EXACT, SCATTERED, score

T = TypeVar("T")


class SearchDialog(Dialog[T]):
    """With `own`, what was typed is an item too, and `own` makes its value."""

    BINDINGS = [
        bind("dialog.choose", "enter", msg("choose"), priority=True),
        *list_keys("dialog", "down,tab", "up,shift+tab", show=True),
    ]

    def __init__(
        self,
        title: str,
        items: Sequence[Item[T]],
        *,
        own: Callable[[str], T] | None = None,
        about: str = "",
    ) -> None:
        super().__init__(title, about=about)
        self._items, self._own = items, own
        self._found = list(items)
        self._list = OptionList(compact=True, markup=False)
        self._list.can_focus = False
        # The box keeps its size as the list narrows.
        self._list.styles.height = min(len(items) + 1, 10)

    def body(self) -> ComposeResult:
        if self.about:
            yield Static(self.about, markup=False, classes="about")
        yield LineInput(placeholder=_("type a few letters"))
        yield self._list

    def on_input_changed(self, event: Input.Changed) -> None:
        self._narrow(event.value.strip())

    def on_mount(self) -> None:
        self._narrow("")

    def on_option_list_option_selected(self) -> None:
        self.action_choose()

    async def action_move(self, action: str) -> None:
        await self._list.run_action(action)

    def action_choose(self) -> None:
        if self._list.highlighted is None:
            self.app.warn(_("Nothing matches."))
        elif (item := self._found[self._list.highlighted]).refusal:
            self.app.warn(_("{who}: {what}", who=item.label, what=item.refusal))
        else:
            self.dismiss(item.value)

    def _narrow(self, text: str) -> None:
        scored = [(score(text, item.label, item.aside), item) for item in self._items]
        if self._own and text and all(each < EXACT for each, _item in scored):
            # After the names that hold what was typed, and before the fuzzy matches.
            scored.append((SCATTERED, Item(text, self._own(text), _("as typed"))))
        self._found = [item for each, item in sorted(scored, key=lambda e: -e[0]) if each]
        width = label_width(self._found)
        self._list.set_options(item.shown(None, width) for item in self._found)
        defaults = (n for n, item in enumerate(self._found) if item.default and not text)
        self._list.highlighted = next(defaults, 0) if self._found else None
