"""The home screen: go on with a fight, try an example, or prepare the next one."""

from collections.abc import Hashable
from functools import partial
from pathlib import Path

from tracker.i18n import _, language, set_language
from tracker.library.draft import Draft, Drafts
from tracker.library.encounters import load_encounter
from tracker.library.examples import examples, game_titles
from tracker.library.library import Library
from tracker.tui import theme
from tracker.tui.home.aftermath import AftermathScreen
from tracker.tui.home.lists import example_row, fight_row
from tracker.tui.kit.boxes import FRAME, Hint, box
from tracker.tui.kit.chooser import Chooser
from tracker.tui.kit.dialogs import At, DialogPage, Menu, Option, Prompt, in_pane
from tracker.tui.kit.rows import Row, line, wrap
from tracker.workspace import recent, settings
from tracker.workspace.fights import resume_fight, start_fight
from tracker.workspace.folders import library_folder
from tracker.workspace.loading import Rescued, read_fight
from tracker.workspace.tidying import tidy_up


class HomeScreen(DialogPage):
    def __init__(self) -> None:
        super().__init__()
        self._library = Library(library_folder())
        self._drafts = Drafts(self._library)
        self._archives = False
        self._fights: Chooser[recent.Recent] = Chooser()
        self._examples = Chooser(examples())
        self._on_fights = True
        self._list_fights()
        for fault in tidy_up():
            self.warn(fault)

    def heading(self) -> tuple[str, str, str]:
        return "Passe d'armes", "", " · ".join(game_titles().values())

    def keys(self) -> list[Hint]:
        keys = [("n", _("new fight")), ("b", _("library"))]
        if not self._on_fights:
            keys = [("enter", _("play")), *keys, ("e", _("adapt"))]
        elif self._fights.items:
            keys = [("enter", _("resume")), *keys, ("v", _("replay")), ("f", _("aftermath"))]
            keys += [("r", _("rename")), ("a", _("unarchive") if self._archives else _("archive"))]
        return [
            *keys,
            ("z", _("your fights") if self._archives else _("archives")),
            ("l", "Français" if language() == "en" else "English"),
            ("q", _("quit")),
        ]

    def body(self, width: int, height: int) -> list[Row]:
        inner, fights, examples = width - FRAME, self._fights, self._examples
        wanted = len(fights.items) + 2 if fights.items else 4
        upper = max(3, min(wanted, max(height * 3 // 5, height - len(examples.items) - 2)))
        listed = fights.draw(lambda each: fight_row(each, inner - 2), inner, upper - 2)
        tried = examples.draw(lambda each: example_row(each, inner - 2), inner, height - upper - 2)
        selected = fights.current if self._on_fights else None
        return [
            *box(
                _("Archives") if self._archives else _("Your fights"),
                in_pane("fights", listed, self._on_fights) or self._nothing_yet(inner),
                width,
                upper,
                active=self._on_fights and not self.dialog,
                corner=fights.position(),
                foot=line(selected.game, theme.MUTED) if selected and selected.game else (),
            ),
            *box(
                _("Examples"),
                in_pane("examples", tried, not self._on_fights),
                width,
                height - upper,
                active=not self._on_fights and not self.dialog,
                corner=examples.position(),
            ),
        ]

    def act(self, key: str) -> None:
        match key.lower():
            case "n":
                self._choose_game()
            case "b":
                self._open_library()
            case "z":
                self._show_archives(not self._archives)
            case "escape" if self._archives:
                self._show_archives(False)
            case "l":
                self._switch_language()
            case "q":
                self.app.exit()
            case "tab" | "shift+tab":
                self._on_fights = not self._on_fights and bool(self._fights.items)
            case "down" if self._on_fights and self._fights.index >= len(self._fights.items) - 1:
                self._on_fights = False
                self._examples.move_to(0)
            case "up" if not self._on_fights and self._examples.index == 0 and self._fights.items:
                self._on_fights = True
                self._fights.move_to(len(self._fights.items))
            case other if self._on_fights:
                self._act_on_fight(other)
            case other:
                self._act_on_example(other)

    def point(self, target: Hashable) -> None:
        """The first click selects, and the second opens."""
        if isinstance(target, At):
            on_fights = target.pane == "fights"
            chooser = self._fights if on_fights else self._examples
            if (on_fights, target.position) == (self._on_fights, chooser.index):
                self.act("enter")
            self._on_fights = on_fights
            chooser.move_to(target.position)

    def on_screen_resume(self) -> None:
        self._list_fights()

    def _act_on_fight(self, key: str) -> None:
        if self._fights.press(key) or not (fight := self._fights.current):
            return
        match key:
            case "enter":
                self._resume(fight.path)
            case "v":
                self.app.open_replay(fight.path)
            case "f":
                self.app.push_screen(AftermathScreen(read_fight(fight.path)[0], fight.path))
            case "r":
                self.dialog = Prompt(_("New title"), fight.title, partial(self._rename, fight))
            case "a" if self._archives:
                recent.unarchive(fight.path)
                self._list_fights()
                self.tell(_("{title} is back among your fights.", title=fight.title))
            case "a":
                recent.archive(fight.path)
                self._list_fights()
                self.tell(_("{title} is archived; z shows the archives.", title=fight.title))

    def _act_on_example(self, key: str) -> None:
        if self._examples.press(key) or not (example := self._examples.current):
            return
        if key == "enter":
            self.app.open_fight(start_fight(load_encounter(example.path, self._library.folder)))
        elif key == "e":
            self._build(example.system, self._drafts.from_example(example.system, example.path))

    def _resume(self, path: Path) -> None:
        try:
            self.app.open_fight(resume_fight(path))
        except Rescued as rescue:
            self._list_fights()
            self.warn(rescue)
            copy = Option(_("Go on from the copy"), partial(self._resume, rescue.copy))
            self.dialog = Menu(_("This save is damaged"), [copy])

    def _rename(self, fight: recent.Recent, title: str) -> None:
        recent.rename(fight.path, title)
        self._list_fights()

    def _list_fights(self) -> None:
        self._fights.show(recent.fights(archived=self._archives), self._fights.index)
        self._on_fights &= bool(self._fights.items)
        self._any_archived = not self._fights.items and bool(recent.fights(archived=True))

    def _show_archives(self, archives: bool) -> None:
        self._archives, self._on_fights = archives, True
        self._fights.move_to(0)
        self._list_fights()

    def _switch_language(self) -> None:
        code = "fr" if language() == "en" else "en"
        set_language(code)
        settings.put("language", code)
        self._list_fights()

    def _choose_game(self) -> None:
        titles = game_titles()
        options = [Option(title, partial(self._build, system)) for system, title in titles.items()]
        self.dialog = Menu(_("Which game?"), options, list(titles).index(_last_game()))

    def _build(self, system: str, draft: Draft | None = None) -> None:
        from tracker.tui.builder.screen import BuilderScreen

        settings.put("game", system)
        self.app.push_screen(BuilderScreen(draft or self._drafts.new_fight(system)))

    def _open_library(self) -> None:
        from tracker.tui.builder.library import LibraryScreen

        self.app.push_screen(LibraryScreen(self._library, _last_game()))

    def _nothing_yet(self, width: int) -> list[Row]:
        if self._archives:
            return [line(_("Nothing is archived."), theme.MUTED)]
        if self._any_archived:
            return [line(_("They are all archived; z shows the archives."), theme.MUTED)]
        text = _(
            "None yet. Enter plays the example below, and n builds a fight of your own. "
            "Every fight saves itself as you play, and waits for you here."
        )
        return wrap(line(text, theme.MUTED), width)


def _last_game() -> str:
    systems, last = list(game_titles()), settings.get("game", "")
    return last if last in systems else systems[0]
