"""The home screen: go on with a fight, try an example, or prepare the next one."""

from contextlib import suppress
from functools import partial
from typing import Any

from textual import events, work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Static
from textual.worker import get_current_worker

from tracker.i18n import _, explain, language, set_language
from tracker.library.draft import Draft
from tracker.library.examples import Example, game_titles
from tracker.library.library import Library
from tracker.library.waiting_drafts import Drafts
from tracker.model.text import Msg, msg
from tracker.tui.bindings import bind, hints
from tracker.tui.dialogs import ChooseDialog, Item, SearchDialog, TextDialog
from tracker.tui.flows import Cancelled, ask, flow
from tracker.tui.screens.base import AppScreen, Foot
from tracker.tui.screens.home.encounters import Examples, PreparedEncounters, ToBuilder
from tracker.tui.screens.home.fights import Fights
from tracker.tui.screens.home.listing import Listing
from tracker.tui.screens.home.preview import Preview
from tracker.tui.widgets.text import styled
from tracker.workspace import recent, settings
from tracker.workspace.folders import library_folder
from tracker.workspace.prepared import Prepared, difficulty_of, prepared_encounters
from tracker.workspace.tidying import tidy_up

_TALL = 36


class HomeScreen(AppScreen):
    """Each list has its own keys. Those here work whichever of them has the focus."""

    CSS_PATH = "home.tcss"
    AUTO_FOCUS = ""
    VERTICAL_BREAKPOINTS = [(0, "-short"), (_TALL, "-tall")]
    BINDINGS = [
        bind("home.new", "n", msg("new fight"), msg("Build a new fight")),
        bind("home.library", "b", msg("library"), msg("Your characters, foes and encounters")),
        bind("screen.help", "question_mark,f1", msg("help"), msg("Help and keys")),
        bind("home.leave", "q", msg("quit"), msg("Quit")),
        bind("home.language", "l", Msg("Français / English"), show=False),
        bind(
            "home.archives",
            "z",
            msg("archives"),
            msg("The archives, or your fights again"),
            show=False,
        ),
        bind("home.search", "slash", msg("search"), msg("Search your fights"), show=False),
        bind("home.party", "p", msg("party"), msg("The fights of one party"), show=False),
        bind("home.everything", "escape", msg("Show all your fights again"), show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._library = Library(library_folder())
        self._drafts = Drafts(self._library, settings.with_presets)
        self._fights, self._prepared, self._examples = Fights(), PreparedEncounters(), Examples()

    def compose(self) -> ComposeResult:
        games = styled("  " + " · ".join(game_titles().values()), "$muted")
        with Horizontal(id="masthead"):
            yield Static(styled(" Passe d'armes ", "bold reverse $accent") + games)
            yield Static(
                hints([("l", "Français" if language() == "en" else "English")]), id="language"
            )
        yield Vertical(self._fights, self._prepared, self._examples, id="lists")
        yield Preview()
        yield Foot()

    def on_mount(self) -> None:
        self._prepared.display = False
        if faults := tidy_up():
            self.app.warn(" ".join(map(explain, faults)))
        self._list_from_the_top()

    def on_screen_resume(self) -> None:
        self._fights.read()
        self._read_the_rest()

    def on_screen_suspend(self) -> None:
        self.workers.cancel_group(self, "reading")

    def on_resize(self, event: events.Resize) -> None:
        self._preview()

    # Moving about

    def on_listing_ran_off(self, message: Listing.RanOff) -> None:
        lists: list[Listing[Any]] = [each for each in self.query(Listing) if each.items]
        index = next(n for n, each in enumerate(lists) if each is self.focused) + message.step
        if 0 <= index < len(lists):
            lists[index].highlighted = 0 if message.step > 0 else len(lists[index].items) - 1
            self.set_focus(lists[index])

    def on_listing_emptied(self) -> None:
        if not (isinstance(self.focused, Listing) and self.focused.items):
            self.set_focus(self._examples)

    def on_option_list_option_highlighted(self) -> None:
        self._preview()

    def on_descendant_focus(self) -> None:
        self._preview()

    def _preview(self) -> None:
        if self.size.height >= _TALL and isinstance(listing := self.focused, Listing):
            read = partial(listing.session_of, listing.current)
            self.query_one(Preview).show(read if listing.current else None)

    # Which fights are listed

    def action_archives(self) -> None:
        self._fights.archives = not self._fights.archives
        self._list_from_the_top()

    @flow
    async def action_search(self) -> None:
        about = _("Words of a title, a game or a fighter's name")
        dialog = TextDialog(_("Search your fights"), self._fights.words, about=about, optional=True)
        self._fights.words = await ask(dialog)
        self._list_from_the_top()

    @flow
    async def action_party(self) -> None:
        items = [Item(", ".join(each), each) for each in recent.parties()]
        items.append(Item(_("Every party"), ()))
        self._fights.party = await ask(SearchDialog(_("The fights of one party"), items))
        self._list_from_the_top()

    def action_everything(self) -> None:
        fights = self._fights
        if fights.archives or fights.words or fights.party:
            fights.archives, fights.words, fights.party = False, "", ()
            self._list_from_the_top()

    def _list_from_the_top(self) -> None:
        self._fights.read()
        if self._fights.items:
            self._fights.highlighted = 0
        self.set_focus(self._fights if self._fights.items else self._examples)

    # Going elsewhere

    @flow
    async def action_new(self) -> None:
        last = _last_game()
        games = [Item(title, key, default=key == last) for key, title in game_titles().items()]
        system = await ask(ChooseDialog(_("Which game?"), games))
        self._build(system, self._drafts.new_fight(system))

    @flow
    async def on_to_builder(self, message: ToBuilder) -> None:
        chosen, drafts = message.encounter, self._drafts
        opened = drafts.from_example if isinstance(chosen, Example) else drafts.from_encounter
        self._build(chosen.system, opened(chosen.system, chosen.path))

    @flow
    async def action_library(self) -> None:
        from tracker.tui.screens.library.screen import LibraryScreen

        self.app.push_screen(LibraryScreen(self._library, _last_game()))

    def action_language(self) -> None:
        code = "fr" if language() == "en" else "en"
        set_language(code)
        settings.put("language", code)
        self.app.open_home()

    def action_leave(self) -> None:
        self.app.exit()

    def _build(self, system: str, draft: Draft) -> None:
        from tracker.tui.screens.builder.screen import BuilderScreen

        settings.put("game", system)
        self.app.push_screen(BuilderScreen(draft))

    # What can wait until after the first paint

    @work(thread=True, exclusive=True, group="reading")
    def _read_the_rest(self) -> None:
        """The prepared encounters, the saves that have changed, and last each one's difficulty."""
        worker = get_current_worker()

        def check() -> None:
            if worker.is_cancelled:
                raise Cancelled

        with suppress(Cancelled):
            self.call_later(self._show_prepared, found := prepared_encounters())
            changed = 0
            for _path in recent.refresh():
                check()
                changed += 1
            if changed:
                self.call_later(self._fights.read)
            for each in (each for each in found if not each.fault):
                self._prepared.difficulties[each.path] = difficulty_of(each, check)
                self.call_later(self._show_prepared, found)

    def _show_prepared(self, found: list[Prepared]) -> None:
        self._prepared.display = bool(found)
        self._prepared.show(found)


def _last_game() -> str:
    systems, last = list(game_titles()), settings.get("game", "")
    return last if last in systems else systems[0]
