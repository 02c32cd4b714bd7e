"""The fight screen: it joins a Table to Textual, and opens the screens that lie beyond it."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from tracker.i18n import _, explain, render
from tracker.model.errors import BadInput
from tracker.model.text import Msg
from tracker.tui.fight.layout import Layout
from tracker.tui.fight.table import Table
from tracker.tui.kit.page import Page
from tracker.tui.kit.rows import Row

if TYPE_CHECKING:
    from tracker.tui.phones import Phones
    from tracker.workspace.fights import OpenFight


class FightScreen(Page):
    def __init__(self, fight: OpenFight, serve: str | None = None) -> None:
        super().__init__()
        self.table = Table(fight, self)
        self.phones: Phones | None = None
        self._arrangement = Layout(self.table)
        self._fight = fight
        self._serve = serve
        self._pressing = False
        fight.session.listeners.append(self._acted)

    def draw(self, width: int, height: int) -> list[Row]:
        return self._arrangement.draw(width, height, self.phones.status if self.phones else "")

    def press(self, key: str) -> None:
        self._pressing = True
        self.table.press(key)
        self._pressing = False

    def click(self, target: Hashable) -> None:
        self.table.click(target)

    def paste(self, text: str) -> None:
        self.table.mode.paste(text)

    def wheel(self, step: int, x: int, y: int) -> None:
        table = self.table
        if table.mode.covers == "screen" or (table.stack and table.mode.covers == "log"):
            table.press("down" if step > 0 else "up")
        elif not self._arrangement.over_roster(x, y):
            table.press("pagedown" if step > 0 else "pageup")
        elif not table.stack:
            table.move(step)

    def on_mount(self) -> None:
        if self._serve is not None:
            self.run_worker(self._start_phones(self._serve))

    async def on_unmount(self) -> None:
        self._fight.session.listeners.remove(self._acted)
        if self.phones:
            await self.phones.stop()

    def _acted(self) -> None:
        self.table.saved = True
        self.table.follow()
        if not self._pressing:  # a phone has acted; a key is followed by a repaint anyway
            self.repaint()

    # The table's Host

    def show_odds(self, fighter_id: str) -> None:
        from tracker.tui.odds import OddsScreen

        self.app.push_screen(OddsScreen(self._fight.session, fighter_id))

    def show_phones(self) -> None:
        self._seating().show()

    def show_replay(self) -> None:
        try:
            self.app.open_replay(self._fight.path)
        except BadInput as error:
            self.table.warn(explain(error))

    def show_aftermath(self) -> None:
        from tracker.tui.home import AftermathScreen

        self.app.push_screen(AftermathScreen(self._fight.session, self._fight.path))

    def library_names(self) -> list[str]:
        from tracker.library.library import Library
        from tracker.workspace.folders import library_folder

        shelf = Library(library_folder()).shelf(self.table.view.system)
        return [entry.name for entry in shelf.entries if entry.kind not in ("party", "encounter")]

    def go_home(self) -> None:
        self.app.open_home()

    def quit(self) -> None:
        self.app.exit()

    def _seating(self) -> Phones:
        if self.phones is None:
            from tracker.tui.phones import Phones

            self.phones = Phones(self.app, self._fight, self._phones_say)
        return self.phones

    def _phones_say(self, notice: Msg) -> None:
        self.table.warn(render(notice))
        self.repaint()

    async def _start_phones(self, address: str) -> None:
        phones = self._seating()
        try:
            await phones.start(address or None)
        except BadInput as error:
            self.table.warn(explain(error))
        else:
            self.table.tell(f"{render(phones.announcement)} {_('p shows their codes.')}")
        self.repaint()
