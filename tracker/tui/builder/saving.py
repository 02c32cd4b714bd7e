"""From the builder into the library: when the GM asks, and before he leaves new sheets behind."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tracker.i18n import _
from tracker.library.draft import Draft
from tracker.library.draft_saving import namesake, save_encounter, save_fighter, save_party
from tracker.library.parties import keep_together
from tracker.library.rows import Row
from tracker.model import limits
from tracker.model.names import clean, fold_name
from tracker.tui import theme
from tracker.tui.kit.dialogs import DialogPage, Menu, Option, Prompt


class Saving:
    def __init__(self, page: DialogPage, draft: Draft, then: Callable[[], None]) -> None:
        self._page, self._draft, self._then = page, draft, then
        self._typed: set[str] = set()
        """The names of those whose form he has filled in."""
        self._last_chance: Menu | None = None

    def typed(self, row: Row) -> None:
        self._typed.add(row.name)
        if row.followed:
            text = _("Changed for this fight only; s keeps it in the library.")
            self._page.tell(text, theme.INFO)

    def choose(self, index: int) -> None:
        draft, row = self._draft, self._draft.rows[index]
        name = clean(row.name)
        if namesake(draft, row):
            name = _("{name}, in place of the one in the library", name=name)
        title = draft.title or draft.suggested_title()
        options = [
            Option(_("This encounter…"), partial(self._ask, _("Title"), title, self._encounter)),
            Option(name, lambda: self._saved(save_fighter(draft, index).path)),
        ]
        if side := self._party_side():
            ask = partial(self._ask, _("The party's name"), side, self._party)
            options.append(Option(_("The party…"), ask))
        self._page.dialog = Menu(_("Save to the library"), options)

    def leave(self, go: Callable[[], object]) -> None:
        """Told to leave while it is asking already, it goes."""
        unsaved, asking = self._unsaved(), self._page.dialog
        if not unsaved or (asking and asking is self._last_chance):
            go()
            return
        names = ", ".join(clean(self._draft.rows[index].name) for index in unsaved)
        options = [
            Option(_("Keep {names}", names=names), partial(self._keep_and_leave, go)),
            Option(_("Leave without saving"), go),
        ]
        self._last_chance = Menu(_("Some sheets are not in your library yet"), options)
        self._page.dialog = self._last_chance

    def _unsaved(self) -> list[int]:
        rows = enumerate(self._draft.rows)
        return [n for n, row in rows if row.name in self._typed and not namesake(self._draft, row)]

    def _keep_and_leave(self, go: Callable[[], object]) -> None:
        draft = self._draft
        for index in self._unsaved():
            save_fighter(draft, index)
        party = [row.source for row in draft.rows if row.source and row.player]
        keep_together(draft.library, self._party_side(), party)
        go()

    def _party_side(self) -> str:
        return next((row.side for row in self._draft.rows if row.player), "")

    def _encounter(self, title: str) -> None:
        self._saved(save_encounter(self._draft, title))

    def _party(self, title: str) -> None:
        """A side that he has not named takes the party's name, as it will in later fights."""
        draft, side = self._draft, self._party_side()
        path = save_party(draft, title).path
        if side == _("Players") and fold_name(title) not in map(fold_name, draft.sides):
            draft.set_side(side, side=title[: limits.NAME_LENGTH])
        self._saved(path)

    def _ask(self, title: str, suggestion: str, then: Callable[[str], object]) -> None:
        self._page.dialog = Prompt(title, clean(suggestion), then)

    def _saved(self, path: Path) -> None:
        self._then()
        self._page.tell(_("Written to {path}", path=str(path)))
