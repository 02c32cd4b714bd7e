"""After a fight: what the party takes into the next one, and the story to post."""

from functools import partial
from pathlib import Path

from rich.cells import cell_len

from tracker.i18n import _, render
from tracker.library.aftermath import Aftermath, Survivor
from tracker.library.library import Library
from tracker.library.rest import RESTS, Rest
from tracker.session.session import Session
from tracker.tui import theme
from tracker.tui.exporting import export_beside
from tracker.tui.keys import digit
from tracker.tui.kit.boxes import FRAME, Hint, box
from tracker.tui.kit.dialogs import DialogPage, Menu, Option
from tracker.tui.kit.rows import Row, Span, beside, clickable, clip_name, fit, line, wrap
from tracker.tui.kit.scroll import Scroll
from tracker.workspace.folders import library_folder


class AftermathScreen(DialogPage):
    def __init__(self, session: Session, save: Path) -> None:
        super().__init__()
        self._session, self._save = session, save
        self._view = session.view()
        self._after = Aftermath(Library(library_folder()), session, save)
        self._scroll = Scroll()
        for fault in self._after.faults:
            self.warn(fault)

    def heading(self) -> tuple[str, str, str]:
        return _("After the fight"), self._view.title, self._view.game

    def keys(self) -> list[Hint]:
        keys = [("n", _("next fight")), ("x", _("export")), ("v", _("replay"))]
        return [*keys, ("b", _("home")), ("escape", _("back"))]

    def body(self, width: int, height: int) -> list[Row]:
        inner, rests = width - FRAME, []
        if self._after.shown and not self.dialog:
            rests = box(_("Before the next fight"), self._rests(inner), width, active=True)
        rows, room = self._party(inner), height - len(rests) - 2
        shown = self._scroll.window(rows, room)
        more = line("↑↓", theme.MUTED) if len(rows) > room else ()
        return [*box(_("The party"), shown, width, room + 2, foot=more), *rests]

    def act(self, key: str) -> None:
        if (number := digit(key)) and number <= 3:
            self._after.grant(Rest(list(RESTS)[number - 1]))
        match key.lower():
            case "n":
                self._next_fight()
            case "x":
                self._choose_export()
            case "v":
                self.app.open_replay(self._save)
            case "b":
                self.app.open_home()
            case "escape" | "q":
                self.app.back()
            case other:
                self._scroll.press(other)

    def _party(self, width: int) -> list[Row]:
        survivors = self._after.shown
        if not survivors:
            return [line(_("No player's character took part."), theme.MUTED)]
        names = min(18, max(cell_len(each.name) for each in survivors)) + 2
        half = (width - names) // 2
        titles = (fit(line(each, theme.MUTED), half) for each in (_("Now"), _("Next fight")))
        rows = [sum(titles, line(" " * names))]
        for each in survivors:
            name = [line(clip_name(each.name, names - 2), theme.SIDES[0])]
            now, after = wrap(_now(each), half - 2), wrap(_losses(each.next), half - 2)
            tall = max(len(now), len(after))
            columns = ((name, names), (now, half), (after, half))
            rows += beside(
                *([fit(r, size) for r in [*cell, *[()] * tall][:tall]] for cell, size in columns)
            )
        return rows

    def _rests(self, width: int) -> list[Row]:
        rows = []
        for number, (rest, label) in enumerate(list(RESTS.items())[:3], 1):
            chosen = Rest(rest) == self._after.rest
            mark = Span("● " if chosen else "○ ", theme.ACCENT)
            words = Span(render(label), theme.STRONG if chosen else theme.PLAIN)
            rows.append(clickable((Span(f"{number} ", theme.KEY), mark, words), str(number)))
        survivors = self._after.shown
        if all(each.followed for each in survivors):
            return [*rows, line("✓ " + _("Their files in the library are up to date."), theme.GOOD)]
        text = _("Choose one to keep this party in your library.")
        if names := ", ".join(self._after.namesakes()):
            text += " " + _(
                "These wounds will replace those that it holds for {names}.", names=names
            )
        return [*rows, *wrap(line(text, theme.WARNING), width)[:3]]

    def _next_fight(self) -> None:
        from tracker.tui.builder.screen import BuilderScreen

        self.app.push_screen(BuilderScreen(self._after.next_fight()))

    def _choose_export(self) -> None:
        formats = {"html": _("Web page"), "md": "Markdown", "text": _("Plain text")}
        readers = {
            True: _("for the players, without your notes and the NPCs' numbers"),
            False: _("for you, with everything"),
        }
        options = [
            Option(f"{name}, {reader}", partial(self._export, format, players))
            for players, reader in readers.items()
            for format, name in formats.items()
        ]
        self.dialog = Menu(_("Export the story"), options)

    def _export(self, format: str, players: bool) -> None:
        self.notice = export_beside(self._save, self._session.timeline.actions, format, players)


def _now(survivor: Survivor) -> Row:
    status = survivor.status
    return (*(line(f"{status} · ", theme.BAD) if status else ()), *_losses(survivor.now))


def _losses(text: str) -> Row:
    return line(text, theme.WARNING) if text else line(_("fit and rested"), theme.GOOD)
